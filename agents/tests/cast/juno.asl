// Juno Dice, and lib/inquest/learner.asl.

{ include("../inc/character.asl") }
{ include("../../cast/juno.asl") }

@[test]
+!remembers_seeing_the_victim <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(saw(cyan, mess, 1))).

@[test]
+!her_table_chooses_her_lie_and_a_win_credits_it <-
    !board(impostor, 3);
    -+epsilon(0); .abolish(habit(_, _, _)); !set_value(lie(killer, early), false_role, 0.5);
    !meet_after_killing([]);
    !assert_chooses(speak(2, 3), say(vitals(cyan, _)));
    !given([reward(1), game_over(won)]);
    !assert_true(st_act(lie(killer, early), false_role, Value) & Value > 0.5).
