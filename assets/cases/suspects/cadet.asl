character("the cadet", "On a first voyage, and anxious to please.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "In {room} {when}! By myself. Is that bad?").
phrase(alone, "{room}, {when}. There was nobody there, honest!").
phrase(company, "In {room} {when}! Ask {who}!").
phrase(company, "I was with {who} in {room} {when}, honest!").
