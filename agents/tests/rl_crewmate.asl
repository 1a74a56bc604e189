// The classic learning crewmate.

{ include("lib/assertions.asl") }
{ include("inc/greedy.asl") }
{ include("../rl_crewmate.asl") }

test_game(classic).

@[test]
+!comes_to_trust_a_worker_and_sees_a_report_by_that_trust <-
    !given([role(crewmate), state(standing), about(green)]);
    !prefer(s(standing, wasFixing), trust); !prefer(s(standing, trustsAccuser), voteForAccused);
    !assert_chooses(new_st(s(standing, wasFixing), 0), trust);
    !assert_true(trusted(green));
    !given([~about(_)]);
    !assert_chooses([dispute(green, red), new_st(s(standing, reported), 0)], voteForAccused);
    !assert_true(distrusted(red)).
