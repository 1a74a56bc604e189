// An impostor's one story for a meeting. It is the truth wherever a living crewmate saw it, and in
// between it goes to a hideout in place of the scene. The lower its skill, the less it checks.

{ says(story(Stays), "its story was {Stays}") }
{ says(stay(Room, From, To), "{Room} from tick {From} to {To}") }
{ says(secret(Tick), "it had something to hide at tick {Tick}") }
{ says(unseen(_, _, After, Before), "no living crewmate saw it between ticks {After} and {Before}") }
{ says(safest_detour(_, _, _, detour(_, _, Room)), "of the hideouts within reach, {Room} seemed the least risky") }
{ pin(story(_)) }

account(Stays) :- story(Stays).

// The kill that was reported, or else a vent that its true route would show.
secret(Tick) :- scene(Victim, _, _, _) & killed(Victim, _, Tick).

secret(Tick) :-
    my_route(Stays) & .suffix([stay(From, _, Tick), stay(To, _, _) | _], Stays) & not distance(From, To, 1).

truly_in(Room, Tick) :- my_route(Stays) & .member(stay(Room, From, To), Stays) & From <= Tick & Tick <= To.
truly_in(Room, Tick) :- round(First, _) & Tick < First & meeting_room(Room).

watched(From, To) :-
    note_at(Who, _, From, To, _) & crew(Who) & not victim(Who) & not (blackout(A, B) & A <= From & To <= B).
watched(From, To) :- .my_name(Me) & claim_at(N, Me, _, _, From, To) & N > 0.
watched(Tick, Tick) :- .my_name(Me) & claim_near(_, Me, Me, _, Tick).
watched(Last, Last) :- .my_name(Me) & caller(Me) & round(_, Last).

// Whoever saw it also saw which door it took, so with a Margin of 1 it keeps to the truth a tick longer.
unseen(Tick, Margin, After, Before) :-
    round(First, Last)
    & .findall(math.min(To + Margin, Tick - 1), watched(From, To) & From < Tick, Earlier)
    & .max([First - 1 | Earlier], After) & .findall(math.max(From - Margin, Tick + 1), watched(From, To)
        & To > Tick, Later) & .min([Last + 1 | Later], Before).

// It can be in Room from tick From to To, and still be where it was seen.
stopover(After, Before, Room, From, To) :-
    truly_in(Start, After) & distance(Start, Room, Out) & From = After + Out & round(_, Last)
    & (Before > Last & To = Last | truly_in(End, Before) & distance(End, Room, Back) & To = Before - Back).

risk(Room, From, To, 10) :-
    not skill(1) & claim_at(_, By, Who, Room, Start, End) & crew(By) & crew(Who) & Start <= To & End >= From.
risk(Room, From, To, 10) :- not skill(1) & claim_only(_, _, Room, Start, End, _) & Start <= To & End >= From.
risk(Room, From, To, 3) :-
    not skill(1) & note_at(Who, Room, Start, End, _) & Start <= To + 2 & End >= From - 4 & crew(Who) & not victim(Who).
risk(Room, From, To, -2) :- skill(3) & note_only(Room, Start, End, [_], _) & Start <= To + 2 & End >= From - 2.

risk(Room, _, _, 2) :- skill(3) & (meeting_room(Room) | camera_in(Room)).
risk(Room, From, To, -20) :-
    .my_name(Me) & partner(Partner) & claim_at(_, Partner, Me, Room, Start, End) & From <= Start & End <= To.

// A detour leaves the truth after one tick, goes to a hideout, and rejoins the truth before another.
// It is no longer than it must be.
safest_detour(Tick, Earliest, Latest, Best) :-
    .setof(math.max(Earliest, Tick - Ticks), .member(Ticks, [1, 2, 4]), Afters)
    & .setof(math.min(Latest, Tick + Ticks), .member(Ticks, [1, 3]), Befores)
    & .findall(rated(math.sum([Before - After + math.random | Risks]), detour(After, Before, Room)),
               .member(After, Afters) & truly_in(Start, After) & not (scene(_, Start, _, _) & After > Earliest)
               & .member(Before, Befores) & stopover(After, Before, Room, From, To) & From <= Tick & Tick <= To
               & not scene(_, Room, _, _) & .findall(Risk, risk(Room, From, To, Risk), Risks),
               Detours)
    & .min(Detours, rated(_, Best)).

