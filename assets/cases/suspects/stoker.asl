character("the stoker", "Would rather be working.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "{room}, {when}. Alone. Happy?").
phrase(alone, "Nobody in {room} but me {when}.").
phrase(company, "{room}, {when}. Stuck with {who}.").
phrase(company, "In {room} {when}, with {who}. That's it.").
