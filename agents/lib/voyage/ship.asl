// Finding the way about a ship. Each goal here takes one turn.

{ says(room(Room), "it was in {Room}") }
{ says(here(Who), "{Who} was in the room") }
{ says(body(Who), "it had found {Who} dead") }
{ says(not body(_), "there was no body in sight") }
{ says(not here(Who), "{Who} was not in the room") }
{ says(not sabotaged(_, _), "nothing was sabotaged") }
{ says(not sabotaged(What, _), "nothing was wrong with the {What}") }
{ says(not saw_kill(_, _, _, _), "it had seen no kill") }
{ says(not saw_vent(_, _, _), "it had seen nobody use a vent") }
{ says(ghost, "it was a ghost") }
{ says(sabotaged(lights, Room), "the lights were out, and their switches are in {Room}") }
{ says(sabotaged(reactor, _), "the reactor was melting down") }
{ says(saw_kill(Killer, Victim, Room, Tick), "it saw {Killer} kill {Victim} in {Room} at tick {Tick}") }
{ says(saw_vent(Who, Room, Tick), "it saw {Who} use the vent in {Room} at tick {Tick}") }
{ says(distance(From, To, Steps), "the distance from {From} to {To} is {Steps}") }

distance(From, To, Steps) :- ways(From, Ways) & .member(way(To, _, Steps), Ways).

// Every room, the nearest first.
away(Room, Steps) :- room(Here) & distance(Here, Room, Steps).

exit(Room) :- away(Room, 1).

any_exit(Room) :- .findall(Exit, exit(Exit), Exits) & .random(Exits, Room).

@stay[says("it was in {Room} already")]
+!approach(Room) : room(Room) <- wait.

@take_door[says("it was making for {Room}")]
+!approach(Room) : room(Here) & ways(Here, Ways) & .member(way(Room, Next, _), Ways) <- go(Next).

// A walk with no purpose but to see the ship, which keeps to one destination until it gets there.
@stroll_on[says("it had set out to see {Room}")]
+!stroll : bound_for(Room) & not room(Room) <- !approach(Room).

@pick_destination[says("it felt like seeing {Room}")]
+!stroll : .findall(Far, away(Far, Steps) & Steps > 0, Rooms) & .random(Rooms, Room)
    <- -+bound_for(Room); !approach(Room).

@fix[says("the {What} could be fixed there")]
+!mend : sabotaged(What, Room) & room(Room) <- fix.

@hurry[says("someone had to fix the {What}")]
+!mend : sabotaged(What, Room) <- !approach(Room).
