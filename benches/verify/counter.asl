count(0).

+!store(N) <- -+count(N mod 8).
