+!run(N) <-
    .create_agent(other, "other.asl"); for (.range(I, 1, N)) { !!ask(I) }; .wait(20000); .count(got(_), N);
    .print(finished).
+!ask(I) <- .send(other, askOne, slow(I), _); +got(I).
