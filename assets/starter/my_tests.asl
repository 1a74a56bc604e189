// Tests of my_crewmate.asl. Run them with `motive test my_tests.asl`, and add `--coverage` to see
// which of its plans still have none. Each test gets a fresh bot, which plays Blue.

{ include("lib/assertions.asl") }
{ include("my_crewmate.asl") }

test_game(voyage).

@[test]
+!reports_a_body <-
    !given([role(crewmate), room(lab), body(cyan)]);
    !assert_chooses(turn, report).

@[test]
+!votes_for_a_killer <-
    !given([role(crewmate), aboard(red), aboard(green), saw_kill(red, cyan, lab, 3)]);
    !assert_true(caught(red));
    !assert_chooses(ballot, vote(red)).

@[test]
+!needs_two_accusers <-
    !given([role(crewmate), aboard(red), aboard(green), aboard(cyan), said(green, accuse(red))]);
    !assert_chooses(ballot, vote(skip));
    !given([said(cyan, accuse(red))]);
    !assert_chooses(ballot, vote(red)).