// The room that is Steps along the way, or Goal if that is nearer.
along(Room, _, 0, Room).
along(Room, Goal, Steps, Reached) :-
    Steps > 0 & ways(Room, Ways) & .member(way(Goal, Next, _), Ways) & along(Next, Goal, Steps - 1, Reached).

told_in(detour(After, Before, _), Tick, Room) :- (Tick <= After | Tick >= Before) & truly_in(Room, Tick).
told_in(detour(After, Before, Hideout), Tick, Room) :-
    Tick > After & Tick < Before
    & (truly_in(End, Before) & distance(End, Hideout, Back) & Before - Tick < Back
        & along(End, Hideout, Before - Tick, Room)
     | truly_in(Start, After) & along(Start, Hideout, math.min(Tick - After, 7), Room)).

retold(Detour, Stays) :-
    round(First, Last) & Since = math.max(First, Last - 31)
    & .findall(at(Room, Tick), .range(Tick, Since, Last) & .findall(Any, told_in(Detour, Tick, Any), [Room | _]), Ticks)
    & as_stays(Ticks, Stays).

as_stays([], []).
as_stays([at(Room, Tick) | Ticks], Stays) :-
    as_stays(Ticks, Later)
    & (Later = [stay(Room, _, To) | Rest] & Stays = [stay(Room, Tick, To) | Rest]
     | not Later = [stay(Room, _, _) | _] & Stays = [stay(Room, Tick, Tick) | Later]).

// A partner has said that it was somewhere that it was not.
misplaced(Tick) :-
    .my_name(Me) & partner(Partner) & claim_at(_, Partner, Me, Room, Tick, _) & not truly_in(Room, Tick).

margin(1) :- not skill(1).
margin(0).

slips :- skill(1) & roll(35) | skill(2) & roll(15).

@keep_story[says("it had told its story already")]
+!get_story_straight : story(_).

@blurt_story[says("it had to hide tick {Tick}, and named {Room} without counting the doors")]
+!get_story_straight
    : role(impostor) & scene(Victim, Scene, _, _) & killed(Victim, _, Tick) & slips & my_route(Truth)
    & .findall(Near, distance(Scene, Near, 1), Rooms) & .random(Rooms, Room) & round(First, Last)
    & .findall(at(Told, When),
               .range(When, First, Last) & truly_in(True, When)
               & (True == Scene & When < Last & Told = Room | (True \== Scene | When == Last) & Told = True),
               Ticks)
    & as_stays(Ticks, Stays) & Stays \== Truth
    <- +story(Stays).

@stay_put[says("it had slipped out of {Room} for the kill, and nobody had said that they were there")]
+!get_story_straight
    : role(impostor) & not misplaced(_) & scene(Victim, Scene, _, _) & killed(Victim, _, Tick) & my_route(Truth)
    & .suffix([stay(Room, _, After), stay(Scene, From, To), stay(Room, Before, _) | _], Truth) & From <= Tick
    & Tick <= To & not (watched(Start, End) & Start <= Before & End >= From) & not risk(Room, From, To, 10)
    & retold(detour(After, Before, Room), Stays)
    <- +story(Stays).

@invent_story[says("it had to hide tick {Tick}, and of the hideouts within reach, {Room} seemed the least risky")]
+!get_story_straight
    : role(impostor) & (misplaced(Tick) | secret(Tick)) & margin(Margin) & unseen(Tick, Margin, Earliest, Latest)
    & safest_detour(Tick, Earliest, Latest, detour(After, Before, Room)) & retold(detour(After, Before, Room), Stays)
    <- +story(Stays).

@keep_to_truth[says("it had nothing to hide, or found no story that would hide it")]
+!get_story_straight : role(impostor) & my_route(Stays) <- +story(Stays).
