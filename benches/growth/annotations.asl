+!run(N) <-
    for (.range(I, 1, N)) { +b[t(I)] }; for (.range(I, 1, N)) { ?b[t(I)] };
    .print(finished).
