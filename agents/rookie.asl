// A simple voyage crewmate. It does its tasks, remembers nothing, and believes what it is told.

{ include("lib/voyage/chores.asl") }

@report[says("it has found {Victim} dead")]
+turn : body(Victim) & not ghost <- report.

@save_reactor
+turn : sabotaged(reactor, _) & not ghost <- !mend.

@get_on
+turn <- !do_chores.

// Meetings

@denounce
+speak(1, _) : saw_kill(Killer, Victim, _, _) & aboard(Killer) <- say(saw_kill(Killer, Victim)).

@accuse
+speak(1, _) : caught(Who) <- say(accuse(Who)).

@listen[says("it has nothing to tell")]
+speak(_, _) <- wait.

@believe[says("{Speaker} accused {Who}")]
+said(Speaker, Statement) : (Statement = accuse(Who) | Statement = saw_kill(Who, _)) & aboard(Who)
    <- -+blamed(Who).

@vote_on_sight
+ballot : caught(Who) <- vote(Who).

@follow_the_crowd[says("{Who} was the last to be accused")]
+ballot : blamed(Who) & aboard(Who) <- vote(Who).

@skip[says("nobody has been accused")]
+ballot <- vote(skip).

@forget
+adjourned(_) <- -blamed(_).
