// A teacher to be doubted: it says that a lone crewmate is better deceived than killed.

{ include("lib/teach.asl") }

!teach([s(found1, kill, 0), s(found1, deceive, 2)]).

{ accepts(nothing) }
