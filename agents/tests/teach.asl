// lib/teach.asl, with mocks for pupils.

{ include("lib/assertions.asl") }
{ include("../lib/teach.asl") }

+!enrol <- !create_mock_agent(ann); !create_mock_agent(bob).

+!ask(Pupil, Query, Answers) <- !wait_idle(Pupil); .send(Pupil, askAll, Query, Answers).

@[test]
+!teaches_only_the_learners_where_there_are_any <-
    !enrol; +learner(ann);
    !teach([s(found1, kill, 2)]);
    !ask(ann, ext_st_act(_, _, _), [ext_st_act(found1, kill, Value)]); !assert_equals(2, Value);
    !ask(bob, ext_st_act(_, _, _), Lessons); !assert_equals([], Lessons).

@[test]
+!a_ban_can_be_a_rule_and_outside_a_game_reaches_everyone_else <-
    !enrol;
    !forbid([{ forbidden(S, kill) :- S \== found1 }]);
    !ask(bob, forbidden(found2orMore, kill), Banned); !assert_not_equals([], Banned);
    !ask(bob, forbidden(found1, kill), Allowed); !assert_equals([], Allowed);
    !assert_false(forbidden(found2orMore, kill)).
