// For the tests of a character, whose mood is otherwise left to chance.

{ include("inquest.asl") }

// It is in the mood for its tell more often in Role than in the other one, and is so now.
+!meet_in_the_mood(Role, Notes) <-
    ?habit(Habit, Honest, Guilty);
    if (Role == impostor) { !assert_greater_than(Guilty, Honest) } else { !assert_greater_than(Honest, Guilty) };
    !board(Role, 3); !meet(Notes);
    +in_mood(Habit).
