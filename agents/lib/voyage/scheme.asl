// What a schemer wants, how urgently, and how it votes. It needs hunt.asl, cover.asl and commit.asl.
// Nothing here applies to a crewmate, so a bot that plays either role can include it.

{ says(caught_by_body(Who), "{Who} had found it standing over a body") }
{ says(desire(find_prey, _), "it was ready to kill or nearly so") }
{ says(desire(look_busy, _), "it had nothing to do but look busy") }
{ says(needs_cover, "it was ready to kill or nearly so, but there were too many eyes") }
{ says(fresh_kill(Victim), "it had just killed {Victim}, and the longer the body lay the better") }

scheming :- role(impostor).

desire(play_the_finder, 9) :- caught_by_body(_) & scheming.
desire(kill_unseen, 8) :- kill_in(0) & easy_prey(_).
desire(leave_the_scene, 7) :- body(_) & scheming.
desire(cause(lights), 6) :- sabotage_ready(lights) & needs_cover.
desire(cause(reactor), 5) :- sabotage_ready(reactor) & fresh_kill(_).
desire(find_prey, 3) :- kill_in(Ticks) & Ticks <= 2.
desire(look_busy, 2) :- scheming.

caught_by_body(Who) :- body(_) & crew_here(Who) & not sabotaged(lights, _).

needs_cover :- kill_in(Ticks) & Ticks <= 1 & crew_here(_) & not easy_prey(_).

fresh_kill(Victim) :- killed(Victim, _, Tick) & aboard(Victim) & tick(Now) & Now - Tick <= 3.

@play_the_finder[says("to walk away from the body would give it away")]
+!play_the_finder <- report.

@kill
+!kill_unseen <- !strike.

@flee[says("it did not want to be found with the body")]
+!leave_the_scene <- !get_away.

@sabotage
+!cause(What) <- sabotage(What).

@hunt
+!find_prey <- !stalk; !find_prey.

@pose
+!look_busy <- !blend_in; !look_busy.

// The ballot

@sacrifice[says("too much had been said against {Partner}, and a vote against it would buy cover")]
+ballot : partner(Partner) & aboard(Partner) & doomed(Partner) <- vote(Partner).

@blame
+ballot : scheming & scapegoat(Who, Heat) & Heat >= 1 <- vote(Who).

@abstain[says("too little had been said against any crewmate, and a lone vote would stand out")]
+ballot : scheming <- vote(skip).
