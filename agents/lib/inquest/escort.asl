// Going about in pairs. Both sides ask and answer alike, so that an answer gives little away.

{ says(desire(keep_up(_), _), "it had agreed to come along") }
{ says(desire(find_company(_), _), "someone had died, and it did not want to go alone") }
{ says(wary_of(Who), "it was wary of {Who}") }

// An invitation is not a turn, so whatever else it wants must wait.
desire(hear_invitation, 10) :- invited(_).
desire(keep_up(Room), 4.5) :- following(_, Room).
desire(find_company(Who), 4) :-
    wants_company & not ghost & not followed_by(_) & not following(_, _) & not sabotaged(_, _) & companion(Who).

companion(Who) :- here(Who) & trusted(Who).
companion(Who) :- here(Who) & not wary_of(Who) & not partner(Who).

wary_of(Who) :- role(crewmate) & suspicion(Who, Points) & Points >= 25.

feels_like_company :- keen_on(company) & roll(70) | role(crewmate) & skill(3) & roll(50) | roll(8).

@want_company[says("it felt like company after the meeting")]
-round(_, _) : rule(escort) & not ghost & feels_like_company <- +wants_company.

@invite_companion[says("{Who} seemed safe to be with")]
+!find_company(Who) <- invite(Who); -wants_company.

@hear_invitation[says("somebody had asked it to come along")]
+!hear_invitation <- .wait(not invited(_)).

@turn_down_suspect
+invited(By) : wary_of(By) <- !answer_with(decline).

@turn_down_to_hunt[says("it would soon be ready to kill, and wanted no witness")]
+invited(_) : kill_in(Ticks) & Ticks <= 3 & roll(50) <- !answer_with(decline).

@turn_down_again[says("it had already gone along with someone since the meeting, and had work of its own")]
+invited(_) : done_once(escort) <- !answer_with(decline).

@turn_down_in_crisis[says("there was something more urgent")]
+invited(_) : sabotaged(_, _) | body(_) | keen_on(solitude) <- !answer_with(decline).

@come_along[says("no reason to refuse {By} won out")]
+invited(By) <- +done_once(escort); !answer_with(accept).

@give_answer
+!answer_with(Answer) <- Answer.

@follow_leader[says("its leader had gone to {Room}")]
+!keep_up(Room) : not room(Room) <- !approach(Room); !keep_up(Room).

@work_beside_leader[says("it had a task where its leader was")]
+!keep_up(Room) : task(_, Room) <- work; !keep_up(Room).

@stay_by_leader
+!keep_up(Room) <- wait; !keep_up(Room).
