character("the doctor", "Precise, and a little tired.").

{ include("../suspect.asl") }
{ accepts(nothing) }

phrase(alone, "I was in {room} {when}, quite alone.").
phrase(alone, "{room}, {when}. No patients, no visitors.").
phrase(company, "I was in {room} {when}. Only {who} came by.").
phrase(company, "{room}, {when}, with {who}. Nobody else.").
