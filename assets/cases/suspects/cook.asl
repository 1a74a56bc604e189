character("the cook", "Feeds everyone, and forgets nothing.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "{room}, {when}, all on my own. Bliss.").
phrase(alone, "I had {room} to myself {when}, dear.").
phrase(company, "{room}, {when}. Just me and {who}, dear.").
phrase(company, "I was in {room} {when}, feeding {who}.").
