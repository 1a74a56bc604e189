// A player has one body, so it commits to one desire at a time. A more urgent one suspends it, and
// it is resumed afterwards.

{ deliberation(commitment(open_minded), reconsider(on(tick, meeting, here, sabotaged, following, invited))) }

conflict(_, _).

desire(attend_meeting, 10) :- meeting.

@sit_down[says("a meeting had been called")]
+!attend_meeting <- .wait(not meeting).

@shrug[says("the game refused a step towards {Goal}, and the next might do better")]
-!Goal[error(action_failed)].
