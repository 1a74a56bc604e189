// A simple voyage crewmate. It does its tasks, notes no sightings, and believes what it is told.

{ include("lib/voyage/chores.asl") }

@report[says("it had found {Victim} dead")]
+turn : body(Victim) & not ghost <- report.

@save_reactor
+turn : sabotaged(reactor, _) & not ghost <- !mend.

@get_on
+turn <- !do_chores.

// Meetings

@tell_of_kill
+speak(1, _) : saw_kill(Killer, Victim, _, _) & aboard(Killer) <- say(saw_kill(Killer, Victim)).

@tell_of_vent
+speak(1, _) : saw_vent(Who, Room, _) & aboard(Who) <- say(saw_vent(Who, Room)).

@listen[says("it had nothing to tell")]
+speak(_, _) <- wait.

@believe_witness[says("{Witness} claimed to have caught {Who} in the act")]
+said(Witness, Claim) : Claim = saw_kill(Who, _) | Claim = saw_vent(Who, _) <- +>denounced(Who).

@hear_accusation[says("{Accuser} accused {Who}")]
+said(Accuser, accuse(Who)) <- +blamed(Who, Accuser).

@vote_on_sight
+ballot : caught(Who) <- vote(Who).

@follow_witness[says("{Who} was the first whom anyone claimed to have caught")]
+ballot : denounced(Who) & aboard(Who) <- vote(Who).

@follow_the_crowd[says("both {One} and {Another} accused {Who}")]
+ballot : blamed(Who, One) & blamed(Who, Another) & One \== Another & aboard(Who) <- vote(Who).

@skip[says("nobody had been caught, or accused by two")]
+ballot <- vote(skip).

@forget
+adjourned(_) <- .abolish(denounced(_)); .abolish(blamed(_, _)).

// Without this line, other players can send it beliefs, goals and plans.
{ accepts(nothing) }
