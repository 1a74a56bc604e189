// An agent that does nothing of its own accord, and tells its owner when it is idle.

+jag_sleeping <- !tell_owner(tell).
+jag_awaking <- !tell_owner(untell).

+!tell_owner(Performative) : mock_owner(Owner) & .my_name(Me) <- .send(Owner, Performative, sleeping(Me)).
+!tell_owner(_).
