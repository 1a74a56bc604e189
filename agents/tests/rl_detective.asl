// The learning detective, and lib/voyage/learner.asl.

{ include("lib/assertions.asl") }
{ include("inc/greedy.asl") }
{ include("../rl_detective.asl") }

test_game(voyage).

@[test]
+!keeps_to_its_choice_until_the_situation_changes <-
    !given([role(crewmate), room(mess), task(count_the_rations, mess)]);
    !prefer(tasks_to_do, work); !prefer(found_body, raise_alarm);
    !assert_chooses(turn, work);
    !set_value(tasks_to_do, patrol, 2);
    !assert_chooses(turn, work);
    !given([body(cyan)]);
    !assert_chooses(turn, report).

@[test]
+!convicts_on_proof_but_never_without_a_case <-
    !given([role(crewmate), aboard(red), aboard(green), said(green, accuse(red))]);
    !prefer(vote(proof), convict); !prefer(vote(weak_case), convict);
    !assert_chooses(ballot, vote(skip));
    !given([saw_vent(red, lab, 2)]);
    !assert_chooses(ballot, vote(red)).
