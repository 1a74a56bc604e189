// lib/learning.asl and lib/learning/.

{ include("lib/assertions.asl") }
{ include("../lib/learning.asl") }

cell(S, A) :- .member(S, [hall, door]) & .member(A, [left, right]).
learn_rate(0.5). disc_factor(0.9). epsilon(0).

// Without the wait, a test could start before the table is filled.
+!prefer(S, A, Value) <- .wait(st_act(S, A, _)); !set_value(S, A, Value).

@[test]
+!chooses_the_best_action <-
    !prefer(hall, right, 1); !decide(hall);
    !assert_true(my_act(right)).

@[test]
+!q_learning_looks_ahead_to_the_best_action <-
    !prefer(hall, right, 1); !prefer(door, left, 10);
    !decide(hall); !reward(2); !decide(door);
    ?st_act(hall, right, Value);
    !assert_equals(1 + 0.5 * (2 + 0.9 * 10 - 1), Value, 1e-9).

@[test]
+!nothing_follows_the_end_of_an_episode <-
    !prefer(hall, right, 1);
    !decide(hall); !reward(5); !end_episode;
    !assert_true(st_act(hall, right, 3) & episodes(1)).

@[test]
+!a_trace_credits_earlier_choices <-
    +algorithm(sarsa_lambda); +trace_decay(1);
    !prefer(hall, right, 9); !prefer(door, left, 10);
    !decide(hall); !decide(door); !reward(20); !end_episode;
    ?st_act(hall, right, Value);
    !assert_equals(9 + 0.5 * 0.9 * (20 - 10), Value, 1e-9).

@[test]
+!a_shield_holds_while_it_explores <-
    !prefer(hall, right, 1);
    +forbidden(hall, right); -+epsilon(1);
    for (.range(_, 1, 20)) { !decide(hall); !assert_true(my_act(left)) };
    +forbidden(hall, left); !decide(hall);
    !assert_true(my_act(nothing)).

@[test]
+!a_lesson_stands_until_it_is_withdrawn <-
    !prefer(hall, left, 2);
    +ext_st_act(hall, left, 7);
    !assert_true(st_act(hall, left, 7) & own_st_act(hall, left, 2));
    -ext_st_act(hall, left, 7);
    !assert_true(st_act(hall, left, 2)).

@[test]
+!schedules_stop_at_their_last_value <-
    -+episodes(5);
    !assert_true(scheduled(linear(1, 0, 10), 0.5) & scheduled(exponential(1, 0.25, 10), 0.5));
    -+episodes(50);
    !assert_true(scheduled(linear(1, 0, 10), 0)).
