// What a file of tests includes.
//
// `motive test` runs each plan whose label has the annotation `test` in a fresh agent, and leaves
// out the goal below. Under `motive run`, that goal starts them all in this one agent.

{ include("testing/checks.asl") }
{ include("testing/timing.asl") }
{ include("testing/mocks.asl") }
{ include("testing/bots.asl") }

!run_tests.

@[test_helper]
+!run_tests <-
    .findall(Goal, .plan_label({ @_ +!Goal : _ <- _ }, _[test]), Tests);
    for (.member(Test, Tests)) { !!Test }.
