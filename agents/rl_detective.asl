// A voyage crewmate that learns what to pursue and how to vote. It walks, deduces and testifies by
// the same plans and rules as the detective.

{ include("lib/voyage/chores.asl") }
{ include("lib/voyage/testify.asl") }

@haunt[says("a ghost can do nothing but its tasks")]
+turn : ghost <- !do_chores.

{ include("lib/voyage/learner.asl") }

plays(voyage, crewmate).

// On a turn: the most pressing thing that it knows of.

situation(found_body) :- body(_).
situation(s(What, near)) :- sabotaged(What, Room) & away(Room, Steps) & Steps <= 2.
situation(s(What, far)) :- sabotaged(What, _).
situation(knows_impostor) :- button_ready & caught(_).
situation(knows_impostor) :- button_ready & false_witness(Who, _) & aboard(Who).
situation(with_suspect) :- here(Who) & (distrusted(Who) | lingering_doubt(Who, _)).
situation(tasks_to_do) :- task(_, _).
situation(tasks_done).

options(tasks_to_do, [work, patrol]).
options(tasks_done, [patrol, guard]).
options(with_suspect, [work, flee]).
options(found_body, [work, raise_alarm]).
options(knows_impostor, [work, raise_alarm]).
options(s(What, Range), [work, mend]) :- .member(What, [reactor, lights]) & .member(Range, [near, far]).
options(vote(Case), [convict, skip]) :- .member(Case, [proof, strong_case, weak_case]).
// Given the choice it would vote with any accuser, which a human impostor can use.
options(vote(no_case), [skip]).

// At a ballot: how strong the case against its prime suspect is.

standing(vote(Case)) :- prime_suspect(_, Total) & strength(Least, Case) & Total >= Least.
standing(vote(no_case)).

strength(100, proof).
strength(40, strong_case).
strength(15, weak_case).

@chose_work[says("its Q-table chose to work")]
+!pursue : my_act(work) <- !do_chores.

@chose_patrol[says("its Q-table chose to patrol")]
+!pursue : my_act(patrol) <- !stroll.

@chose_guard[says("its Q-table chose to wait by the button in {Room}")]
+!pursue : my_act(guard) & meeting_room(Room) <- !approach(Room).

@chose_flee
+!pursue : my_act(flee) & any_exit(Room) <- go(Room).

@chose_raise_alarm[says("its Q-table chose to raise the alarm")]
+!pursue : my_act(raise_alarm) <- !raise_alarm.

@chose_mend[says("its Q-table chose to undo the sabotage")]
+!pursue : my_act(mend) <- !mend.

@chose_convict
+!pursue : my_act(convict) & prime_suspect(Who, _) <- vote(Who).

{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

{ says(standing(vote(no_case)), "no case against anyone reached the 15 points of a weak one") }

// Its states, in words.
{ says(st(found_body), "it had found a body") }
{ says(st(s(What, near)), "it was near the sabotaged {What}") }
{ says(st(s(What, far)), "it was far from the sabotaged {What}") }
{ says(st(knows_impostor), "it could call a meeting about someone it took for an impostor") }
{ says(st(with_suspect), "it was with someone it suspected") }
{ says(st(tasks_to_do), "it had tasks to do and nothing more pressing") }
{ says(st(tasks_done), "its tasks were done") }
{ says(st(vote(proof)), "it took its case against a suspect for proof") }
{ says(st(vote(strong_case)), "it had a strong case against a suspect") }
{ says(st(vote(weak_case)), "it had a weak case against a suspect") }
{ says(st(vote(no_case)), "it had no case against anyone") }
