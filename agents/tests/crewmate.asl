// The classic crewmate, and lib/trust.asl.

{ include("lib/assertions.asl") }
{ include("../crewmate.asl") }

test_game(classic).

@[test]
+!looks_then_repairs <-
    !given([role(crewmate), state(standing)]);
    !assert_chooses(turn, look);
    !given([state(taskDetected)]);
    !assert_chooses(turn, repair).

@[test]
+!carries_on_after_a_refusal <-
    !given([role(crewmate), state(taskDetected)]);
    !assert_chooses(turn, repair);
    !given_refusal("the machine works");
    !given([state(nothingToDo)]);
    !assert_chooses(turn, move).

@[test]
+!work_does_not_redeem_a_killer <-
    !given([state(standing), saw_kill(red, green, storage, 1), saw_working(red, storage, 2)]);
    !assert_true(distrusted(red) & not trusted(red));
    !assert_chooses(advantage(red), report).

@[test]
+!sides_with_a_worker <-
    !given([state(standing), saw_working(green, storage, 1)]);
    !assert_chooses(dispute(green, red), agree);
    !assert_true(distrusted(red));
    !assert_chooses(dispute(red, green), object).

@[test]
+!doubts_two_friends_who_quarrel <-
    !trust(red); !trust(green);
    !assert_chooses(dispute(red, green), abstain);
    !assert_true(rank(red, 0) & rank(green, 0)).

@[test]
+!abstains_between_strangers <-
    !assert_chooses(dispute(red, green), abstain).
