// What either side says when it has the floor. Each side supplies:
//     !press(Round)          its own urgent business, which ends in !volunteer(Round) if there is none
//     !conclude(Open)        its last word, once the alibis and routes are in
//     !get_story_straight    after which account(Stays) is the route that it gives
//     fair_game(Who)         whom it is willing to accuse, and hunch(Who, Points) how much it would like to
//     tellable(Who, Room, From, To)   which of its notes it is willing to tell
//     audits                 whether it compares what the others have said
//     inclined(Situation, Choice)     its social moves, of which the first that holds is chosen

{ include("record.asl") }
{ include("audit.asl") }
{ include("mood.asl") }
{ include("escort.asl") }
{ include("reply.asl") }
{ include("review.asl") }

{ says(resolved(_, Choice), "it had chosen to {Choice}") }
{ says(inclined(Situation, Choice), "in {Situation} it is inclined to {Choice}") }
{ says(may_accuse(Who), "it had not spoken up for {Who}") }
{ says(may_back(Who), "it had not accused {Who}") }
{ says(exposed(Who), "the case against {Who} was already made") }
{ says(best_lead(_, Who), "{Who} was its best lead, with lots drawn among equals") }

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
    .findall(lead(Points + math.random, Other), .member(Other, Players) & may_accuse(Other)
        & hunch(Other, Points), Leads)
    & .max(Leads, lead(_, Who)).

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

// Taking sides, once !make_up_mind(side, dispute(_)) has chosen

@second_accusation[says("it chose to back the accusation against {Who}")]
+!take_side(Who) : resolved(side, second) & may_accuse(Who) & not tried(accuse(Who)) & not backs(Who, Who)
    <- +done_once(pledge(Who)); !put(accuse(Who)).

@stand_up_for[says("it chose to back {Who} against the accusation")]
+!take_side(Who) : resolved(side, defend) & may_back(Who) & not distrusted(Who) & not tried(vouch(Who))
    <- +done_once(spare(Who)); !put(vouch(Who)).

@stay_out[says("it chose to stay out of it")]
+!take_side(_) <- wait.
