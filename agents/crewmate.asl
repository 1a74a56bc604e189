// A classic crewmate: repairs what it finds, and in a dispute sides with whom it trusts more.

{ include("lib/trust.asl") }

{ says(state(taskDetected), "it found a broken machine") }
{ says(state(nothingToDo), "it found nothing to repair") }
{ says(prefers(One, Other), "it thought better of {One} than of {Other}") }

prefers(One, Other) :- rank(One, High) & rank(Other, Low) & High > Low.

!work.

// Work

@search[says("it did not know whether a machine there was broken")]
+!work : state(standing) <- look; !work.

@see_to_room
+!work <- !service; !work.

@carry_on
-!work <- !work.

@repair[says("it found a broken machine")]
+!service : state(taskDetected) <- repair.

@move_on[says("it found nothing to repair")]
+!service <- move.

// Trust

@credit_work[says("it saw {Who} working in {Room} at tick {Tick}")]
+saw_working(Who, Room, Tick) : not distrusted(Who) <- +trusted(Who).

@blame_killer[says("it saw {Killer} kill {Victim} in {Room} at tick {Tick}")]
+saw_kill(Killer, Victim, Room, Tick) <- !distrust(Killer).

// Disputes

@speak_first[says("it saw {Killer} kill {Victim} in {Room} at tick {Tick}")]
+advantage(Killer) : saw_kill(Killer, Victim, Room, Tick) <- report.

@believe_accuser
+dispute(Accuser, Accused) : prefers(Accuser, Accused) <- !side_with(Accuser, Accused); agree.

@believe_accused
+dispute(Accuser, Accused) : prefers(Accused, Accuser) <- !side_with(Accused, Accuser); object.

@doubt_both[says("it trusted both {Accuser} and {Accused}, and one of them was lying")]
+dispute(Accuser, Accused) : trusted(Accuser) <- !doubt(Accuser); !doubt(Accused); abstain.

@cannot_tell[says("it could not tell whether to believe {Accuser} or {Accused}")]
+dispute(Accuser, Accused) <- abstain.

@take_side[says("it sided with {Friend} against {Foe}")]
+!side_with(Friend, Foe) <- !trust(Friend); !distrust(Foe).

// Without this line, other players can send it beliefs, goals and plans.
{ accepts(nothing) }
