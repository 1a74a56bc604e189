// What a crewmate can do with a turn. Each goal here takes one.

{ include("ship.asl") }

{ says(task(_, Room), "it had a task to do in {Room}") }
{ says(next_task(Task, Room), "no task of its own was nearer than one in {Room}") }
{ says(caught(Who), "it caught {Who} in the act") }
{ says(not caught(_), "it had caught nobody") }
{ says(not caught(Who), "it had not caught {Who} in the act") }
{ says(not task(_, _), "it had no task left") }
{ says(not task(_, Room), "it had no task in {Room}") }
{ says(not has_task_in(Room), "it had no task in {Room}") }
{ says(not button_ready, "it could not use the button just then") }

// The game picks which, if there are several.
has_task_in(Room) :- .count(task(_, Room), Tasks) & Tasks > 0.

next_task(Task, Room) :- away(Room, _) & task(Task, Room).

caught(Who) :- saw_kill(Who, _, _, _) & aboard(Who).
caught(Who) :- saw_vent(Who, _, _) & aboard(Who).

@do_task[says("it had a task to do there")]
+!do_chores : room(Here) & has_task_in(Here) <- work.

@go_to_task
+!do_chores : next_task(_, Room) <- !approach(Room).

@patrol[says("its tasks were done, and there might be a body to find")]
+!do_chores <- !stroll.

@report_body
+!raise_alarm : body(_) <- report.

@press_button[says("it wanted a meeting")]
+!raise_alarm : meeting_room(Room) & room(Room) & button_ready <- button.

@go_to_button
+!raise_alarm : meeting_room(Room) <- !approach(Room).
