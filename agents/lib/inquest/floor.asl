// What either side says when it has the floor. Each side supplies:
//     !press(Round)          its own urgent business, which ends in !volunteer(Round) if there is none
//     !conclude(Open)        its last word, once the alibis and routes are in
//     !get_story_straight    after which account(Stays) is the route that it gives
//     fair_game(Who), hunch(Who, Points), tellable(Who, Room, From, To), audits, inclined(Situation, Choice)

{ include("record.asl") }
{ include("audit.asl") }
{ include("mood.asl") }
{ include("escort.asl") }

{ says(resolved(_, Choice), "it had chosen to {Choice}") }
{ says(inclined(Situation, Choice), "in {Situation} it is inclined to {Choice}") }
{ says(may_accuse(Who), "it had not spoken up for {Who}") }
{ says(may_back(Who), "it had not accused {Who}") }
{ says(exposed(Who), "the case against {Who} was already made") }
{ says(best_lead(_, Who), "{Who} seemed the best lead") }

gives_grounds :- rule(grounds) & not plain_spoken.

may_accuse(Who) :- aboard(Who) & fair_game(Who) & .my_name(Me) & not backs(Me, Who).
may_back(Who) :- .my_name(Me) & not accuses(Me, Who).

has_given_route(Who) :- line(_, Who, route(_)).

was_asked(Who) :- line(_, _, ask_route(Who, _)) | has_given_route(Who).

// Routes are wanted from a little before the death.
route_start(Tick) :- round(First, Last) & (window(From, _) | not window(_, _) & From = Last - 4)
    & Tick = math.max(First, From - 2).

most_routes(Count) :- skill(Skill) & Count = math.max(2, 2 * Skill - 2).

best_lead(Players, Who) :-
    .findall(lead(Points + math.random, Other), .member(Other, Players) & may_accuse(Other) & hunch(Other, Points), Leads)
    & .max(Leads, lead(_, Who)).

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

@take_floor
+speak(Round, _) : reads_the_record & not reply_to(_) <- !press(Round).

@answer_route[says("{Asker} asked for its route")]
+speak(_, _) : reply_to(N) & line(N, Asker, ask_route(_, Since)) & not tried(route_from(Since))
    <- !give_route(Since).

@answer_place[says("{Asker} asked where it was at tick {Tick}")]
+speak(_, _) : reply_to(N) & line(N, Asker, ask(_, Tick)) & round(First, _) & Tick >= First & not tried(was_in(_, Tick))
    <- !get_story_straight; ?account(Stays);
       if (.member(stay(Room, From, To), Stays) & From <= Tick & Tick <= To) { !put(was_in(Room, Tick)) }
       else { !reply }.

@use_reply
+speak(Round, _) : reads_the_record <- !press(Round).

@put_statement
+!put(Statement) <- +tried(Statement); say(Statement).

has_told(Stay) :- tried(Stay) | (tried(tell(Claims)) | tried(route(Claims))) & .member(Stay, Claims).
has_told(Stay) :- tried(accuse(_, contradiction(_, Stay))) | tried(accuse(_, too_far(_, Stay))).

@give_route
+!give_route(Since) <-
    +tried(route_from(Since)); !get_story_straight; ?account(Stays);
    .findall(stay(Room, From, To), .member(stay(Room, From, To), Stays) & To >= Since, Lately);
    if (not (.member(Stay, Lately) & not has_told(Stay))) { !reply } else { !put(route(Lately)) }.

// A choice of manner, made once a meeting. A learner looks it up in its table instead.
@make_up_mind
+!make_up_mind(Topic, Situation) : inclined(Situation, Choice) <- +resolved(Topic, Choice).

// A free reply is always used.

@cite_alibi[says("it had been accused, and others had already given it an alibi")]
+!reply
    : .my_name(Me) & gives_grounds & not tried(defend(Me, _)) & window(From, To) & not time_disputed
    & not word_against(Me, _) & not argued(_, _, defend(Me), _, _)
    & out_of_reach(Me, From, To) & premises([], Premises)
    <- !put(defend(Me, too_far(Premises))).

