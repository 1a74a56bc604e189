// The evidence that a crewmate gathers between meetings. Each piece costs it a turn.
// A character may be keen_on(cameras), keen_on(door_log) or keen_on(company).

{ says(desire(examine_body(Victim), _), "it did not know when {Victim} had died") }
{ says(desire(reach_body(Room), _), "a camera had shown it a body in {Room}") }
{ says(desire(plant_tag(_), _), "it was the tracker, and had tagged nobody in this round") }
{ says(desire(check_log, _), "it was at the door log, and someone might be dead by now") }
{ says(desire(check_cameras, _), "it was at the monitors, and someone might be dead by now") }
{ says(desire(keep_watch, _), "its tasks were done, and it likes the cameras") }

desire(examine_body(Victim), 9.5) :-
    body(Victim) & rule(examine) & role(crewmate) & not ghost & not special_role(medic)
    & not saw_kill(_, Victim, _, _) & not done_once(examine).
desire(reach_body(Room), 8.5) :- body_in(Room) & not ghost & not room(Room).
desire(plant_tag(Who), 4) :-
    can_track & here(_) & (skill(3) | room(Room) & not meeting_room(Room)) & .findall(Other, here(Other), Others)
    & best_lead(Others, Who).
desire(check_log, 3) :- room(Room) & log_room(Room) & not done_once(check_log) & worth_a_look(door_log).
desire(check_cameras, 3) :- room(Room) & monitor_room(Room) & not done_once(check_cameras) & worth_a_look(cameras).
desire(keep_watch, 1.5) :- keen_on(cameras) & not task(_, _) & rule(cameras) & worth_a_look(cameras).

worth_a_look(Console) :-
    role(crewmate) & not ghost & not sabotaged(_, _) & (keen_on(Console) | curious)
    & tick(Now) & last_meeting(Start) & kill_cooldown(Ticks) & Now > Start + Ticks.

// If everyone began with its nearest task, the crew would stay in one crowd and find nothing out.
@spread_out[says("the task that it had picked to begin the round with was in {Room}")]
+!do_chores
    : rule(testimony) & not done_once(task) & task(_, Room) <- if (room(Room)) { work } else { !approach(Room) }.

@tick_off_task
-task(_, _) : rule(testimony) <- +done_once(task).

@start_voyage
+skill(_) : role(crewmate) <- !set_out.

@grow_curious[says("at its skill of {Skill}, it felt like using the consoles in this round")]
+!set_out : role(crewmate) & skill(Skill) & roll(50 * Skill - 50) <- +curious.

@stick_to_tasks
+!set_out <- -curious.

@examine_body
+!examine_body(_) <- examine.

@note_examination
+noted(died(_, _, _)) <- +done_once(examine).

@leave_it_to_them[says("{Who} had examined the body")]
+saw_examining(Who, _, _) : not distrusted(Who) <- +done_once(examine).

@spot_body[says("a camera showed {Victim} dead in {Room}")]
+noted(saw_body(Victim, Room, _)) : role(crewmate) <- +body_in(Room).

@run_to_body
+!reach_body(Room) <- !approach(Room); !reach_body(Room).

@plant_tag[says("of those in the room, it suspected {Who} most")]
+!plant_tag(Who) <- track(Who); !plant_tag(Who).

@check_log[says("it wondered who had been in {Room}")]
+!check_log : .findall(Far, away(Far, Steps) & Steps > 0 & not meeting_room(Far), Rooms) & .random(Rooms, Room)
    <- read_log(Room); +done_once(check_log).

@check_cameras
+!check_cameras <- watch; if (keen_on(cameras)) { watch; watch }; +done_once(check_cameras).

@keep_watch
+!keep_watch : monitor_room(Room) <- if (room(Room)) { watch } else { !approach(Room) }; !keep_watch.

@note_pair[says("it saw {Leader} and {Follower} agree to go together")]
+escorting(Leader, Follower, _) : role(crewmate) <- +went_with(Leader, Follower); +went_with(Follower, Leader).
