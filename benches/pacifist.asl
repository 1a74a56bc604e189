// An impostor that never kills, so that a game can last to its tick limit.

{ include("lib/impostor.asl") }

+!strike <- deceive.
