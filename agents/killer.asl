// A classic impostor that kills whenever it can, whoever is watching.

{ include("lib/impostor.asl") }

@kill[says("it kills whenever it can, and picked {Victim}")]
+!strike : victim(Victim) <- kill(Victim).

{ accepts(nothing) }
