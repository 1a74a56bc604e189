// For the tests of a learner in a game: it stops exploring, and prefers A in S.
+!prefer(S, A) <- -+epsilon(0); !set_value(S, A, 1).
