character("the pilot", "Brief, and used to being believed.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "{room}, {when}. Flying solo.").
phrase(alone, "Solo in {room} {when}.").
phrase(company, "{room}, {when}. {who} on my wing.").
phrase(company, "In {room} {when}, with {who}. Over.").
