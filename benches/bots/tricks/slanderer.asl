// Swears that the first other speaker made the kill, and votes against them.

+speak(_, _) : scene(Victim, _, _, _) & not tried(saw_kill(_, _)) & line(_, Who, _) & aboard(Who) & not partner(Who)
    <- !put(saw_kill(Who, Victim)).

+ballot : tried(saw_kill(Who, _)) <- vote(Who).

{ include("lib/inquest/character.asl") }
