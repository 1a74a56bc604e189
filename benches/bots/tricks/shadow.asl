// Never goes alone if it can help it: it asks for company whenever it has none.

desire(cling(Who), 4.2) :-
    not ghost & not followed_by(_) & not following(_, _) & not sabotaged(_, _) & here(Who) & not done_once(cling(Who)).

+!cling(Who) <- +done_once(cling(Who)); invite(Who).

{ include("lib/inquest/character.asl") }
