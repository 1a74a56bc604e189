// A voyage crewmate that keeps a notebook, checks alibis, and votes by each player's chance of being
// an impostor. In lib/voyage/, investigate.asl has its desires, deduce.asl and odds.asl its reasoning,
// and testify.asl what it says.

{ include("lib/voyage/investigate.asl") }
{ include("lib/voyage/on_call.asl") }

{ accepts(nothing) }
