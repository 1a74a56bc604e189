// lib/voyage/odds.asl.

{ include("lib/assertions.asl") }
{ include("../lib/voyage/odds.asl") }

aboard(red). aboard(green). aboard(cyan). aboard(pink).
impostors(1).

@[test]
+!without_clues_all_are_alike <-
    !assert_true(chance(red, 25) & chance(pink, 25));
    -+impostors(2);
    !assert_true(chance(red, 50)).

@[test]
+!fifteen_points_double_the_odds <-
    +clue(red, loitered, 10); +clue(red, lied, 5);
    !assert_true(prime_suspect(red, 15));
    !assert_true(likeliest(red, 40) & chance(green, 20)).

@[test]
+!a_group_shares_the_blame <-
    +one_of([red, green], alone_with_victim, 300);
    !assert_true(chance(red, 50) & chance(green, 50) & chance(cyan, 0)).

@[test]
+!a_witness_clears_a_player_unless_both_are_impostors <-
    +cleared_by(red, green, alibi, 300);
    !assert_true(chance(red, 0));
    -+impostors(2);
    !assert_true(chance(red, 25) & chance(green, 75)).

@[test]
+!an_expelled_impostor_shrinks_the_team <-
    -+impostors(2); +expelled(orange, impostor);
    !assert_true(chance(red, 25)).
