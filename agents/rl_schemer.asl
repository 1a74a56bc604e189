// A voyage impostor that learns what to pursue and how to vote. It walks and lies by the same
// plans as the schemer.

{ include("lib/voyage/lie.asl") }
{ include("lib/voyage/learner.asl") }

plays(voyage, impostor).

// On a turn: what is in the room, and whether it could sabotage.

scene(body_and_crew) :- body(_) & crew_here(_).
scene(body) :- body(_).
scene(cooling_down) :- not kill_in(0).
scene(lone_prey) :- easy_prey(_).
scene(crowd) :- crew_here(_).
scene(no_prey).

situation(s(Scene, can_sabotage)) :- sabotage_ready(_) & scene(Scene).
situation(Scene) :- scene(Scene).

moves(lone_prey, [kill, blend_in]).
moves(crowd, [kill, stalk, blend_in]).
moves(no_prey, [stalk, blend_in]).
moves(cooling_down, [stalk, blend_in]).
moves(body, [flee, report]).
moves(body_and_crew, [flee, report]).

options(Scene, Moves) :- moves(Scene, Moves).
options(s(Scene, can_sabotage), Options) :- moves(Scene, Moves) & .concat(Moves, [lights, reactor], Options).
options(vote(partner_doomed), [blame, sacrifice, skip]).
options(vote(Mood), [blame, skip]) :- .member(Mood, [crewmate_denounced, crewmate_doubted, nobody_doubted]).

// At a ballot: whom the talk has turned against.

standing(vote(partner_doomed)) :- partner(Partner) & aboard(Partner) & doomed(Partner).
standing(vote(crewmate_denounced)) :- scapegoat(_, Heat) & Heat >= 4.
standing(vote(crewmate_doubted)) :- scapegoat(_, Heat) & Heat >= 1.
standing(vote(nobody_doubted)).

@chose_kill[says("its Q-table chose to kill")]
+!pursue : my_act(kill) <- !strike.

@chose_stalk[says("its Q-table chose to stalk")]
+!pursue : my_act(stalk) <- !stalk.

@chose_flee[says("its Q-table chose to flee")]
+!pursue : my_act(flee) <- !get_away.

@chose_report
+!pursue : my_act(report) <- report.

@chose_sabotage
+!pursue : my_act(What) & sabotage_ready(What) <- sabotage(What).

@chose_blame
+!pursue : my_act(blame) & scapegoat(Who, _) <- vote(Who).

@chose_sacrifice
+!pursue : my_act(sacrifice) & partner(Partner) & aboard(Partner) & doomed(Partner) <- vote(Partner).

@nobody_to_blame[says("it had nobody to blame")]
+!pursue : ballot <- vote(skip).

@chose_blend_in[says("its Q-table chose to blend in")]
+!pursue : my_act(_) <- !blend_in.

{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

// Its states, in words.
{ says(st(body_and_crew), "it stood by a body with a crewmate") }
{ says(st(body), "it stood by a body") }
{ says(st(cooling_down), "it could not kill yet") }
{ says(st(lone_prey), "it could kill unseen") }
{ says(st(crowd), "it could kill only before witnesses") }
{ says(st(no_prey), "it had nobody to kill") }
{ says(st(s(Scene, can_sabotage)), "{Scene} and could sabotage") }
{ says(st(vote(partner_doomed)), "the talk had turned against its partner") }
{ says(st(vote(crewmate_denounced)), "much had been said against a crewmate") }
{ says(st(vote(crewmate_doubted)), "a little had been said against a crewmate") }
{ says(st(vote(nobody_doubted)), "no crewmate was in doubt") }
