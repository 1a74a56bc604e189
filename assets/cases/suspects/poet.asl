character("the poet", "A passenger, who suffers beautifully.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "{room}, {when}. Just me and the void.").
phrase(alone, "I brooded in {room} {when}, unvisited.").
phrase(company, "I read my verses to {who} in {room} {when}.").
phrase(company, "{room}, {when}. My only audience: {who}.").
