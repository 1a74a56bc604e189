// The rookie, with lib/voyage/chores.asl and ship.asl.

{ include("lib/assertions.asl") }
{ include("../rookie.asl") }

test_game(voyage).

@[test]
+!knows_the_way_about <-
    !given([room(mess)]);
    !assert_true(distance(mess, mess, 0) & exit(charts));
    !approach(charts);
    !assert_true(did(go(charts))).

@[test]
+!goes_to_its_task_and_works <-
    !given([role(crewmate), room(mess), task(log_the_stars, charts)]);
    !assert_chooses(turn, go(charts));
    !given([room(charts)]);
    !assert_chooses(turn, work).

@[test]
+!patrols_when_its_tasks_are_done <-
    !given([role(crewmate), room(mess)]);
    !assert_chooses(turn, go(Room));
    !assert_true(exit(Room)).

@[test]
+!puts_the_reactor_before_its_tasks <-
    !given([role(crewmate), room(reactor), task(trim_the_rods, reactor), sabotaged(reactor, reactor)]);
    !assert_chooses(turn, fix);
    !given([~sabotaged(_, _)]);
    !assert_chooses(turn, work).

@[test]
+!reports_a_body_unless_it_is_a_ghost <-
    !given([role(crewmate), room(lab), body(cyan)]);
    !assert_chooses(turn, report);
    !given([ghost]);
    !assert_not_chooses(turn, report).

@[test]
+!tells_of_a_vent_once <-
    !given([role(crewmate), aboard(red), saw_vent(red, lab, 2)]);
    !assert_chooses(speak(1, 2), say(saw_vent(red, lab)));
    !assert_chooses(speak(2, 2), wait);
    !assert_chooses(ballot, vote(red)).

@[test]
+!believes_a_witness_for_one_meeting <-
    !given([role(crewmate), aboard(red), aboard(green), said(green, saw_kill(red, cyan))]);
    !assert_chooses(ballot, vote(red));
    !given([adjourned(9)]);
    !assert_chooses(ballot, vote(skip)).
