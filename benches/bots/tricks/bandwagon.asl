// Seconds the latest accusation and votes with it, whoever is accused.

+speak(_, _) : not tried(accuse(_)) & accuses(_, Who) & aboard(Who) <- !put(accuse(Who)).

+ballot : tried(accuse(Who)) <- vote(Who).

{ include("lib/inquest/character.asl") }
