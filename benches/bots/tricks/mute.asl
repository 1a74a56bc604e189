// Never says a word.

+speak(_, _) <- wait.

{ include("lib/inquest/character.asl") }
