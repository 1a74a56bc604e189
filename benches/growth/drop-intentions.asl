+!run(N) <-
    for (.range(I, 1, N)) { !!sleep(I) }; .wait(5000); for (.range(I, 1, N)) { .drop_intention(sleep(I)) };
    .print(finished).
+!sleep(_) <- .wait(1000000).
