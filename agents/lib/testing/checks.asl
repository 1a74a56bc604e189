// Assertions. Each is decided in its context, so no other intention runs in the middle of one, and
// under two `not`s where it could otherwise bind a variable of the test. None uses `<=` or `>=`,
// which hold for a NaN. None holds merely because the code under test left a variable unbound.

@[assertion] +!assert_equals(Expected, Got) : Expected == Got.
// As in Jason, lists are equal if they have the same members.
@[assertion] +!assert_equals(Expected, Got)
    : (.list(Expected) & (.list(Got) | .type(Got, set)) | .type(Expected, set) & .list(Got))
    & .ground(Expected) & .ground(Got)
    & not (.member(One, Expected) & not .member(One, Got))
    & not (.member(Other, Got) & not .member(Other, Expected)).
@[assertion] +!assert_equals(Expected, Got) <- !test_mismatch([term(Expected)], Got).

@[assertion] +!assert_equals(Expected, Got, Tolerance)
    : .number(Expected) & .number(Got) & .number(Tolerance)
    & Low = Expected - Tolerance & High = Expected + Tolerance
    & (Got > Low | Got == Low) & (Got < High | Got == High).
@[assertion] +!assert_equals(Expected, Got, Tolerance)
    <- !test_mismatch([term(Expected), " ± ", term(Tolerance)], Got).

@[assertion] +!assert_same(Expected, Got) : Expected == Got.
@[assertion] +!assert_same(Expected, Got) <- !test_mismatch([term(Expected)], Got).

@[assertion] +!assert_not_equals(Unwanted, Got) : not Unwanted = Got.
@[assertion] +!assert_not_equals(Unwanted, Got) <- !test_mismatch(["anything but ", term(Unwanted)], Got).

@[assertion] +!assert_true(Formula) : not .type(Formula, free) & not (not Formula).
@[assertion] +!assert_true(Formula)
    : .literal(Formula) & not .internal_action(Formula) & Formula =.. [Name, _, _]
    & .findall(Bare, .belief(Fact) & Fact =.. [Name, Args, _] & Bare =.. [Name, Args, []], [Near | Others])
    <- !test_failure([term(Formula)], ["only ", term([Near | Others])]).
@[assertion] +!assert_true(Formula) <- !test_failure([term(Formula)], ["no proof of it"]).

@[assertion] +!assert_false(Formula) : not .type(Formula, free) & not Formula.
@[assertion] +!assert_false(Formula)
    : not .type(Formula, free) & .findall(Formula, Formula, [Answer | _])
    <- !test_mismatch(["no proof of ", term(Formula)], Answer).
@[assertion] +!assert_false(Formula) <- !test_mismatch(["a formula that is false"], Formula).

@[assertion] +!assert_contains(All, One)
    : (.list(All) | .type(All, set))
    & not (not (.member(Each, All) & (Each == One | .ground(Each) & .ground(One) & .member(One, [Each])))).
@[assertion] +!assert_contains(All, One) <- !test_mismatch(["a list or set with ", term(One)], All).

@[assertion] +!assert_not_contains(All, One) : (.list(All) | .type(All, set)) & not .member(One, All).
@[assertion] +!assert_not_contains(All, One) <- !test_mismatch(["a list or set without ", term(One)], All).

@[assertion] +!assert_greater_than(Got, Bound) : .number(Got) & .number(Bound) & Got > Bound.
@[assertion] +!assert_greater_than(Got, Bound) <- !test_mismatch(["more than ", term(Bound)], Got).

@[assertion] +!assert_greater_than_equals(Got, Bound)
    : .number(Got) & .number(Bound) & (Got > Bound | Got == Bound).
@[assertion] +!assert_greater_than_equals(Got, Bound) <- !test_mismatch(["at least ", term(Bound)], Got).

@[assertion] +!assert_between(Got, Low, High)
    : .number(Got) & .number(Low) & .number(High) & (Got > Low | Got == Low) & (Got < High | Got == High).
@[assertion] +!assert_between(Got, Low, High)
    <- !test_mismatch(["from ", term(Low), " to ", term(High)], Got).

@[assertion] +!force_pass.
@[assertion] +!force_failure(Why) <- !assertion_failed("not to get here", Why).

// Wording a failure. A phrase is a list of strings, and of terms to be shown as they are written.

@[test_helper] +!test_mismatch(Expected, Got) <- !test_failure(Expected, [term(Got)]).

@[test_helper] +!test_failure(Expected, Got) <-
    !test_phrase(Expected, ExpectedText); !test_phrase(Got, GotText);
    !assertion_failed(ExpectedText, GotText).

@[test_helper] +!test_phrase([], "").
@[test_helper] +!test_phrase([Part | Parts], Text) <-
    !test_words(Part, First); !test_phrase(Parts, Rest); .concat(First, Rest, Text).

@[test_helper] +!test_words(term(Term), "an unbound variable") : .type(Term, free).
@[test_helper] +!test_words(term(Term), Text) : .string(Term) <- .concat("\"", Term, "\"", Text).
@[test_helper] +!test_words(term(Term), Text) <- .term2string(Term, Text).
@[test_helper] +!test_words(Text, Text).

// `motive test` ends a test as soon as this goal has a plan.
@[test_helper] +!assertion_failed(Expected, Got) <-
    .concat("an assertion failed: expected ", Expected, ", but got ", Got, Text);
    .print(Text);
    .fail(error(assertion_failed), error_msg(Text)).
