+!run(N) <-
    for (.range(I, 1, N)) { +b(I, I div 100, I mod 100) };
    for (.range(I, 1, N)) { ?b(_, I div 100, I mod 100); -b(I, _, _) };
    .print(finished).
