// Every other player is trusted, distrusted or neither.

{ says(trusted(Who), "it trusted {Who}") }
{ says(distrusted(Who), "it distrusted {Who}") }
{ pin(distrusted(_)) }
{ pin(trusted(_)) }
{ says(saw_kill(Killer, Victim, Room, Tick), "it saw {Killer} kill {Victim} in {Room} at tick {Tick}") }
{ says(saw_working(Who, Room, Tick), "it saw {Who} working in {Room} at tick {Tick}") }

rank(Who, 1) :- trusted(Who).
rank(Who, -1) :- distrusted(Who).
rank(Who, 0) :- not trusted(Who) & not distrusted(Who).

@trust
+!trust(Who) <- -distrusted(Who); +trusted(Who).

@distrust
+!distrust(Who) <- -trusted(Who); +distrusted(Who).

@doubt
+!doubt(Who) <- -trusted(Who); -distrusted(Who).
