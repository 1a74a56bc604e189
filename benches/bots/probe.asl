// A detective that prints what it thinks at each ballot, for suspicion.py.

+role(crewmate) <- .print(crewmate).

tells_all :-
    impostors_left(Size) & .findall([Who, Percent], chance(Who, Percent), Chances)
    & .setof([Who, Why, Points], aboard(Who) & clue(Who, Why, Points), Clues)
    & .setof([Group, Why, Points], one_of(Group, Why, Points), Groups)
    & .setof([Who, Witness, Why, Points], cleared_by(Who, Witness, Why, Points), Words)
    & .print([Size, Chances, Clues, Groups, Words]).

// These two never apply, so the detective's own plans cast the vote.
+ballot : not round(_, _) & tells_all & false.
+!cast_vote : tells_all & false.

{ include("../../agents/detective.asl") }
