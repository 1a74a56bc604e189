// Jason's assertions unify, so these hold there when the code under test has bound nothing. Tests that
// were written for Jason rely on that. They go on, but such a check is not counted as an assertion.

@[test_helper] +!assert_equals(Expected, Got)
    : .list(Expected) & .list(Got) & Expected \== Got & not .ground([Expected, Got])
    & not (.member(One, Expected) & not .member(One, Got))
    & not (.member(Other, Got) & not .member(Other, Expected))
    <- !test_unbound(assert_equals(Expected, Got)).

@[test_helper] +!assert_not_equals(Unwanted, Got) : Unwanted \== Got & not (not Unwanted = Got)
    <- !test_unbound(assert_not_equals(Unwanted, Got)).

@[test_helper] +!assert_contains(All, One)
    : (.list(All) | .type(All, set)) & not .ground([All, One]) & not (not .member(One, All))
    <- !test_unbound(assert_contains(All, One)).

@[test_helper] +!test_unbound(Assertion) <- .print(Assertion, " has an unbound variable, so it is not counted").
