// Walks a corridor, a room a turn, to whichever urgent machine is nearest.
{ deliberation(commitment(open_minded), reconsider(always), reconsider_cost(1)) }

at(10).
turn(10).

desire(mend(Room), -Distance) :- urgent(Room) & at(Here) & Distance = math.abs(Room - Here).

achieved(mend(Room)) :- not broken(Room).
impossible(mend(Room)) :- closed(Room).
conflict(mend(_), mend(_)).

@walk[says("the machine in room {Room} is further on")]
+!mend(Room) : at(Here) & Here \== Room & turn(Time)
    <-  .wait(Time);
        -+at(Here + (Room - Here) / math.abs(Room - Here));
        !mend(Room).

@repair[says("it has reached the machine in room {Room}")]
+!mend(Room) : at(Room) & not closed(Room) & turn(Time)
    <-  .wait(Time);
        .send(ship, achieve, repair(Room));
        .wait(not broken(Room) | closed(Room)).

@ponder[says("reconsidering takes a turn")]
+!ponder : turn(Time) <- .wait(Time).
