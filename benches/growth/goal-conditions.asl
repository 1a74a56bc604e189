+!run(N) <-
    for (.range(I, 1, N)) { !!await(I) }; .wait(5000); for (.range(I, 1, N)) { +go(I) };
    .print(finished).
+!await(I) <: go(I) <- true.
