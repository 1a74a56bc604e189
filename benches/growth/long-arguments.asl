+!run(N) <-
    .findall(K, .range(K, 1, 30), Start);
    for (.range(I, 1, N)) { .concat(Start, [I], Path); +path(Path) };
    .print(finished).
