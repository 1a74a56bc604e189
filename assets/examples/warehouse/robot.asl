// Fetches the nearest parcel and takes it to the dock. It tells nobody, so robots race for parcels.

distance(X, Y, ToX, ToY, math.abs(X - ToX) + math.abs(Y - ToY)).

nearest_parcel(X, Y)
    :- at(MyX, MyY)
     & .findall([D, A, B], parcel(A, B) & distance(MyX, MyY, A, B, D), Parcels)
     & .min(Parcels, [_, X, Y]).

!work.

+!work <- !take_turn; !work.

@ship[says("it had brought a parcel to the dock")]
+!take_turn : carrying & at(X, Y) & dock(X, Y) <- ship.

@deliver[says("it was taking a parcel to the dock")]
+!take_turn : carrying & dock(X, Y) <- !approach(X, Y).

@lift[says("it was standing at a parcel")]
+!take_turn : at(X, Y) & parcel(X, Y) <- lift.

@fetch[says("the nearest parcel was at {X},{Y}")]
+!take_turn : parcel(_, _) & nearest_parcel(X, Y) <- !approach(X, Y).

@clear_the_dock[says("it had no work, and was in the way at the dock")]
+!take_turn : at(X, Y) & dock(DockX, DockY) & distance(X, Y, DockX, DockY, D) & D < 3 <- !sidestep.

+!take_turn <- .wait(100).

// Another robot took the square in the same instant.
-!take_turn[error(action_failed)] <- .wait(50).

// Now and then it steps aside for no reason, which gets it out of corners.
+!approach(ToX, ToY)
    :   .random(Luck) & Luck < 0.9
      & at(X, Y) & distance(X, Y, ToX, ToY, Now)
      & open(Direction, NextX, NextY) & distance(NextX, NextY, ToX, ToY, Then) & Then < Now
    <-  go(Direction).
+!approach(_, _) <- !sidestep.

+!sidestep : .findall(Way, open(Way, _, _), Ways) & Ways \== [] <- .random(Ways, Direction); go(Direction).
+!sidestep <- .wait(100).
