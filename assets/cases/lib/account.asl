// At the meeting, whoever found the body gives the time of death. From the second round on, everyone
// says where they were around then, and with whom: one stay a line.

{ says(was(Tick, Room, _), "it really was in {Room} at tick {Tick}") }
{ says(cover(Tick, Room, _), "its story had it in {Room} at tick {Tick}") }
{ says(death(From, To), "the death was put between ticks {From} and {To}") }

death(From, To) :- scene(Victim, _, _, _) & claim_death(1, _, Victim, From, To).

// Six ticks, which end before the body was found.
in_question(First, Last) :-
    death(_, To) & round(Start, End) & Last = math.max(To, math.min(To + 2, End - 3)) & First = math.max(Start, Last - 5).

was(Tick, Room, Others) :-
    note_only(Room, From, To, Everyone, _) & From <= Tick & Tick <= To & .my_name(Me) & .delete(Me, Everyone, Others).

account(Tick, Room, Others) :- cover(Tick, Room, Others).
account(Tick, Room, Others) :- not cover(Tick, _, _) & was(Tick, Room, Others).

lasts(Tick, Room, Others, End) :-
    in_question(_, Last) & Tick < Last & account(Tick + 1, Room, Others) & lasts(Tick + 1, Room, Others, End).
lasts(Tick, Room, Others, Tick) :- in_question(_, Last) & not (Tick < Last & account(Tick + 1, Room, Others)).

untold(Tick) :- told_until(Last) & in_question(_, End) & Last < End & Tick = Last + 1.
untold(First) :- not told_until(_) & in_question(First, _).

next_stay(Room, From, To, Others) :- untold(From) & account(From, Room, Others) & lasts(From, Room, Others, To).

@give_time_of_death[says("it had examined {Victim}")]
+speak(1, _) : not death(_, _) & scene(Victim, _, _, _) & note_death(Victim, _, _, Note) & Note = died(_, _, _) <- say(Note).

+speak(1, _) : role(impostor) & death(_, _) <- !help_partner.
+speak(2, _) : role(impostor) & death(_, _) <- !get_story_straight; !tell_next.
+speak(Round, _) : Round > 1 <- !tell_next.
+speak(_, _) <- wait.

@tell_story[says("{Reason}")]
+!tell_next : reason(Reason) & next_stay(Room, From, To, Others) & .range(Tick, From, To) & cover(Tick, _, _)
    <- -+told_until(To); say(company(Room, From, To, Others)).

@tell_truth[says("it was true")]
+!tell_next : next_stay(Room, From, To, Others) <- -+told_until(To); say(company(Room, From, To, Others)).

+!tell_next <- wait.

+adjourned(_) <- .abolish(told_until(_)); .abolish(cover(_, _, _)); .abolish(reason(_)).
