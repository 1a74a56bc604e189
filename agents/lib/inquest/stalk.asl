// How an impostor moves where every sighting is written down: it finds a lone crewmate, keeps it
// company until it can strike, and keeps away from the body. It needs voyage/hunt.asl after it.

{ says(impossible(kill_unseen), "it would not kill just then") }
{ says(spared(Who), "{Who} is a person, whom it would not make its first victim") }
{ says(one_kill_wins, "one more kill would win the game, whoever saw it") }
{ says(work_nearly_done, "the crew had done most of its tasks") }
{ says(way_back(Room), "{Room} had been empty a moment ago") }
{ says(traceable, "a crewmate had just seen it with its victim, or a camera might") }
{ says(stalest_exit(Room), "it drew {Room} among its exits, favouring those that it had not seen lately") }

desire(finish_them, 9.5) :- kill_in(0) & rule(testimony) & not skill(1) & crew_here(_) & one_kill_wins.
desire(cause(reactor), 4) :- sabotage_ready(reactor) & rule(testimony) & work_nearly_done.
desire(cause(lights), 8.5) :- sabotage_ready(lights) & skill(3) & kill_in(Ticks) & Ticks == 1 & easy_prey(_).

one_kill_wins :- .count(crew(Who) & not killed(Who, _, _)) <= .count(partner(Who) & aboard(Who)) + 2.

work_nearly_done :- progress(Done, Total)[source(percept)] & Done >= 0.6 * Total.

// A meltdown brings everyone past the body, so only a beginner starts one after a kill.
impossible(cause(reactor)) :- rule(testimony) & not skill(1) & not work_nearly_done.
impossible(kill_unseen) :- rule(testimony) & not skill(1) & not sabotaged(lights, _) & traceable.
impossible(kill_unseen) :- skill(1) & rule(cameras) & on_camera.

// A person who died first would never get to a meeting.
impossible(kill_unseen) :- person(Who) & spared(Who) & crew_here(Who).

spared(Who) :- person(Who) & last_meeting(0) & not killed(_, _, _).

traceable :- following(_, _) | followed_by(_).
traceable :- tick(Now) & heading(Who, _, Now) & crew(Who) & not here(Who).
traceable :- on_camera.

on_camera :- room(Room) & camera_in(Room) & not sabotaged(lights, _).

way_back(Room) :- tick(Now) & visited(Room, Tick, empty) & Tick >= Now - 4 & not room(Room).

// One crewmate, whom no partner has marked already.
marked_prey(Who) :- easy_prey(Who) & not on_camera & not spared(Who) & not (here(Other) & partner(Other) & .my_name(Me) & Other < Me).

stalest_exit(Best) :-
    room(Here) & ways(Here, Ways)
    & .findall(rated(Tick + 3 * math.random, Room),
               .member(way(Room, _, 1), Ways) & not corpse_in(Room)
               & (visited(Room, Tick, _) | not visited(Room, _, _) & Tick = -9),
               Exits)
    & .min(Exits, rated(_, Best)).

@finish_them
+!finish_them <- !strike; !finish_them.

// Once it has answered an invitation it may pick a victim at once, who may be gone by its turn.
@pick_again[says("{Who} had left since it picked its victim")]
-here(Who) : kill_in(0) & rule(escort) & .intend(strike) <- .succeed_goal(strike).

@carry_on_prowling[says("a meeting or an invitation had cut its errand short")]
+turn : role(impostor) & rule(testimony) <- !blend_in.

@note_heading[says("it saw {Who} go to {Room} at tick {Tick}")]
+moved(Who, _, Room, Tick) : role(impostor) & rule(testimony) <- +heading(Who, Room, Tick).

@note_corpse[says("it would keep away from the body in {Room}")]
+body(_) : role(impostor) & rule(testimony) & room(Room) <- +corpse_in(Room).

@forget_ship
+!forget_ship <- .abolish(heading(_, _, _)); .abolish(visited(_, _, _)); .abolish(corpse_in(_)).

@leave_room
+!leave_for(Room) <-
    ?room(Here); ?tick(Now); -visited(Here, _, _);
    if (crew_here(_)) { +visited(Here, Now, occupied) } else { +visited(Here, Now, empty) };
    go(Room).

@lie_in_wait[says("it had {Who} to itself, and would soon be ready")]
+!stalk : rule(testimony) & not skill(1) & marked_prey(Who) <- fake.

@dawdle[says("it was in no hurry")]
+!stalk : skill(1) & roll(15) <- fake.

@trail_straggler
+!stalk : rule(testimony) & not skill(1) & straggler(_, Room) & not corpse_in(Room) <- !leave_for(Room).

@hunt_on[says("it was looking for a crewmate alone")]
+!stalk : rule(testimony) & stalest_exit(Room) <- !leave_for(Room).

@double_back
+!get_away
    : not skill(1) & not sabotaged(lights, _) & way_back(Room) & exit(Room) & not corpse_in(Room) <- !leave_for(Room).

@leave_on_foot[says("a vent would leave a gap in its route")]
+!get_away : rule(testimony) & (skill(3) | skill(2) & not sabotaged(lights, _)) & stalest_exit(Room)
    <- !leave_for(Room).

@settle_in[says("it had {Who} to itself: an alibi for now, and a victim for later")]
+!blend_in : rule(testimony) & (marked_prey(Who) | skill(1) & crew_here(Who)) <- fake.

@seek_company[says("it was looking for a crewmate alone")]
+!blend_in : rule(testimony) & stalest_exit(Room) <- !leave_for(Room).

@lie_low_here[says("every door led to a body")]
+!stroll : corpse_in(_) <- fake.
