// What an honest crewmate says at a meeting: the most telling thing that it has not said yet.

{ include("deduce.asl") }

{ says(under_fire(Who), "{Who} had been accused") }

under_fire(Who) :- heard(_, accuse(Who)) | denounces(_, Who).
under_fire(Who) :- placed(Who, Room, Tick, _) & at_the_time(Room, Tick).

@tell_of_kill[says("it saw {Killer} kill {Victim} in {Room} at tick {Tick}")]
+speak(_, _) : saw_kill(Killer, Victim, Room, Tick) & aboard(Killer) & fresh(saw_kill(Killer, _))
    <- say(saw_kill(Killer, Victim)).

@tell_of_vent[says("it saw {Who} use the vent in {Room} at tick {Tick}")]
+speak(_, _) : saw_vent(Who, Room, Tick) & aboard(Who) & fresh(saw_vent(Who, _))
    <- say(saw_vent(Who, Room)).

@answer[says("{Asker} asked where it was at tick {Tick}")]
+speak(_, _) : .my_name(Me) & heard(Asker, ask(Me, Tick)) & fresh(was_in(_, Tick)) & was_in(Room, Tick)
    <- say(was_in(Room, Tick)).

@expose_alibi[says("{Who} claimed to have been in {Claimed} at tick {Tick}, but it saw {Who} in {Room} at tick {When}")]
+speak(_, _)
    : heard(Who, was_in(Claimed, Tick)) & fresh(saw(Who, _, _))
    & seen(Who, Room, When) & out_of_reach(Claimed, Tick, Room, When)
    <- say(saw(Who, Room, When)).

@put_at_scene[says("it saw {Who} in {Room} at tick {Tick}, about the time of the death there")]
+speak(_, _)
    : death(_, Room, _, _) & aboard(Who) & not trusted(Who) & fresh(saw(Who, _, _))
    & seen(Who, Room, Tick) & at_the_time(Room, Tick)
    <- say(saw(Who, Room, Tick)).

@tell_when_alive[says("it saw {Victim} alive at tick {Tick}, and nobody had told of a later sighting")]
+speak(_, _)
    : death(Victim, _, From, _) & last_seen(Victim, Room, Tick) & Tick >= From & last_meeting(Start) & Tick > Start + 3
    & not (heard(_, saw(Victim, _, Later)) & Later >= Tick)
    <- say(saw(Victim, Room, Tick)).

@accuse
+speak(Round, _) : Round > 1 & fresh(accuse(_)) & prime_suspect(Who, Total) & Total >= 35
    <- say(accuse(Who)).

@clear_the_innocent[says("{Who} had been accused, and it trusted {Who}")]
+speak(_, _) : trusted(Who) & aboard(Who) & under_fire(Who) & fresh(vouch(Who)) <- say(vouch(Who)).

@give_alibi[says("{Who} had been accused, but it saw {Who} too far from the scene")]
+speak(_, _)
    : death(_, _, _, _) & aboard(Who) & fresh(vouch(Who)) & under_fire(Who)
    & not distrusted(Who) & not opportunity(Who)
    <- say(vouch(Who)).

@put_nearby[says("it saw {Who} next door to the scene, shortly before the body was found")]
+speak(_, _)
    : death(_, _, _, _) & aboard(Who) & not trusted(Who) & not finder(Who) & fresh(saw(Who, _, _))
    & seen(Who, Room, Tick) & next_door(Room, Tick)
    <- say(saw(Who, Room, Tick)).

@vouch_for_proven
+speak(_, _) : saw_task(Who, _, _) & aboard(Who) & fresh(vouch(Who)) <- say(vouch(Who)).

@question[says("it suspected {Who} most, and had heard no alibi")]
+speak(Round, Last)
    : Round < Last & death(_, _, From, To) & fresh(ask(_, _)) & prime_suspect(Who, Total) & Total > 0
    & not heard(_, ask(Who, _)) & not heard(Who, was_in(_, _))
    <- say(ask(Who, (From + To + 1) div 2)).

@account_for_itself[says("the others might wonder where it had been at tick {Tick}")]
+speak(_, _)
    : death(_, _, From, To) & fresh(was_in(_, _)) & Tick = (From + To + 1) div 2 & was_in(Room, Tick)
    <- say(was_in(Room, Tick)).

@keep_silent[says("it had nothing to add")]
+speak(_, _) <- wait.
