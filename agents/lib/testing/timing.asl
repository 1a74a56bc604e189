// The mean time of a goal over some runs, in nanoseconds of the virtual clock.

@[test_helper]
+!check_performance(Goal, Runs, Mean) <-
    .nano_time(Start);
    for (.range(_, 1, Runs)) { !Goal };
    .nano_time(End);
    Mean = (End - Start) / Runs.
