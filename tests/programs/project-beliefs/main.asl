// The project's beliefs come last, reversed, so their events come first and in order.
coin(0).
!count.

+coin(N) <- .print("found ", N).
+!count <- .findall(N, coin(N), All); .print(All).
