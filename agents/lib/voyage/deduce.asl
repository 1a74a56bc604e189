// A crewmate's clues from its sightings and from plain statements. odds.asl turns them into chances.

{ include("notebook.asl") }
{ include("odds.asl") }
{ include("../trust.asl") }

{ says(saw_task(Who, Room, Tick), "it saw {Who} finish a task in {Room} at tick {Tick}, which no impostor can") }
{ says(credible(Who, Weight), "it gave {Who}'s word a weight of {Weight}") }
{ says(placed(Who, Room, Tick, Speaker), "{Speaker} put {Who} in {Room} at tick {Tick}") }
{ says(refuted(Who, Room, Tick), "what it had seen ruled out that {Who} was in {Room} at tick {Tick}") }
{ says(opportunity(Who), "for all it knew, {Who} could have reached the scene in time") }
{ says(false_witness(Liar, Victim), "it took {Liar} for a false witness") }
{ says(lingering_doubt(Who, Weight), "it had doubts about {Who} after the last meeting") }
{ says(not false_witness(_, _), "it knew of no false witness") }
{ says(not denounces(_, Who), "nobody had claimed to have caught {Who} in the act") }
{ says(clue(Who, known_impostor, _), "it was sure that {Who} was an impostor") }
{ says(clue(Who, known_crewmate, _), "it was sure that {Who} was a crewmate") }
{ says(clue(Who, perjured, _), "{Who} had denounced a player who turned out to be a crewmate") }
{ says(clue(Who, defended(Speaker), _), "{Speaker} stood by {Who} against an eyewitness") }
{ says(clue(Who, at_scene, _), "it saw {Who} at the scene at the time") }
{ says(clue(Who, alibi, _), "it saw {Who} too far from the scene") }
{ says(clue(Who, denounced(Speaker), _), "{Speaker} claimed to have caught {Who} in the act") }
{ says(clue(Who, put_at_scene(Speaker), _), "{Speaker} put {Who} at the scene at the time") }
{ says(clue(Who, put_nearby(Speaker), _), "{Speaker} claimed to have seen {Who} next door to the scene") }
{ says(clue(Who, contradicted(Speaker), _), "{Who}'s alibi did not fit what {Speaker} claimed to have seen") }
{ says(clue(Who, evasive, _), "{Who} was asked for an alibi and gave none") }
{ says(clue(Who, accused(Speaker), _), "{Speaker} accused {Who}") }
{ says(clue(Who, vouched(Speaker), _), "{Speaker} vouched for {Who}") }
{ says(clue(Who, smeared(Other), _), "{Who} accused {Other}, whom it held to be innocent") }
{ says(clue(Who, framed(Other), _), "{Who} pinned the kill on {Other}, whom it saw too far from the scene") }
{ says(clue(Who, shielded(Other), _), "{Who} vouched for {Other}, whom it took for an impostor") }
{ says(clue(Who, found_before(Victim), _), "{Who} was also the one to find {Victim}") }
{ says(clue(Who, old_doubts, _), "it already had doubts about {Who}") }

// Whose word counts, and how much. Its own is in its other clues already.
credible(Who, 2) :- trusted(Who).
credible(Who, 1) :- aboard(Who) & not trusted(Who) & not distrusted(Who).

placed(Who, Room, Tick, Who) :- heard(Who, was_in(Room, Tick)).
placed(Who, Room, Tick, Speaker) :- heard(Speaker, saw(Who, Room, Tick)).

// Vents are left out: whoever needs one to be truthful is an impostor anyway.
refuted(Me, Room, Tick) :-
    .my_name(Me) & was_in(Actual, Tick) & out_of_reach(Room, Tick, Actual, Tick).
refuted(Who, Room, Tick) :- seen(Who, Actual, When) & out_of_reach(Room, Tick, Actual, When).
refuted(Who, Room, Tick) :-
    aboard(Who) & was_in(Room, Tick) & not (was_in(Other, Tick) & Other \== Room)
    & not dark(Tick) & not ghost & not seen(Who, Room, Tick).

// Just after a meeting everyone is together, which tells nothing.
at_the_time(Room, Tick) :-
    death(_, Room, From, To) & Tick >= From & Tick < To - 1
    & last_meeting(Start) & Tick > Start + 2.

// Anyone else who was there after the kill would have reported it, so a late visit tells most.
lateness(Tick, 3) :- death(_, _, _, Found) & Tick >= Found - 7.
lateness(Tick, 1) :- death(_, _, _, Found) & Tick < Found - 7.

next_door(Room, Tick) :- death(_, Scene, _, Found) & Tick >= Found - 5 & distance(Scene, Room, 1).

opportunity(Who) :- death(_, Scene, From, To) & .range(Tick, To, From, -1) & not elsewhere(Who, Scene, Tick).

innocent(Who) :- trusted(Who) | .my_name(Who).

clue(Who, known_impostor, 200) :- distrusted(Who).
clue(Who, perjured, 400) :- false_witness(Who, _).
clue(Who, known_crewmate, -500) :- trusted(Who).
clue(Who, Why, Weight) :- not reads_the_record & plain_clue(Who, Why, Weight).

plain_clue(Who, at_scene, 7 * Late) :-
    death(_, Room, _, _) & seen(Who, Room, Tick) & at_the_time(Room, Tick) & lateness(Tick, Late).
plain_clue(Who, alibi, -30) :- death(_, _, _, _) & not opportunity(Who).
plain_clue(Who, Why, Weight) :-
    statement_about(Who, Statement) & heard(Speaker, Statement) & hearsay(Statement, Speaker, Why, Weight).
