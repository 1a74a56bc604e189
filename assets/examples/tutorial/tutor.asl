// A teacher with a planted bug. docs/tutorial.md finds it.

{ include("lib/teach.asl") }

!teach([s(found2orMore, kill, 0), s(found1, kill, -2)]).
