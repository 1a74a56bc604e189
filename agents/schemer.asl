// A voyage impostor that looks busy, kills unseen, covers its tracks, and lies with care.
// How it moves is in lib/voyage/prowl.asl, and what it says in lib/voyage/lie.asl.

{ include("lib/voyage/lie.asl") }

@report
+turn : body(_) & crew_here(_) & not sabotaged(lights, _) <- report.
@kill
+turn : kill_in(0) & easy_prey(_) <- !strike.
@flee
+turn : body(_) <- !get_away.
@lights
+turn : kill_in(Ticks) & Ticks <= 1 & crew_here(_) & not easy_prey(_) & sabotage_ready(lights) <- sabotage(lights).
@reactor
+turn : sabotage_ready(reactor) & tick(Now) & killed(Victim, _, Tick) & aboard(Victim) & Now - Tick <= 3 <- sabotage(reactor).
@stalk
+turn : kill_in(Ticks) & Ticks <= 2 <- !stalk.
@blend
+turn <- !blend_in.

@sacrifice[says("too much has been said against {Partner}, and a vote against it buys cover")]
+ballot : partner(Partner) & aboard(Partner) & doomed(Partner) <- vote(Partner).

@blame
+ballot : scapegoat(Who, Heat) & Heat >= 1 <- vote(Who).

@skip[says("no crewmate is suspected, and a lone vote would stand out")]
+ballot <- vote(skip).
