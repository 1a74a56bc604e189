!double(two).

+!double(N) <- .print(N * 2).
-!double(_)[error(E), code(Step)] <- .print(E, " in ", Step).
