// A teacher that forbids instead of advising: its pupils never kill in a crowd.

{ include("lib/teach.asl") }

!forbid([forbidden(found2orMore, kill)]).

{ accepts(nothing) }
