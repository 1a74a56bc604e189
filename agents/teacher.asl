// The paper's teacher: killing in a crowd is worth nothing, and killing a lone crewmate is worth
// something. It is advice, so a learner that explores still kills in a crowd now and then.

{ include("lib/teach.asl") }

!teach([s(found2orMore, kill, 0), s(found1, kill, 2)]).

{ accepts(nothing) }
