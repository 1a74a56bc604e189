// The Q-table behind { deliberation(plans(learned)) }: st_act(State, PlanLabel, Value).
// A plan's value moves towards what it is paid each time that it ends.
//
// The agent that includes this file gives learn_rate(Alpha) and epsilon(E). It may also give:
//     plan_state(Goal, State)            what matters to the choice; by default the goal itself
//     plan_reward(Outcome, Reward)       for achieved and failed; by default 1 and -1

state_of(Goal, State) :- plan_state(Goal, State) | (not plan_state(Goal, _) & State = Goal).

value_of(State, Plan, Value) :- st_act(State, Plan, Value) | (not st_act(State, Plan, _) & Value = 0).

reward_for(Outcome, Reward) :- plan_reward(Outcome, Reward).
reward_for(achieved, 1).
reward_for(failed, -1).

// The interpreter asks this with the labels of the applicable plans.
learned_plan(Goal, Plans, choice(State, Plan, Values))
    :-  state_of(Goal, State)
      & .findall(Value, .member(Each, Plans) & value_of(State, Each, Value), Values)
      & .random(Roll) & pick(Roll, Plans, Values, Plan, How)
      & .abolish(st(_)) & .asserta(st(State))
      & .abolish(my_act(_)) & .asserta(my_act(Plan)[How]).

pick(Roll, Plans, _, Plan, explored) :- epsilon(Epsilon) & Roll < Epsilon & .random(Plans, Plan).
pick(_, Plans, Values, Plan, greedy) :- .max(Values, Best) & .nth(N, Values, Best) & .nth(N, Plans, Plan).

@learn_from_outcome[atomic, says("{Plan} {Outcome} in {State}, which paid {Reward}")]
+plan_outcome(State, Plan, Outcome)
    :   reward_for(Outcome, Reward) & value_of(State, Plan, Old) & learn_rate(Alpha)
    <-  -st_act(State, Plan, _);
        +>st_act(State, Plan, Old + Alpha * (Reward - Old)).

{ says(st_act(S, Plan, V), "the plan {Plan} in {S} is worth {V}") }
