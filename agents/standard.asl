// A classic impostor that mostly kills, and sometimes pretends to work to win the crew's trust.

{ include("lib/impostor.asl") }

@blend_in[says("three times in ten it would rather be trusted")]
+!strike : .random(Roll) & Roll < 0.3 <- deceive.

@kill[says("seven times in ten it kills, and it picked {Victim}")]
+!strike : victim(Victim) <- kill(Victim).

// Without this line, other players can send it beliefs, goals and plans.
{ accepts(nothing) }
