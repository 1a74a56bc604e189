// A floor with pillars, on which parcels turn up at random. The shift ends when all are shipped.
//
// Percepts: at(X, Y), dock(X, Y), parcel(X, Y), carrying, and open(Direction, X, Y) for each
// free square next to the robot. Actions: go(Direction), lift and ship.

grid(11, 7).
dock(0, 3).
pillar(X, Y) :- .member(X, [2, 5, 8]) & .member(Y, [1, 3, 5]).

parcels_due(12).
arrivals_every(700).
shipped(0).

heading(north, 0, -1).
heading(east, 1, 0).
heading(south, 0, 1).
heading(west, -1, 0).

beside(Robot, Direction, X, Y)
    :- at(Robot, FromX, FromY) & heading(Direction, Dx, Dy) & X = FromX + Dx & Y = FromY + Dy.

is_free(X, Y) :- grid(W, H) & X >= 0 & X < W & Y >= 0 & Y < H & not pillar(X, Y) & not at(_, X, Y).

is_empty(X, Y)
    :- grid(W, H) & .range(X, 0, W - 1) & .range(Y, 0, H - 1)
     & is_free(X, Y) & not dock(X, Y) & not parcel(X, Y).

// ---- What each robot perceives

percept(Robot, at(X, Y)) :- at(Robot, X, Y).
percept(Robot, open(Direction, X, Y)) :- beside(Robot, Direction, X, Y) & is_free(X, Y).
percept(Robot, carrying) :- carries(Robot).
percept(_, parcel(X, Y)) :- parcel(X, Y).
percept(_, dock(X, Y)) :- dock(X, Y).

// ---- What their actions do

+!act(Robot, go(Direction)) : beside(Robot, Direction, X, Y) & is_free(X, Y)
    <-  -at(Robot, _, _);
        +at(Robot, X, Y);
        .wait(100).
+!act(_, go(_)) <- .fail("the way is blocked").

+!act(Robot, lift) : at(Robot, X, Y) & parcel(X, Y) & not carries(Robot)
    <-  -parcel(X, Y);
        +carries(Robot);
        .wait(200).

+!act(Robot, ship) : at(Robot, X, Y) & dock(X, Y) & carries(Robot) & shipped(N)
    <-  -carries(Robot);
        .print(Robot, " ships parcel ", N + 1);
        -+shipped(N + 1);
        .wait(200).

// ---- What happens by itself

+agent(Robot) <- !find_room(X, Y); +at(Robot, X, Y).

-agent(Robot) <- -at(Robot, _, _).

!receive_parcels.

+!receive_parcels : parcels_due(Count) & arrivals_every(Interval)
    <-  for (.range(_, 1, Count)) { !find_room(X, Y); +parcel(X, Y); .wait(Interval) }.

+!find_room(X, Y) <- .findall([A, B], is_empty(A, B), Squares); .random(Squares, [X, Y]).

+shipped(N) : parcels_due(N) & .nano_time(Now)
    <-  +measure(seconds, Now / 1e9);
        .print("the shift is over after ", math.round(Now / 1e9), " seconds");
        .stopMAS.

// ---- What the debugger draws

cell(X, Y, Robot) :- at(Robot, X, Y).
cell(X, Y, box) :- parcel(X, Y) | carries(Robot) & at(Robot, X, Y).
cell(X, Y, dock) :- dock(X, Y).
cell(X, Y, wall) :- pillar(X, Y).
