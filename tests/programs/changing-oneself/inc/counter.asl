count(0).
+!up : count(N) <- -+count(N + 1).
