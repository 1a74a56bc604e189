// A claim to a printer that is in use does nothing.

percept(Agent, has_printer) :- user(Agent).

+!act(Agent, claim) : not user(_) <- +user(Agent).
+!act(_, claim).

+!act(Agent, release) <- -user(Agent).
