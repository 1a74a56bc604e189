// Assertions, for programs that were written for Jason's tester agent. Each plan whose label has
// the annotation `test` is run once. An assertion that does not hold fails that test, and the
// warning shows the line that made it.

!run_tests.

+!run_tests <-
    .findall(Goal, .plan_label({ @_ +!Goal : _ <- _ }, _[test]), Tests);
    for (.member(Test, Tests)) { !!Test }.

+!assert_equals(Expected, Actual) : Expected == Actual.
+!assert_equals(Expected, Actual) <- !assertion_failed("expected ", Expected, ", but got ", Actual).

+!assert_equals(Expected, Actual, Tolerance) : math.abs(Expected - Actual) <= Tolerance.
+!assert_equals(Expected, Actual, _) <- !assertion_failed("expected about ", Expected, ", but got ", Actual).

+!assert_true(Formula) : Formula.
+!assert_true(Formula) <- !assertion_failed("expected ", Formula, " to hold", "").

+!assert_false(Formula) : not Formula.
+!assert_false(Formula) <- !assertion_failed("expected ", Formula, " not to hold", "").

+!assertion_failed(A, B, C, D) <-
    .concat("an assertion failed: ", A, B, C, D, Text);
    .print(Text);
    .fail(error(assertion_failed), error_msg(Text)).
