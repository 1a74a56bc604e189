// Finding two claims that cannot both be true.

{ says(apart(One, _, _, Other, _, _, too_far), "nobody can walk between {One} and {Other} in the time") }
{ says(apart(One, _, _, Other, _, _, contradiction), "nobody can be in both {One} and {Other}") }
{ says(clash(N, One, M, Other, _, _), "what {One} said in line {N} did not fit what {Other} said in line {M}") }
{ says(in_the_dark(_, _), "the lights had been out") }

// Two stays of one player, in different rooms.
apart(One, From, To, Other, Start, End, Kind) :-
    Start < To + 5 & From < End + 5 & Gap = math.max(Start - To, From - End)
    & (Gap <= 0 & Kind = contradiction | Gap > 0 & distance(One, Other, Steps) & Steps > Gap & Kind = too_far).

// A stay, and a sighting at a tick or the one before.
out_of_step(One, From, To, Other, Tick) :-
    distance(One, Other, Steps) & Steps > math.max(From - Tick + 1, Tick - To).

grounds(contradiction, P, Q, contradiction(P, Q)).
grounds(too_far, P, Q, too_far(P, Q)).

// Line N, by Speaker, against the same line or an earlier one. With too_far, Who may have taken a vent.
clash(N, Speaker, M, Other, Kind, Who) :-
    claim_at(N, Speaker, Who, Room, From, To)
    & (claim_at(M, Other, Who, Elsewhere, Start, End) & Elsewhere \== Room & M <= N
       & (M < N | Start > From) & apart(Room, From, To, Elsewhere, Start, End, Kind)
     | claim_near(M, Other, Who, Elsewhere, Tick) & Elsewhere \== Room
       & out_of_step(Room, From, To, Elsewhere, Tick) & Kind = too_far
     | claim_only(M, Other, Room, Start, End, All) & Start <= To & From <= End
       & not .member(Who, All) & not victim(Who) & Kind = contradiction).
clash(N, Speaker, M, Other, too_far, Who) :-
    claim_near(N, Speaker, Who, Room, Tick) & claim_at(M, Other, Who, Elsewhere, From, To)
    & Elsewhere \== Room & out_of_step(Elsewhere, From, To, Room, Tick).
clash(N, Speaker, M, Other, contradiction, Who) :-
    claim_only(N, Speaker, Room, From, To, All) & claim_at(M, Other, Who, Room, Start, End)
    & Start <= To & From <= End & not .member(Who, All) & not victim(Who).
clash(N, Speaker, M, Other, contradiction, Victim) :-
    time_disputed & claim_death(N, Speaker, Victim, From, To) & claim_death(M, Other, Victim, Start, End)
    & (To < Start | End < From).
clash(N, Speaker, M, Other, contradiction, Speaker) :-
    claim_role(N, Speaker, Role) & claim_role(M, Other, Role) & Other \== Speaker.

// Whom to blame for a clash. An impostor takes a vent more often than it lies about another.
culprits(One, Other, Kind, Walker, Culprits) :-
    may_have_vented(Kind, Walker) & Culprits = [Walker] | not may_have_vented(Kind, Walker) & Culprits = [One, Other].

may_have_vented(too_far, Who) :- role(crewmate) & present(Who) & not trusted(Who) & not claim_side(_, _, Who, _).

challenged(Who) :- argued(_, _, accuse(Who), Kind, _) & Kind \== only_chance.

// One argument between two players is enough, and two against one.
argued_between(One, Other) :-
    argued(_, _, accuse(Who), Kind, Unless) & Kind \== only_chance
    & (Who = One & (Unless = [] | .member(Other, Unless)) | Who = Other & .member(One, Unless)).

argued_out(Who) :- .count(challenged(Who)) >= 2.
