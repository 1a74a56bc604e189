// A corridor of machines that break, stop mattering, are mended by others, or are shut in.
// Every chance grows with pace, so a faster ship is the same ship with less time to act.

pace(1).
rooms(20).
turn(10).
// The run lasts long enough for about this many breakdowns.
breakdowns_wanted(40).

breakdowns(0).
repairs(0).

chance(breaks, 0.1).
chance(stops_mattering, 0.01).
chance(mended_by_others, 0.01).
chance(door_closes, 0.01).
chance(door_opens, 0.02).

happens(Change) :- chance(Change, Chance) & pace(Pace) & .random(Roll) & Roll < Chance * Pace.

!run.

+!run : pace(Pace) & breakdowns_wanted(Wanted) & chance(breaks, Chance) & turn(Time)
    <-  for (.range(_, 1, math.round(Wanted / (Chance * Pace)))) { !change; .wait(Time) };
        ?breakdowns(All);
        ?repairs(Done);
        +measure(work_done, Done / All);
        .print("the engineer mended ", Done, " of ", All, " machines while it mattered");
        .stopMAS.

@change[atomic]
+!change : rooms(Count)
    <-  for (urgent(Room) & happens(stops_mattering)) { !retract(urgent(Room)) };
        for (broken(Room) & happens(mended_by_others)) { !mend(Room) };
        for (closed(Room) & happens(door_opens)) { !retract(closed(Room)) };
        for (broken(Room) & not closed(Room) & happens(door_closes)) { !announce(closed(Room)) };
        if (happens(breaks)) { !break(math.floor(math.random(Count))) }.

+!break(Room) : not broken(Room) & breakdowns(N)
    <-  -+breakdowns(N + 1);
        !announce(broken(Room));
        !announce(urgent(Room)).
+!break(_).

@repair[atomic]
+!repair(Room) : not closed(Room) & repairs(N)
    <-  if (urgent(Room)) { -+repairs(N + 1) };
        !mend(Room).
+!repair(_).

+!mend(Room) <- !retract(urgent(Room)); !retract(closed(Room)); !retract(broken(Room)).

+!announce(Fact) <- +Fact; .send(engineer, tell, Fact).
+!retract(Fact) <- -Fact; .send(engineer, untell, Fact).
