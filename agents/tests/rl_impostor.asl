// The classic learning impostor, and lib/classic_learner.asl.

{ include("lib/assertions.asl") }
{ include("inc/greedy.asl") }
{ include("../rl_impostor.asl") }

test_game(classic).

@[test]
+!does_what_its_table_prefers_and_learns_from_the_last_reward <-
    !given([role(impostor), state(found1), seen([red])]); !prefer(found1, kill);
    !assert_chooses(new_st(found1, 0), kill);
    !assert_chooses(new_st(terminal, 10), nothing);
    ?st_act(found1, kill, Value);
    !assert_equals(1 + 0.2 * (10 - 1), Value, 1e-9).

@[test]
+!waits_when_its_shield_leaves_it_no_action <-
    !given([role(impostor), state(found1), seen([red])]); +forbidden(found1, _);
    !assert_chooses(new_st(found1, 0), wait).
