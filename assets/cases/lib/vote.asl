// A crewmate votes against someone whose account its own eyes refute.

{ says(claim_only(_, Who, Room, From, To, _), "{Who} claimed to have been in {Room} from tick {From} to {To}") }
{ says(note_only(Room, From, To, Everyone, _), "it saw only {Everyone} in {Room} from tick {From} to {To}") }

caught_out(Who) :-
    claim_only(_, Who, Room, From, To, Told) & aboard(Who) & note_only(Room, Start, End, Seen, _)
    & Start <= To & From <= End & Told \== Seen.

@vote_on_a_lie
+ballot : role(crewmate) & caught_out(Who) <- vote(Who).

@skip[says("it had caught nobody out")]
+ballot <- vote(skip).
