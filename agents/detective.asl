// A voyage crewmate that keeps a notebook, checks alibis, and votes on the weight of the clues.
// Its reasoning is in lib/voyage/deduce.asl, and what it says in lib/voyage/testify.asl.

{ include("lib/voyage/chores.asl") }
{ include("lib/voyage/testify.asl") }

{ says(alone_with_suspect(Who), "it is alone with {Who}, whom it suspects") }
{ says(last_chance, "one more death would lose the game") }

alone_with_suspect(Who) :-
    here(Who) & (distrusted(Who) | lingering_doubt(Who, Weight) & Weight >= 15)
    & not (here(Other) & Other \== Who).

last_chance :-
    impostors(All) & .count(expelled(_, impostor), Gone) & .count(aboard(_), Others)
    & Others <= 2 * (All - Gone) + 1.

@haunt
+turn : ghost <- !do_chores.
@report
+turn : body(_) <- !raise_alarm.
@reactor
+turn : sabotaged(reactor, _) <- !mend.
@denounce
+turn : caught(_) & button_ready <- !raise_alarm.
@lights
+turn : sabotaged(lights, Room) & away(Room, Steps) & Steps <= 2 <- !mend.
@flee
+turn : alone_with_suspect(_) & any_exit(Room) <- go(Room).
@chores
+turn <- !do_chores.

@convict
+ballot : prime_suspect(Who, Total) & Total >= 30 <- vote(Who).

@gamble
+ballot : last_chance & prime_suspect(Who, _) <- vote(Who).

@skip[says("the clues against anyone are too slight")]
+ballot <- vote(skip).
