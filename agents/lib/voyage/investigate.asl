// What a detective wants, how urgently, and how it votes.
// A bot that includes this says when it is on_call(What) for a sabotage.

{ include("chores.asl") }
{ include("testify.asl") }
{ include("commit.asl") }

{ says(alone_with_suspect(Who), "it was alone with {Who}, whom it suspected") }
{ says(desire(finish_tasks, _), "nothing was more urgent than its tasks") }
{ says(last_chance, "by its count, one more mistake could lose the game") }

// `scheming` holds in a bot that plays either role, when it is dealt an impostor's.
desire(report_body, 9) :- body(_) & not ghost & not scheming.
desire(mended(reactor), 8) :- sabotaged(reactor, _) & on_call(reactor) & not scheming.
desire(denounce(Who), 7) :- button_ready & (caught(Who) | false_witness(Who, _) & aboard(Who)) & not scheming.
desire(escape(Who), 6) :- not ghost & alone_with_suspect(Who).
desire(mended(lights), 5) :- sabotaged(lights, _) & on_call(lights) & not scheming.
desire(finish_tasks, 2) :- task(_, _).
desire(patrol, 1) :- not task(_, _).

// Once it has set off to undo a sabotage, it sees that through.
commitment(mended(_), single_minded).
impossible(mended(What)) :- ghost | not sabotaged(What, _).

alone_with_suspect(Who) :-
    here(Who) & (distrusted(Who) | lingering_doubt(Who, Weight) & Weight >= 15)
    & not (here(Other) & Other \== Who).

last_chance :-
    impostors(All) & .count(expelled(_, impostor), Gone) & .count(aboard(_), Others)
    & Others <= 2 * (All - Gone) + 1.

enough_to_convict(50) :- last_chance.
enough_to_convict(70) :- not last_chance.

@report
+!report_body <- !raise_alarm; !report_body.

@see_to_sabotage
+!mended(What) <- !mend; !mended(What).

@call_meeting
+!denounce(Who) <- !raise_alarm; !denounce(Who).

@escape[says("it was alone with {Who}, whom it suspected")]
+!escape(Who) : any_exit(Room) <- go(Room); !escape(Who).

@next_task
+!finish_tasks <- !do_chores; !finish_tasks.

@look_round[says("its tasks were done, and there might be a body to find")]
+!patrol <- !stroll; !patrol.

// The ballot

@convict
+ballot : likeliest(Who, Percent) & enough_to_convict(Least) & Percent >= Least <- vote(Who).

@skip[says("the clues against anyone were too slight")]
+ballot <- vote(skip).
