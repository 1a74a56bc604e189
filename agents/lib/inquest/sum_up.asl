// A crewmate's summing up: who had the chance to kill, and who was near the scene.

noted_alibi(Who, From, To) :- not (.range(Tick, From, To) & not noted_away(Who, Tick, _) & not out_of_time(Who, Tick)).

// A kill takes a turn, so the killer was at the scene the tick before too. Only the sharpest think of that.
out_of_time(Who, Tick) :- skill(3) & (noted_away(Who, Tick - 1, _) | said_away(Who, Tick - 1) | said_away(Who, Tick)).

// Whom it names could have denied it.
undenied_company(Who, From, To) :-
    skill(3) & claim_at(N, Who, Who, Room, Start, End) & Start <= From & End >= To & not scene(_, Room, _, _)
    & claim_at(N, Who, Other, Room, Start, End) & Other \== Who & not victim(Other) & not accuses(Other, Who)
    & not distrusted(Who).

without_alibi(Suspects) :-
    window(From, To)
    & .findall(Who, aboard(Who) & not out_of_reach(Who, From, To) & not trusted(Who) & not noted_alibi(Who, From, To)
                    & not undenied_company(Who, From, To), Suspects).

whereabouts(Who, Room, From, To) :- note_at(Who, Room, From, To, _).
whereabouts(Who, Room, From, To) :- claim_at(N, By, Who, Room, From, To) & N > 0 & not (distrusted(By) & By \== Who).
whereabouts(Who, Room, Tick - 1, Tick) :- claim_near(_, By, Who, Room, Tick) & not distrusted(By).

// The nearest that anything puts a player to the kill.
bearing(Who, in_the_room) :-
    scene(_, Room, _, _) & window(From, To)
    & (note_at(Who, Room, Start, End, _) | claim_at(_, Who, Who, Room, Start, End)) & Start <= From & End >= To
    & Start < To & not in_the_dark(From, To) & not claim_side(_, Who, _, impostor).
bearing(Who, at_the_kill) :-
    scene(_, Room, _, Found) & window(From, To) & whereabouts(Who, Room, Start, End)
    & End >= From - 1 & Start <= To & Start < Found - 2.
bearing(Who, passed_by) :-
    scene(_, Room, _, Found) & window(From, _) & whereabouts(Who, Room, Start, End) & End >= From - 3
    & Start < Found - 2.
bearing(Who, finder) :- caller(Who).
bearing(Who, next_door) :-
    (skill(3) | keen_on(comings_and_goings)) & window(From, To) & whereabouts(Who, Room, Start, End) & to_scene(Room, 1)
    & (End >= From - 3 & End < To | Start <= To + 2 & Start > From).
bearing(_, elsewhere).

said_to_kill(Who, Victim) :- line(_, _, saw_kill(Who, Victim)) | line(_, _, tell([saw_kill(Who, Victim, _, _)])).

// It was asked, and has said nothing of where it was at the time.
evasive(Who) :-
    (line(_, _, ask_route(Who, _)) | line(_, _, ask(Who, _))) & window(From, To) & not claim_near(_, Who, Who, _, _)
    & .range(Tick, From, To) & not (claim_at(_, Who, Who, _, Start, End) & Start <= Tick & Tick <= End).

// It was asked or accused, and has said nothing at all.
stonewalls(Who) :- (was_asked(Who) | line(_, _, ask(Who, _)) | accuses(_, Who)) & not line(_, Who, _).

@summed_up_already
+!sum_up : done_once(sum_up(.count(line(_, _, _)))).

@sum_up[says("neither its notes nor the others gave {Suspects} an alibi for {Victim}'s death")]
+!sum_up : scene(Victim, _, _, _) & without_alibi(Suspects) <-
    +done_once(sum_up(.count(line(_, _, _))));
    .abolish(one_of(_, no_alibi(Victim), _)); .abolish(clue(_, unplaced(Victim, _), _));
    !suspect_one_of(Suspects, no_alibi(Victim));
    for (said_to_kill(Who, Victim) & not .member(Who, Suspects)) { !suspect(Who, unplaced(Victim, charge_unfit)) };
    for (.member(Who, Suspects)) {
        ?bearing(Who, Bearing); !suspect(Who, unplaced(Victim, Bearing));
        if (stonewalls(Who)) { !suspect(Who, unplaced(Victim, stonewalled)) }
        elif (evasive(Who)) { !suspect(Who, unplaced(Victim, unanswered)) }
        elif (has_given_route(Who)) { !suspect(Who, unplaced(Victim, gave_route)) }
    }.

@nothing_to_sum_up
+!sum_up.