plain_clue(Who, Why, Weight) :- heard(Who, Statement) & giveaway(Statement, Who, Why, Weight).
plain_clue(Who, found_before(Victim), 18) :- finder(Who) & found(Who, Victim) & not missing(Victim).
plain_clue(Who, old_doubts, Weight) :- lingering_doubt(Who, Weight).

statement_about(Who, saw_kill(Who, _)).
statement_about(Who, saw_vent(Who, _)).
statement_about(Who, saw(Who, _, _)).
statement_about(Who, ask(Who, _)).
statement_about(Who, accuse(Who)).
statement_about(Who, vouch(Who)).

// What a statement says about the player whom it names.
hearsay(saw_kill(_, _), Speaker, denounced(Speaker), 45 * Weight) :- credible(Speaker, Weight).
hearsay(saw_vent(_, _), Speaker, denounced(Speaker), 45 * Weight) :- credible(Speaker, Weight).
hearsay(saw(_, Room, Tick), Speaker, put_at_scene(Speaker), 5 * Late * Weight) :-
    at_the_time(Room, Tick) & lateness(Tick, Late) & credible(Speaker, Weight).
hearsay(saw(_, Room, Tick), Speaker, put_nearby(Speaker), 4) :- next_door(Room, Tick) & credible(Speaker, _).
hearsay(saw(Who, Room, When), Speaker, contradicted(Speaker), 12 * Weight) :-
    heard(Who, was_in(Claimed, Tick)) & out_of_reach(Claimed, Tick, Room, When) & credible(Speaker, Weight).
hearsay(ask(Who, _), _, evasive, 30) :- ballot & not heard(Who, was_in(_, _)).
hearsay(accuse(_), Speaker, accused(Speaker), 5 * Weight) :- credible(Speaker, Weight).
hearsay(vouch(_), Speaker, vouched(Speaker), -35) :- trusted(Speaker).
hearsay(vouch(Who), Speaker, vouched(Speaker), -3) :- Speaker \== Who & credible(Speaker, 1).
hearsay(vouch(Who), Speaker, defended(Speaker), -25) :-
    Speaker \== Who & denounces(_, Who) & credible(Speaker, _).

// What a statement says about its speaker.
giveaway(was_in(Room, Tick), Who, put_at_scene(Who), 5 * Late * Weight) :-
    at_the_time(Room, Tick) & lateness(Tick, Late) & credible(Who, Weight).
giveaway(accuse(Other), _, smeared(Other), 30) :- innocent(Other).
giveaway(saw_kill(Other, Victim), _, framed(Other), 60) :-
    death(Victim, _, _, _) & aboard(Other) & not opportunity(Other).
giveaway(vouch(Other), _, shielded(Other), 60) :- distrusted(Other).



// What it sees for itself settles a matter.

@blame_killer[says("it saw {Killer} kill {Victim} in {Room} at tick {Tick}")]
+saw_kill(Killer, Victim, Room, Tick) <- !distrust(Killer).

@blame_venter[says("it saw {Who} use the vent in {Room} at tick {Tick}")]
+saw_vent(Who, Room, Tick) <- !distrust(Who).

@clear_worker[says("it saw {Who} finish a task in {Room} at tick {Tick}, which no impostor can")]
+saw_task(Who, Room, Tick) <- !trust(Who).

// What it hears is checked against what it knows.

@hear_itself
+!consider(Me, _) : .my_name(Me).

@catch_false_alibi[says("{Speaker} claimed to have been in {Room} at tick {Tick}, which did not fit what it had seen")]
+!consider(Speaker, was_in(Room, Tick)) : not trusted(Speaker) & refuted(Speaker, Room, Tick)
    <- !distrust(Speaker).

@catch_false_sighting[says("{Speaker} claimed to have seen {Who} in {Room} at tick {Tick}, which did not fit what it had seen")]
+!consider(Speaker, saw(Who, Room, Tick))
    : not trusted(Speaker) & refuted(Who, Room, Tick) & not distrusted(Who)
    <- !distrust(Speaker).

@catch_slander[says("{Speaker} denounced {Who}, whom it held to be innocent")]
+!consider(Speaker, Statement) : denunciation(Statement, Who) & innocent(Who) & not trusted(Speaker)
    <- !distrust(Speaker).

@catch_false_death[says("{Speaker} claimed to have seen {Victim} killed, whom it took to be alive")]
+!consider(Speaker, saw_kill(_, Victim)) : not dead(Victim) <- !distrust(Speaker).

@narrow_down[says("{Speaker} claimed to have seen {Victim} alive at tick {Tick}")]
+!consider(Speaker, saw(Victim, _, Tick))
    : death(Victim, Room, From, To) & Tick > From & Tick <= To & credible(Speaker, _)
    <- -+death(Victim, Room, Tick, To).

@take_note
+!consider(_, _).

// An ejection shows who was telling the truth.

@blame_false_witness[says("{Who} had been denounced, and turned out to be a crewmate")]
+expelled(Who, crewmate) : denounces(_, Who) <-
    for (denounces(Liar, Who) & aboard(Liar)) { +false_witness(Liar, Who); !distrust(Liar) }.

@credit_true_witness[says("{Who} was an impostor, as {Speaker} had said")]
+expelled(Who, impostor) : denounces(Speaker, Who) & aboard(Speaker) & not distrusted(Speaker)
    <- !trust(Speaker).

// Half of any suspicion that was not settled is carried to the next meeting.
@keep_doubts
+!draw_lessons <-
    for (aboard(Who) & not trusted(Who) & not distrusted(Who) & suspicion(Who, Total)) {
        -lingering_doubt(Who, _);
        if (Total >= 10) { +lingering_doubt(Who, Total div 2) }
    }.
