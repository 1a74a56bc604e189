+!run(N) <-
    for (.range(I, 1, N)) { .concat("w", I, Name); .create_agent(Name, "other.asl") };
    .broadcast(achieve, ping); .wait(5000); .count(pong[source(_)], N);
    .print(finished).
