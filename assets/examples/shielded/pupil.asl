// It stands for any learner: before each choice it may be in either state, killing may be worth
// less than moving, as much or more, and its roll may be below ε or not.

{ include("lib/learning/choosing.asl") }

epsilon(0.5).

st_act(found1, move, 0).
st_act(found2orMore, move, 0).

!start.

+!start <- .wait(forbidden(_, _)); !live.

+!live
    <-  .random([found1, found2orMore], State);
        .random_int(-1, 1, Value);
        .random([0, 0.9], Roll);
        +st_act(State, kill, Value);
        !choose(State, Roll);
        ?my_act(Action);
        Action;
        -st_act(State, kill, Value);
        .abolish(st_tries(_, _, _));
        !live.
