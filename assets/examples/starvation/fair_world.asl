// A claim to a printer that is in use is remembered.

percept(Agent, has_printer) :- user(Agent).

+!act(Agent, claim) : not user(_) <- +user(Agent).
+!act(Agent, claim) : not user(Agent) <- +next(Agent).
+!act(_, claim).

+!act(Agent, release) : next(Other) <- -user(Agent); -next(Other); +user(Other).
+!act(Agent, release) <- -user(Agent).
