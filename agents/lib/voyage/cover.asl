// What an impostor says at a meeting: a safe alibi, a scapegoat, and a word for a partner if that
// costs little. The goal is !lie(Round). It needs hunt.asl, which lie.asl includes with it.

{ says(witnessed(Room, Tick), "a living crewmate saw it in {Room} at tick {Tick}") }
{ says(safe_claim(Room, Tick), "it knew of nobody alive who could say that it was not in {Room} at tick {Tick}") }
{ says(heat(Who, Heat), "by its count, the case against {Who} added up to {Heat}") }
{ says(scapegoat(Who, Heat), "it rated {Who} the crewmate most easily blamed, with {Heat} points of heat") }
{ says(doomed(Who), "too much had been said against {Who} to save it") }
{ says(not charge(Who, _, _), "nothing had been said against {Who}") }
{ pin(heat(Who, _), role(impostor) & (aboard(Who) | .my_name(Who))) }

// Whoever it saw could see it too.
witnessed(Room, Tick) :- crew(Who) & seen(Who, Room, Tick).

safe_claim(Room, Tick) :-
    not death(_, Room, _, _)
    & not (witnessed(Actual, When) & out_of_reach(Room, Tick, Actual, When))
    & not (heard(Who, was_in(Room, Tick)) & crew(Who) & not seen(Who, Room, Tick)).

// The truth if that is harmless, or else the nearest room to the truth that will pass.
alibi(Room, Tick) :- was_in(Actual, Tick) & distance(Actual, Room, _) & safe_claim(Room, Tick).

time_of_death(Tick) :- death(Victim, _, _, _) & killed(Victim, _, Tick).
time_of_death(Tick) :- death(Victim, _, From, To) & not killed(Victim, _, _) & Tick = (From + To + 1) div 2.

charge(Who, Speaker, 4) :- denounces(Speaker, Who).
charge(Who, Speaker, 2) :- death(_, Scene, _, _) & heard(Speaker, saw(Who, Scene, _)).
charge(Who, Speaker, 1) :- heard(Speaker, accuse(Who)).
charge(Who, Speaker, 1) :-
    death(_, Scene, _, _) & heard(Speaker, saw(Who, Room, _)) & distance(Scene, Room, 1).
charge(Who, Speaker, -2) :- heard(Speaker, vouch(Who)).

heat(Who, Heat) :- .findall(Weight, charge(Who, _, Weight), Weights) & Heat = math.sum([0 | Weights]).

scapegoat(Who, Heat) :-
    .findall(rated(Sum, Other), crew(Other) & not saw_task(Other, _, _) & heat(Other, Sum), [First | Rest])
    & .max([First | Rest], rated(Heat, Who)).

doomed(Who) :- heat(Who, Heat) & Heat >= 4 & not (scapegoat(_, Rival) & Rival >= Heat - 2).

@turn_the_tables[says("{Witness} claimed to have caught it in the act, so it was one word against another")]
+!lie(_) : .my_name(Me) & denounces(Witness, Me) & crew(Witness) & missing(Victim) & fresh(saw_kill(_, _))
    <- say(saw_kill(Witness, Victim)).

@answer_with_alibi[says("{Asker} asked where it was at tick {Tick}, and it knew of nobody alive who could say that it was not in {Room}")]
+!lie(_) : .my_name(Me) & heard(Asker, ask(Me, Tick)) & fresh(was_in(_, Tick)) & alibi(Room, Tick)
    <- say(was_in(Room, Tick)).

@disown_partner[says("too much had been said against {Partner}, and to defend it would break its own cover")]
+!lie(_) : partner(Partner) & aboard(Partner) & fresh(accuse(_)) & doomed(Partner)
    <- say(accuse(Partner)).

@defend_partner[says("it thought that {Partner} could still be saved, and little had been said against itself")]
+!lie(_)
    : partner(Partner) & aboard(Partner) & fresh(vouch(Partner)) & heat(Partner, Theirs) & Theirs >= 2
    & not denounces(_, Partner) & not doomed(Partner) & .my_name(Me) & heat(Me, Mine) & Mine < 2
    <- say(vouch(Partner)).

@point_at_passer_by[says("it really did see {Who} in {Scene} at tick {Tick}, which would look bad")]
+!lie(_)
    : death(_, Scene, From, _) & fresh(saw(_, _, _)) & crew(Who) & seen(Who, Scene, Tick) & Tick >= From
    <- say(saw(Who, Scene, Tick)).

@point_next_door[says("it really did see {Who} next door to the scene, and the truth could not be refuted")]
+!lie(_)
    : death(_, Scene, _, Found) & crew(Who) & not saw_task(Who, _, _) & fresh(saw(Who, _, _))
    & seen(Who, Room, Tick) & Tick >= Found - 5 & distance(Scene, Room, 1)
    <- say(saw(Who, Room, Tick)).

@frame[says("much had been said against {Who} already, and it saw nothing to show that {Who} was not in {Scene} at tick {Tick}")]
+!lie(_)
    : death(_, Scene, _, _) & fresh(saw(_, _, _)) & time_of_death(Tick) & scapegoat(Who, Heat) & Heat >= 3
    & not (seen(Who, Room, When) & out_of_reach(Scene, Tick, Room, When))
    <- say(saw(Who, Scene, Tick)).

@pile_on
+!lie(Round) : Round > 1 & fresh(accuse(_)) & scapegoat(Who, Heat) & Heat >= 2 <- say(accuse(Who)).

@volunteer_alibi[says("the innocent give alibis, and it knew of nobody alive who could say that it was not in {Room} at tick {Tick}")]
+!lie(_) : fresh(was_in(_, _)) & time_of_death(Tick) & alibi(Room, Tick) <- say(was_in(Room, Tick)).

@lie_low[says("anything more would draw attention")]
+!lie(_) <- wait.
