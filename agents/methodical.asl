// A classic impostor that always kills a lone crewmate, and is warier of a crowd.

{ include("lib/impostor.asl") }

@lone_kill[says("its last look had found {Victim} alone")]
+!strike : state(found1) & seen([Victim]) <- kill(Victim).

@blend_in[says("it found a crowd, and three times in ten it would rather be trusted")]
+!strike : state(found2orMore) & .random(Roll) & Roll < 0.3 <- deceive.

@bold_kill[says("it found a crowd, took the risk and picked {Victim}")]
+!strike : victim(Victim) <- kill(Victim).

{ accepts(nothing) }
