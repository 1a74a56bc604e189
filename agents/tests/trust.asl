// lib/trust.asl.

{ include("lib/assertions.asl") }
{ include("../lib/trust.asl") }

@[assertion] +!assert_rank(Who, Rank) <- .findall(Any, rank(Who, Any), Ranks); !assert_equals([Rank], Ranks).

@[test]
+!a_player_is_trusted_or_distrusted_or_neither <-
    !trust(red); !assert_rank(red, 1);
    !distrust(red); !assert_rank(red, -1);
    !trust(red); !assert_rank(red, 1);
    !doubt(red); !assert_rank(red, 0).
