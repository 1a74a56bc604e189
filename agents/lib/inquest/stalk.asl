// How an impostor kills where every sighting is written down: it comes from an empty room, strikes,
// and goes back, so that its story needs to be false for only a tick or two. It needs voyage/hunt.asl after it.

{ says(impossible(kill_unseen), "the kill would be traced to it") }
{ says(way_back(Room), "{Room} had been empty a moment ago") }
{ says(traceable, "a crewmate had just seen it, or it had no safe way out") }
{ says(stalest_exit(Room), "it had been away from {Room} longest") }

// The ticks for which it will pass up a kill that could be traced.
patience(Ticks) :- skill(Skill) & .nth(Skill - 1, [0, 6, 10], Ticks).

impossible(kill_unseen) :-
    rule(testimony) & not sabotaged(lights, _) & ready_since(Start) & tick(Now) & patience(Ticks) & Now < Start + Ticks & traceable.

traceable :- following(_, _) | followed_by(_) | not way_back(_).
traceable :- tick(Now) & heading(Who, _, Tick) & Tick >= Now - 2 & crew(Who) & not here(Who).
traceable :- skill(3) & room(Room) & (meeting_room(Room) | log_room(Room)).

way_back(Room) :- tick(Now) & visited(Room, Tick, empty) & Tick >= Now - 2 & not room(Room).

stalest_exit(Best) :-
    room(Here) & ways(Here, Ways)
    & .findall(rated(Tick + 3 * math.random, Room),
               .member(way(Room, _, 1), Ways) & not corpse_in(Room) & (visited(Room, Tick, _) | not visited(Room, _, _) & Tick = -9),
               Exits)
    & .min(Exits, rated(_, Best)).

@note_heading[says("it saw {Who} go to {Room} at tick {Tick}")]
+moved(Who, _, Room, Tick) : role(impostor) & rule(testimony) <- +heading(Who, Room, Tick).

@note_readiness
+kill_in(0) : rule(testimony) & tick(Now) <- -+ready_since(Now).

@note_corpse[says("it would keep away from the body in {Room}")]
+body(_) : role(impostor) & rule(testimony) & room(Room) <- +corpse_in(Room).

@forget_ship
+!forget_ship <- .abolish(heading(_, _, _)); .abolish(visited(_, _, _)); .abolish(corpse_in(_)).

@leave_room
+!leave_for(Room) : room(Here) & tick(Now) & (crew_here(_) & Left = occupied | Left = empty)
    <- -visited(Here, _, _); +visited(Here, Now, Left); go(Room).

@lie_in_wait[says("it had {Who} within reach, and would soon be ready")]
+!stalk : rule(testimony) & kill_in(1) & easy_prey(Who) & not traceable <- fake.

@hunt_on[says("it was looking for a crewmate alone, next to an empty room")]
+!stalk : rule(testimony) & stalest_exit(Room) <- !leave_for(Room).

@double_back
+!get_away : not skill(1) & not sabotaged(lights, _) & way_back(Room) & exit(Room) & not corpse_in(Room) <- !leave_for(Room).

@settle_in[says("it wanted to be seen at work")]
+!blend_in : rule(testimony) & crew_here(_) <- fake.

@seek_company[says("it wanted to be seen far from any body")]
+!blend_in : rule(testimony) & stalest_exit(Room) <- !leave_for(Room).

@lie_low_here[says("every door led to a body")]
+!stroll : corpse_in(_) <- fake.
