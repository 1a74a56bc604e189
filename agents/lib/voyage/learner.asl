// How a learner plays voyage. Its table chooses what to pursue, and it keeps to that for as long as
// the situation stays the same. The agent supplies the rules situation(S), standing(S) for a
// ballot, and options(S, Actions), and plans for !pursue.

{ include("../learning.asl") }

learns_from(team).

// The only reward comes at the very end, so traces carry it back to every choice in full.
algorithm(sarsa_lambda).
trace_decay(1).
disc_factor(1).
learn_rate(0.03).
learn_rate_schedule(exponential(0.03, 0.004, 3000)).
epsilon(0.3).

cell(S, A) :- options(S, Actions) & .member(A, Actions).

{ says(situation(S), "it sums up where it stands as {S}") }
{ says(standing(S), "it sums up the meeting as {S}") }

@size_up
+turn : situation(S) <- !follow_table(S).

@keep_to_it[says("nothing had changed since its Q-table chose {A}")]
+!follow_table(S) : st(S) & my_act(A) & not forbidden(S, A) <- !pursue.

@think_again[says("it had a new situation to look up in its Q-table")]
+!follow_table(S) <- !decide(S); !pursue.

@cast_ballot
+ballot : standing(S) <- !decide(S); !pursue.

@hold_still[says("its shield left it no action")]
+!pursue : my_act(nothing) & not ballot <- wait.

@skip[says("its Q-table chose to vote against nobody")]
+!pursue : my_act(skip) | my_act(nothing) <- vote(skip).

@take_reward[says("it was paid {R}")]
+reward(R) <- !reward(R).

@close_episode[says("the game was over")]
+game_over(_) <- !end_episode.
