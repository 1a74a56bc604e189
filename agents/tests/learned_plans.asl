// lib/learned_plans.asl.

{ include("lib/assertions.asl") }
{ include("../lib/learned_plans.asl") }

{ deliberation(plans(learned, travel)) }

learn_rate(0.5). epsilon(0).
sunny.

@cycle +!travel <- ?sunny; -+went_by(bicycle).
@ride +!travel <- -+went_by(bus).

// The wait lets it learn from the outcome.
+!commute <- !travel; .wait(1).
-!commute <- .wait(1).

@[test]
+!gives_up_a_plan_that_failed <-
    +st_act(travel, cycle, 0.5); -sunny;
    !commute;
    !assert_true(st_act(travel, cycle, -0.25));
    !commute;
    !assert_true(went_by(bus) & st_act(travel, ride, 0.5)).

@[test]
+!learns_by_the_agents_own_states_and_rewards <-
    +plan_state(travel, dry); +plan_reward(achieved, 9); +st_act(dry, ride, 1);
    !commute;
    !assert_true(went_by(bus) & st_act(dry, ride, 5)).
