// What the classic impostors share: look, strike if someone is there, move on.
// A bot that includes this gives the plans for !strike.

{ says(state(found1), "it found a crewmate alone") }
{ says(state(found2orMore), "it found a crowd") }
{ says(seen(Crew), "its look found {Crew}") }
{ says(not seen(_), "it had not just looked and found a crewmate") }
{ says(victim(Who), "it picked {Who}") }

victim(Who) :- seen(Crew) & .random(Crew, Who).

!hunt.

@search[says("it did not know who was in that room")]
+!hunt : state(standing) <- look; !hunt.

@close_in
+!hunt : seen(_) <- !strike; !hunt.

@move_on[says("it had nothing more to do in that room")]
+!hunt <- move; !hunt.

@carry_on
-!hunt <- !hunt.

@speak_first[says("{Witness} saw the kill, and whoever speaks first may be believed")]
+advantage(Witness) <- report.

@keep_quiet[says("an impostor's answer counts for nothing")]
+dispute(_, _) <- abstain.
