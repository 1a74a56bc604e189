// All that a character needs to play either role, in Inquest or in a plain voyage. What a character
// believes before it includes this comes first, and so wins. docs/arguing.md lists what it can change.

{ include("floor.asl") }
{ include("argue.asl") }
{ include("bluff.asl") }

@lie_plainly
+speak(Round, _) : role(impostor) <- !lie(Round).

@watch_partner[says("it knew the impostors already")]
+!distrust(_) : role(impostor).

{ include("../voyage/hunt.asl") }
{ include("../voyage/cover.asl") }
{ include("../voyage/scheme.asl") }
{ include("../voyage/investigate.asl") }
{ include("../voyage/on_call.asl") }
