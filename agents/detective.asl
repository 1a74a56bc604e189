// A crewmate that keeps a notebook, checks alibis, and votes by each player's chance of being an
// impostor. In lib/voyage/, investigate.asl has its desires, deduce.asl and odds.asl its reasoning,
// and testify.asl what it says. Where meetings keep a record, lib/inquest/ listens and speaks for it.

{ include("lib/inquest/floor.asl") }
{ include("lib/inquest/argue.asl") }
{ include("lib/voyage/investigate.asl") }
{ include("lib/voyage/on_call.asl") }

{ accepts(nothing) }
