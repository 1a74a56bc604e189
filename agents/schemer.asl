// An impostor that looks busy, kills unseen, covers its tracks, and lies with care.
// In lib/voyage/, scheme.asl has its desires, hunt.asl how it moves and cover.asl what it says.
// Where meetings keep a record, lib/inquest/ listens and speaks for it.

{ include("lib/inquest/floor.asl") }
{ include("lib/inquest/bluff.asl") }
{ include("lib/voyage/lie.asl") }
{ include("lib/voyage/commit.asl") }
{ include("lib/voyage/scheme.asl") }

{ accepts(nothing) }
