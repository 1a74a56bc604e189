character("the purser", "Counts everything twice.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "My books have me alone in {room} {when}.").
phrase(alone, "{room}, {when}. Head count: one.").
phrase(company, "My books have me in {room} {when}, with {who}.").
phrase(company, "{room}, {when}. Present: myself, {who}.").
