+!run(N) <-
    for (.range(I, 1, N)) { +b[source(s(I))] };
    for (.range(I, 1, N)) { ?b[source(_)]; -b[source(s(I))] };
    .print(finished).
