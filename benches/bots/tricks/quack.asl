// Claims to be the medic at every inquest, and names the earliest tick that is still possible.

+speak(_, _) : scene(Victim, _, _, _) & window(Tick, _) & not special_role(medic) & not tried(vitals(_, _))
    <- !put(vitals(Victim, Tick)).

{ include("lib/inquest/character.asl") }
