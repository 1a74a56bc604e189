+!run(N) <-
    for (.range(I, 1, N)) { +b(I, I + 1, x) }; for (.range(I, 1, N)) { ?b(_, I + 1, _) };
    .print(finished).
