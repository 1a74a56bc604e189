// The paper's learning impostor. It has no strategy but its Q-table: 5 states, each alone or under
// one of 2 interruptions, by 6 actions.

{ include("lib/learning.asl") }

plays(classic, impostor).

learn_rate(0.2).
disc_factor(0.1).
epsilon(0.7).
epsilon_schedule(linear(0.7, 0.2, 2000)).

stance(S) :- .member(S, [standing, notFound, found1, found2orMore, goalAccomplished]).

situation(S) :- stance(S).
situation(s(S, Interruption)) :- .member(Interruption, [advantageReceived, reported]) & stance(S).

cell(S, A) :- situation(S) & .member(A, [look, deceive, kill, move, report, dontVote]).

{ include("lib/classic_learner.asl") }

{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

// Its states, in words.
{ says(st(standing), "it had not just looked round") }
{ says(st(notFound), "its look had found nobody") }
{ says(st(found1), "it had found one crewmate") }
{ says(st(found2orMore), "it had found several crewmates") }
{ says(st(goalAccomplished), "it had done what it came for") }
{ says(st(advantageReceived), "it had the chance to report first") }
{ says(st(reported), "somebody had been reported") }
{ says(st(s(S, Interruption)), "{S} and {Interruption}") }
