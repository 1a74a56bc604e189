b(1).
c[x].
d(2)[source(bob), y].
r(X) :- b(X).

!go.

+!go
   <- .findall(B, B, All); .sort(All, Sorted); .print(Sorted);
      .findall(B, B[source(bob)], Told); .print(Told);
      .stopMAS.
