// Tests of a game's bots, in a file that has a belief such as `test_game(voyage)`.

// The bot perceives these, and reasons about them until it is idle.
@[test_helper] +!given(Percepts) <- !test_request(test_give(Percepts)).

// The action of its last turn will fail, for this reason.
@[test_helper] +!given_refusal(Reason) <- !test_request(test_refuse(Reason)).

// Action is its answer to a percept such as `turn` or `ballot`, or else `nothing`.
@[test_helper] +!choice_for(Question, Action) <-
    !test_request(test_ask(Question)); ?test_choice(Got); Action = Got.

@[assertion] +!assert_chooses(Question, Expected) <-
    !choice_for(Question, Got);
    if (not Expected = Got) { !test_mismatch([term(Expected)], Got) } else { Expected = Got }.

@[assertion] +!assert_not_chooses(Question, Unwanted) <-
    !test_request(test_check_action(Unwanted)); !choice_for(Question, Got);
    if (Unwanted = Got) { !test_mismatch(["anything but ", term(Unwanted)], Got) }.

// These actions are for `motive test`, not for the game.
@[test_helper] +!test_request(Action) <- Action.
