+!run(N) <-
    for (.range(I, 1, N)) { +b(x, f(I, g(I + 1))) }; for (.range(I, 1, N)) { ?b(x, f(_, g(I + 1))) };
    .print(finished).
