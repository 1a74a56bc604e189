// Odile Fenn.

{ include("../inc/character.asl") }
{ include("../../cast/odile.asl") }

@[test]
+!quizzes_the_finder_about_one_tick <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(ask(green, 6))).

@[test]
+!a_bare_word_counts_for_nothing <-
    !board(crewmate, 2); !meet([]);
    !given([line(1, green, accuse(red)), line(2, green, vouch(pink))]);
    !assert_true(suspicion(red, 0) & suspicion(pink, 0)).
