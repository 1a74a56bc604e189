// What fipa.asl and contract_net.asl share. The plans have no labels, so that both can include it.

+!reply(To, Performative, Content, Id) <- .send(To, Performative, Content[conversation(Id)]).

// The other side may have died.
-!reply(_, _, _, _)[error(receiver_not_found)].

+!deliver(Goal, Client, Id) <- !Goal; !reply(Client, inform, done(Goal), Id).

-!deliver(Goal, Client, Id) <- !reply(Client, failure, Goal, Id).

+cancel(Goal)[source(Client), conversation(Id)]
    <-  .drop_desire(deliver(_, Client, Id));
        !reply(Client, inform, done(cancel(Goal)), Id).
