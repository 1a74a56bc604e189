+!run(N) <-
    .set.create(S); for (.range(I, 1, N)) { .set.add(S, I) }; for (.range(I, 1, N)) { .member(I, S) };
    .print(finished).
