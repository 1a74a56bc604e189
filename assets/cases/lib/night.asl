// Until the meeting, everyone goes from room to room and stays a while. An impostor kills whoever
// it finds alone, and leaves.

{ says(body(Who), "it had found {Who} dead") }
{ says(bound_for(Room), "it had set out for {Room}") }

follows_arguments.

distance(From, To, Doors) :- ways(From, Ways) & .member(way(To, _, Doors), Ways).

any_room(Least, Most, Room) :-
    room(Here) & .findall(Any, distance(Here, Any, Doors) & Doors >= Least & Doors <= Most, Rooms)
    & .random(Rooms, Room).

// Of two impostors only one kills, so that a night has one body.
leaves_it_to_partner :- .my_name(Me) & character(Me, Mine) & partner(Partner) & character(Partner, Theirs) & Theirs < Mine.

@rest_in_peace[says("it was dead")]
+turn : ghost <- wait.

@examine[says("it had found {Victim} dead, and wanted the time of death")]
+turn : role(crewmate) & body(Victim) & not examined(Victim) <- +examined(Victim); examine.

@report
+turn : role(crewmate) & body(_) <- report.

@slip_away[says("it did not want to be found beside {Victim}")]
+turn : body(Victim) & any_room(1, 1, Room) <- .abolish(bound_for(_)); go(Room).

@kill[says("it was alone with {Victim}")]
+turn : kill_in(0) & here(Victim) & not partner(Victim) & .count(here(_), 1) & not leaves_it_to_partner
    <- kill(Victim).

@walk_on
+turn : bound_for(Room) & room(Here) & Here \== Room & ways(Here, Ways) & .member(way(Room, Next, _), Ways)
    <- go(Next).

@linger[says("it had things to do there")]
+turn : tick(Tick) & Tick > 1 & math.random < 0.55 <- .abolish(bound_for(_)); wait.

@set_out[says("it had an errand in {Room}")]
+turn : any_room(1, 3, Room) & room(Here) & ways(Here, Ways) & .member(way(Room, Next, _), Ways)
    <- -+bound_for(Room); go(Next).
