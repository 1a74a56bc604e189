// What a player has seen and heard since the last meeting, and what that says about a death.
// It needs ship.asl, and plans for !consider(Speaker, Statement) and !draw_lessons.

{ says(was_in(Room, Tick), "it was in {Room} at tick {Tick}") }
{ says(seen(Who, Room, Tick), "it saw {Who} in {Room} at tick {Tick}") }
{ says(last_seen(Who, Room, Tick), "it last saw {Who} in {Room} at tick {Tick}") }
{ says(heard(Speaker, Statement), "{Speaker} said {Statement}") }
{ says(elsewhere(Who, Scene, Tick), "by its sightings {Who} cannot have been in {Scene} at tick {Tick}") }
{ says(death(Victim, Room, From, To), "going by sightings, it put {Victim}'s death in {Room} between ticks {From} and {To}") }
{ says(found(Who, Victim), "{Who} found {Victim} dead") }
{ says(missing(Who), "{Who} had been killed since the last meeting") }
{ says(not death(_, _, _, _), "no body had been reported at that meeting") }
{ says(not heard(_, ask(Who, _)), "nobody had asked {Who} for an alibi") }
{ says(out_of_reach(One, First, Other, Second), "nobody can walk between {One} at tick {First} and {Other} at tick {Second}") }

last_meeting(0).

fresh(Statement) :- .my_name(Me) & not heard(Me, Statement).

denunciation(saw_kill(Who, _), Who).
denunciation(saw_vent(Who, _), Who).

denounces(Speaker, Who) :- heard(Speaker, saw_kill(Who, _)) | heard(Speaker, saw_vent(Who, _)).

last_seen(Who, Room, Tick) :-
    .findall(at(When, Where), seen(Who, Where, When), [First | Rest])
    & .max([First | Rest], at(Tick, Room)).

// A player who takes a door is in two rooms during that tick.
out_of_reach(One, First, Other, Second) :-
    distance(One, Other, Steps) & Steps > math.abs(First - Second) + 1.

elsewhere(Who, Scene, Tick) :- seen(Who, Room, Tick) & Room \== Scene & not seen(Who, Scene, Tick).
elsewhere(Who, Scene, Tick) :-
    ways(Scene, Ways) & seen(Who, Room, When) & .member(way(Room, _, Steps), Ways)
    & Steps > math.abs(Tick - When) + 1.

// The ticks at which a death is known not to have happened yet.
too_early(_, _, _, Tick) :- last_meeting(Tick).
too_early(Victim, _, _, Tick) :- last_seen(Victim, _, Tick).
too_early(_, Room, Found, Tick) :- was_in(Room, Tick) & Tick < Found - 1.

@note_room[says("it was in {Room} at tick {Tick}, and saw {Company}")]
+glimpse(Room, Tick, Company) <-
    +was_in(Room, Tick);
    for (.member(Who, Company)) { +seen(Who, Room, Tick) }.

@note_door[says("it saw {Who} go from {From} to {To} at tick {Tick}")]
+moved(Who, From, To, Tick) <- +seen(Who, From, Tick); +seen(Who, To, Tick); +heading(Who, To, Tick).

// A player hears of the lights at its own turn, so the ticks on either side are in doubt too.
@note_dark[says("the lights were out")]
+tick(Now) : sabotaged(lights, _) <- +dark(Now - 1); +dark(Now); +dark(Now + 1).

// A meeting can end a darkness before everyone has heard of it.
@open_case[says("{Finder} found the body at tick {Found}, and what it had seen itself ruled out no tick from {From} on")]
+reported(Finder, Victim, Room, Found)
    : .findall(Tick, too_early(Victim, Room, Found, Tick), Ticks) & .max(Ticks, From)
    <- +finder(Finder); +found(Finder, Victim); +death(Victim, Room, From, Found);
       +dark(Found - 1); +dark(Found).

@note_loss
+dead(Who) <- +missing(Who).

@note_statement
+said(Speaker, Statement) <- +heard(Speaker, Statement); !consider(Speaker, Statement).

@close_case
+adjourned(Tick) <-
    !draw_lessons;
    .abolish(was_in(_, _)); .abolish(seen(_, _, _)); .abolish(heading(_, _, _)); .abolish(dark(_));
    .abolish(heard(_, _)); .abolish(finder(_)); .abolish(death(_, _, _, _)); .abolish(missing(_));
    -+last_meeting(Tick).
