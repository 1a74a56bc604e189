// With brigade.asl, a system with a planted bug. docs/tutorial.md finds it.

smoke(galley).

!patrol.

@raise_alarm[says("there was smoke in the {Room}")]
+!patrol : smoke(Room)
    <-  .print("smoke in the ", Room);
        .send(brigade, tell, fire(Room)).
