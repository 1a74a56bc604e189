n(1). n(2). n(3). n(4). n(5). n(6). n(7). n(8).
factor(2).

over(X, Limit) :- n(X) & n(Y) & X + Y > Limit.
told(Count) :- .count(n(X)[source(bob)] & over(X, 0), Count).
undenied(Count) :- .count(over(X, 0) & not ~n(X), Count).
boxed(Count) :- .count(over(X, 0) & box::k(X), Count).
pairs(A, B, Count) :- .count(n(A) & n(B) & over(_, 14), Count).
while_true(Formula, Count) :- .count(over(_, 10) & Formula, Count).
scaled(X, Y) :- factor(F) & Y = X * F.

!go.

+!go
   <- for (.range(I, 1, 3)) { ?told(A); +n(I)[source(bob)]; ?told(B); .print(A, " ", B) };
      for (.range(I, 1, 3)) { -n(I)[source(bob)]; ?told(C); .print(C) };
      for (.range(I, 1, 4)) { ?undenied(C); .print(C); +~n(I) };
      for (.range(I, 1, 4)) { ?boxed(C); .print(C); +box::k(I) };
      for (.range(I, 1, 3)) { ?pairs(A, B, Any); ?pairs(S, S, Same); .print(Any, " ", Same) };
      for (.range(I, 1, 4)) { ?while_true(flag, C); .print(C); if (I mod 2 == 0) { +flag } else { -flag } };
      for (.range(I, 1, 4)) { .count(over(X, 10) & scaled(X, Y) & Y > 12, C); .print(C); -+factor(I) };
      .stopMAS.
