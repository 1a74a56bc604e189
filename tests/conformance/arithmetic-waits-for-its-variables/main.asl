weight(ann, 2). weight(bob, 3).

clue(Who, 7 * Weight) :- weight(Who, Weight).
clue(Who, Base + 5 * Weight * Weight) :- weight(Who, Weight) & Base = 1.
clue(Who, (2 + 3) * Weight - 1) :- weight(Who, Weight).

!go.

+!go
   <- .findall(rated(Who, Points), clue(Who, Points), All); .print(All);
      .setof(Points, clue(_, Points), Sorted); .print(Sorted);
      .findall(Own, weight(Who, _) & .setof(Points, clue(Who, Points), Own), Each); .print(Each);
      ?clue(bob, First); .print(First + 1);
      .stopMAS.