@call_liar[says("it was {Accuser}'s word against its own")]
+!reply : .my_name(Me) & word_against(Me, Accuser) & not accuses(Me, Accuser) & may_accuse(Accuser)
    <- !put(accuse(Accuser)).

@explain_itself[says("it had been accused, and had not given its route")]
+!reply : not tried(route_from(_)) & route_start(Since) <- !give_route(Since).

@protest[says("it had nothing left but its word")]
+!reply : .my_name(Me) & not tried(vouch(Me)) <- !put(vouch(Me)).

@ask_back[says("{Accuser} had accused it, and had given no route")]
+!reply : reply_to(N) & line(N, Accuser, _) & not was_asked(Accuser) & route_start(Since)
    <- !put(ask_route(Accuser, Since)).

@insist[says("it stood by its story")]
+!reply
    : (window(Since, _) | route_start(Since)) & account(Stays) & .member(stay(Room, From, To), Stays) & To >= Since
    & Tick = math.max(From, Since) & not tried(was_in(Room, Tick))
    <- !put(was_in(Room, Tick)).

@lost_for_words[says("it had said all that it could")]
+!reply <- wait.

// With nothing urgent to say

@take_reply
+!volunteer(_) : reply_to(_) <- !reply.

@indulge_habit[says("it was in the mood to {Habit}")]
+!volunteer(_) : in_mood(Habit) & not done_once(Habit) & not word_against(_, _) & urge(Habit, Statement)
    <- +done_once(Habit); !act_on(Statement).

@rest_case[says("the case against {Who} was already made")]
+!volunteer(_) : exposed(Who) <- wait.

@hold_back[says("it had chosen to hear the others first")]
+!volunteer(1) : resolved(floor, hold_back) & role(crewmate) & .my_name(Me) & not caller(Me) <- wait.

@review_alibis
+!volunteer(Round) : unaccounted(Open) <- !review(Round, Open).

@review_hearing
+!volunteer(_) <- !probe([]).

@habit_of_route
+!act_on(route) : route_start(Since) <- !give_route(Since).

@habit_of_words
+!act_on(Statement) <- !put(Statement).

// Open is the list of those who have no alibi.

@skip_alibis[says("it had no more alibis to give")]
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
    : role(crewmate) & scene(_, Room, _, Found) & window(From, To) & note_at(Who, Room, Start, End, _) & End >= From & Start <= To
    & Start < Found - 2 & .member(Who, Open) & not was_asked(Who) & not trusted(Who) & route_start(Since)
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
    & culprits(Speaker, Other, Kind, Walker, Culprits) & not (.member(Any, Culprits) & challenged(Any)) & best_lead(Culprits, Who)
    & grounds(Kind, M, N, Grounds) & not tried(accuse(Who, Grounds))
    <- !put(accuse(Who, Grounds)).

@find_no_clash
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

@argue_chance[says("only {Open} had no alibi, and {Who} seemed the best lead")]
+!question(Open)
    : gives_grounds & .length(Open) <= 3 & .length(Open) < .count(aboard(_)) & not time_disputed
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

// Taking sides, once !make_up_mind(side, dispute(_)) has chosen

@second_accusation[says("it chose to back the accusation against {Who}")]
+!take_side(Who) : resolved(side, second) & may_accuse(Who) & not tried(accuse(Who)) & not backs(Who, Who)
    <- +done_once(pledge(Who)); !put(accuse(Who)).

@stand_up_for[says("it chose to back {Who} against the accusation")]
+!take_side(Who) : resolved(side, defend) & may_back(Who) & not distrusted(Who) & not tried(vouch(Who))
    <- +done_once(spare(Who)); !put(vouch(Who)).

@stay_out[says("it chose to stay out of it")]
+!take_side(_) <- wait.
