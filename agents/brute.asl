// A simple voyage impostor. It roams, kills whoever it finds unless there is a crowd, and blames
// anyone at all.

{ include("lib/voyage/ship.asl") }

crew_here(Who) :- here(Who) & not partner(Who).

anyone(Who) :- .findall(Other, aboard(Other) & not partner(Other), Crew) & .random(Crew, Who).

@kill[says("it was ready to kill, and {Victim} was within reach")]
+turn : kill_in(0) & crew_here(Victim) & .count(crew_here(_)) <= 2 <- kill(Victim).

@roam[says("it was looking for a victim")]
+turn <- !stroll.

// Meetings

@blame_anyone[says("it picked {Who} at random")]
+speak(1, _) : anyone(Who) <- -+blamed(Who); say(accuse(Who)).

@keep_silent[says("it had blamed someone already")]
+speak(_, _) <- wait.

@vote_as_it_spoke[says("it accused {Who}")]
+ballot : blamed(Who) & aboard(Who) <- vote(Who).

@skip
+ballot <- vote(skip).

// Without this line, other players can send it beliefs, goals and plans.
{ accepts(nothing) }
