// What an impostor can do with a turn. Each goal here takes one.
// It needs ship.asl and notebook.asl, which prowl.asl includes with it.

{ says(kill_in(0), "it was ready to kill") }
{ says(killed(Victim, Room, Tick), "it killed {Victim} in {Room} at tick {Tick}") }
{ says(crew_here(Who), "{Who} was in the room") }
{ says(easy_prey(Who), "no crewmate but {Who} could see what it did") }
{ says(straggler(Who, Room), "it had lately seen {Who}, and nobody else, go into {Room}") }
{ says(not kill_in(0), "it was not ready to kill") }
{ says(not crew_here(_), "no crewmate was in the room") }
{ says(not crew_here(Who), "{Who} was not a crewmate in the room") }

crew(Who) :- aboard(Who) & not partner(Who).

crew_here(Who) :- here(Who) & not partner(Who).

easy_prey(Who) :- crew_here(Who) & not (crew_here(Other) & Other \== Who).
easy_prey(Who) :- sabotaged(lights, _) & crew_here(Who).

lately_heading(Who, Room) :-
    tick(Now) & crew(Who) & heading(Who, Room, Tick) & Tick >= Now - 3
    & not (heading(Who, _, Later) & Later > Tick).

straggler(Who, Room) :-
    lately_heading(Who, Room) & exit(Room) & not here(Who) & not killed(Who, _, _)
    & not (lately_heading(Other, Room) & Other \== Who).

@strike
+!strike : easy_prey(Victim) <- kill(Victim).

@strike_openly[says("it chose to kill {Victim} whoever might see")]
+!strike : crew_here(Victim) <- kill(Victim).

@wait_for_chance[says("it had {Who} within reach, and bided its time")]
+!stalk : easy_prey(Who) <- fake.

@follow
+!stalk : straggler(_, Room) <- go(Room).

@search
+!stalk <- !stroll.

// It stays about as long as a task would take, and moves on.
@fake_task[says("it was still pretending to have a task there")]
+!blend_in : room(Here) & tick(Now) & faking(Here, Until) & Now < Until <- fake.

@start_faking[says("it had company, and wanted to look busy")]
+!blend_in : room(Here) & tick(Now) & crew_here(_) & not faking(Here, _) <- -+faking(Here, Now + 4); fake.

@move_along
+!blend_in <- !stroll.

@slip_away[says("in the dark nobody would see either end of the vent")]
+!get_away : sabotaged(lights, _) & room(Here) & vent(Here, Room) <- vent(Room).

@risk_vent[says("someone might be coming, and it had seen nobody go to {Room}, at the vent's other end")]
+!get_away
    : room(Here) & vent(Here, Room) & not crew_here(_) & not lately_heading(_, Room)
    & exit(Next) & (lately_heading(_, Next) | meeting_room(Next))
    <- vent(Room).

@walk_away[says("it had seen nobody go to {Room}")]
+!get_away : exit(Room) & not lately_heading(_, Room) & not meeting_room(Room) <- go(Room).

@run_anywhere
+!get_away : any_exit(Room) <- go(Room).
