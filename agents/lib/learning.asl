// Reinforcement learning for any agent. The Q-table is the beliefs st_act(State, Action, Value).
//
// The agent that includes this file says what there is to learn, and how:
//     cell(S, A)        each state and action of the table, as facts or by a rule
//     learn_rate(Alpha)   disc_factor(Gamma)   epsilon(E)
//     algorithm(A)      q_learning if left out, or sarsa, or sarsa_lambda with trace_decay(Lambda)
// To act in a state it posts !decide(S), and then does the action that my_act(A) holds.
// It posts !reward(R) for whatever it is paid, and !end_episode when nothing more can follow.

!fill_table.

earned(0).

@has_policy[atomic, says("its table came from a policy")]
+!fill_table : (not episodes(0) | table_filled) & st_act(_, _, _) <- !follow_schedules.

@fill_table[atomic, says("every cell starts at 0")]
+!fill_table
    <-  for (cell(S, A) & not st_act(S, A, _)) { +>st_act(S, A, 0) };
        !review_lessons;
        !follow_schedules.

{ include("learning/choosing.asl") }
{ include("learning/updating.asl") }
{ include("learning/schedules.asl") }
{ include("learning/teaching.asl") }

// ---- Deciding: the last action is valued once the state that it led to is known

@decide_warily[atomic, says("it had to choose an action in {S}, on which it has been taught")]
+!decide(S) : weighs_teachers & ext_st_act(S, _, _) & permitted(S, _, _) & .random(Roll)
    <-  !weigh_teachers(S);
        !learn_and_choose(S, Roll).

@decide[atomic, says("it had to choose an action in {S}")]
+!decide(S) : .random(Roll) <- !learn_and_choose(S, Roll).

on_policy :- algorithm(sarsa) | algorithm(sarsa_lambda).

@q_learning[says("Q-learning values {Did} in {Was} by the best action of the next state, {S}")]
+!learn_and_choose(S, Roll) : st(Was) & my_act(Did) & not on_policy & best_value(S, Next)
    <-  !update(Was, Did, Next);
        !choose(S, Roll).

@sarsa[says("SARSA values {Did} in {Was} by the action that it takes next, in {S}")]
+!learn_and_choose(S, Roll) : st(Was) & my_act(Did)
    <-  !choose(S, Roll);
        if (my_act(A) & st_act(S, A, Next)) { !update(Was, Did, Next) }
        else { !update(Was, Did, 0) }.

@first_choice[says("this was its first choice of the episode")]
+!learn_and_choose(S, Roll) <- !choose(S, Roll).

// ---- Rewards

@unpaid[says("its last action earned nothing")]
+!reward(0).

@reward[atomic, says("it was paid {R}")]
+!reward(R) : earned(SoFar) <- -+earned(SoFar + R).

@end_episode[atomic, says("the episode was over, so nothing more could be earned")]
+!end_episode : episodes(N)
    <-  if (st(S) & my_act(A)) { !update(S, A, 0) };
        -st(_); -my_act(_); -+earned(0);
        .abolish(eligible(_, _, _));
        -+episodes(N + 1);
        !follow_schedules.

{ says(my_act(A), "its Q-table chose {A}") }
{ says(st_act(S, A, V), "{A} in {S} is worth {V}") }
{ says(st_trained(S, A, N), "training made that choice {N} times") }
{ says(earned(R), "its last action has earned {R}") }
