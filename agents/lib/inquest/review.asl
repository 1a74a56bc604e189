// Going through the case when nothing is urgent: first alibis, then routes, clashes and who had the
// chance. Open is the list of those who have no alibi.

// Notes that keep a player from the scene at every tick: one for all, or else the first for each.
alibi_notes(Who, From, To, [Note]) :- noted_away(Who, From, Note) & noted_away(Who, To, Note) & may_tell(Who, Note).
alibi_notes(Who, From, To, Notes) :-
    From < To & .findall(Note, noted_away(Who, From, Note) & may_tell(Who, Note), [First | _])
    & .findall(Later, alibi_notes(Who, From + 1, To, Later), [Rest | _])
    & (Rest = [First | _] & Notes = Rest | not Rest = [First | _] & Notes = [First | Rest]).

// An argument cites the lines that gave the time of death, and leaves the game to find the rest.
premises(Notes, Premises) :-
    scene(Victim, _, Earliest, Last) & window(From, To)
    & .findall(N, claim_death(N, _, Victim, From, End) & (From > Earliest | End == To & To < Last), Starts)
    & .findall(N, claim_death(N, _, Victim, _, To) & To < Last, Ends)
    & (From == Earliest | Starts \== []) & (To == Last | Ends \== [])
    & .setof(N, Starts = [N | _] | Ends = [N | _], Lines) & .concat(Lines, [record | Notes], Premises).

may_tell(_, _) :- role(crewmate).
may_tell(Who, Note) :- role(impostor) & note_at(Who, Room, From, To, Note) & tellable(Who, Room, From, To).

@skip_alibis
+!review(Round, Open) : window(From, To) & done_once(alibis(From, To)) <- !listen_on(Round, Open).

@stand_beside[says("{Who} was under suspicion, and had been at its side throughout")]
+!review(_, Open)
    : gives_grounds & window(From, To) & not time_disputed & .member(Who, Open) & (was_asked(Who) | accuses(_, Who))
    & Note = with(Who, Room, Start, End) & note_at(Who, Room, Start, End, Note) & Start <= From & End >= To
    & not scene(_, Room, _, _) & may_back(Who) & not distrusted(Who) & may_tell(Who, Note) & not tried(defend(Who, _))
    & premises([Note], Premises)
    <- !put(defend(Who, together(Premises))).

@name_company[says("it had been in {Room} with several players at the time, and {Who} had no alibi yet")]
+!review(1, Open)
    : window(From, To) & note_only(Room, Start, End, [A, B, C | More], Note) & to_scene(Room, Steps)
    & Steps > 0 & From > Start - Steps & To < End + Steps & .intersection([A, B, C | More], Open, [Who, _ | _])
    & tellable(Who, Room, Start, End) & not tried(tell([Note]))
    <- !put(tell([Note])).

@clear_by_notes[says("{Who} had no alibi, and its notes kept {Who} from the scene")]
+!review(_, Open)
    : window(From, To) & .member(Who, Open) & not tried(alibi(Who)) & alibi_notes(Who, From, To, Notes)
    & .length(Notes) <= 3 & not distrusted(Who) & may_back(Who)
    <- +tried(alibi(Who));
       if (gives_grounds & not time_disputed & (was_asked(Who) | accuses(_, Who)) & not argued(_, _, defend(Who), _, _)
           & premises(Notes, Premises)) {
           !put(defend(Who, too_far(Premises)))
       } else { !put(tell(Notes)) }.

@clear_by_task[says("it saw {Who} finish a task, which no impostor can")]
+!review(_, Open)
    : saw_task(Who, Room, Tick) & .member(Who, Open) & round(First, _) & Tick >= First & role(crewmate)
    & not tried(saw_task(Who, _, _))
    <- !put(saw_task(Who, Room, Tick)).

@set_trap[says("it had {Who} in {Room} at the time of the death there, and wanted to hear the story first")]
+!review(_, Open)
    : role(crewmate) & scene(_, Room, _, Found) & window(From, To) & note_at(Who, Room, Start, End, _) & End >= From
    & Start <= To & Start < Found - 2 & .member(Who, Open) & not was_asked(Who) & not trusted(Who) & route_start(Since)
    <- !put(ask_route(Who, Since)).

@finish_alibis
+!review(Round, Open) : window(From, To) <- +done_once(alibis(From, To)); !listen_on(Round, Open).

@say_whereabouts[says("it had found the body, and owed the others an account of itself")]
+!listen_on(1, _) : .my_name(Me) & caller(Me) & not line(_, _, _) & not tried(route_from(_)) & route_start(Since)
    <- !give_route(Since).

@await_alibis[says("others had yet to give their alibis")]
+!listen_on(1, _) <- wait.

@start_probing
+!listen_on(_, Open) <- !probe(Open).

// It compares what others said with each other only here, looking for an argument to make.

@expose_clash[says("lines {M} and {N} could not both be true")]
+!probe(_)
    : gives_grounds & audits & audited(Checked) & Last = .count(line(_, _, _)) & .range(N, Checked + 1, Last)
    & clash(N, Speaker, M, Other, Kind, Walker) & not argued_between(Speaker, Other)
    & culprits(Speaker, Other, Kind, Walker, Culprits) & not (.member(Any, Culprits) & challenged(Any))
    & best_lead(Culprits, Who) & grounds(Kind, M, N, Grounds) & not tried(accuse(Who, Grounds))
    <- !put(accuse(Who, Grounds)).

@find_no_clash[says("it had no new clash to raise")]
+!probe(Open) <- -+audited(.count(line(_, _, _))); !question(Open).

audited(0).

@ask_for_route[says("{Who} had no alibi, and had given no route")]
+!question(Open)
    : not word_against(_, _) & most_routes(Most) & .count(line(_, _, ask_route(_, _))) < Most
    & .findall(Other, .member(Other, Open) & not was_asked(Other), Silent) & best_lead(Silent, Who) & route_start(Since)
    <- !put(ask_route(Who, Since)).

@place_at_scene[says("it had {Who} in {Room} at about the time of the death there")]
+!question(Open)
    : scene(_, Room, _, _) & window(From, To) & .member(Who, Open) & note_at(Who, Room, Start, End, Note)
    & End >= From - 2 & Start <= To & not tried(tell([Note])) & may_accuse(Who) & may_tell(Who, Note)
    & not (claim_at(_, _, Who, Room, Since, Until) & Since <= End & Until >= Start)
    <- !put(tell([Note])).

// Each alibi may take a premise, and an argument has at most eight.
@argue_chance[says("only {Open} had no alibi, and it had no better lead than {Who}")]
+!question(Open)
    : gives_grounds & .length(Open) <= 3 & Cleared = .count(aboard(_)) - .length(Open) & Cleared > 0
    & Cleared <= 6 & not time_disputed
    & not tried(accuse(_, only_chance(_, _)))
    & not (line(_, _, accuse(_, only_chance(Named, _))) & .length(Named) <= .length(Open))
    & not word_against(_, _) & best_lead(Open, Who) & not argued(_, _, accuse(Who), _, _)
    & premises([], Premises)
    <- !put(accuse(Who, only_chance(Open, Premises))).

@have_last_word
+!question(Open) : Routes = .count(line(_, _, route(_))) & .count(line(_, _, accuse(_))) < 2
    & not done_once(conclude(Routes)) & not (done_once(conclude(_)) & accuses(_, _))
    <- +done_once(conclude(Routes)); !conclude(Open).

@add_nothing[says("it had nothing to add")]
+!question(_) <- wait.
