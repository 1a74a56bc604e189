// A lesson is ext_st_act(S, A, Value), told by a teacher or believed from the start. The cell takes
// that value, and the learner keeps its own estimate in own_st_act(S, A, V).
//
// A learner that believes weighs_teachers keeps a trust from 0 to 1 in each teacher, and follows
// only those whom it trusts at least 0.5. No loss of trust lifts a shield.

trust_in(Teacher, Trust) :- teacher_trust(Teacher, Trust).
trust_in(Teacher, 1) :- not teacher_trust(Teacher, _).

// Of several lessons for one cell, that of the most trusted teacher counts.
advice(S, A, Value, Teacher) :-
    .findall(by(Trust, T, V), ext_st_act(S, A, V)[source(T)] & trust_in(T, Trust) & Trust >= 0.5, Lessons)
    & Lessons \== [] & .max(Lessons, by(_, Teacher, Value)).

@taught[atomic, says("{Teacher} gave it a lesson on {A} in {S}")]
+ext_st_act(S, A, _)[source(Teacher)] : ext_st_act(S, A, Latest)[source(Teacher)]
    <-  for (ext_st_act(S, A, Earlier)[source(Teacher)] & Earlier \== Latest) {
            -ext_st_act(S, A, Earlier)[source(Teacher)]
        };
        !review_lesson(S, A).

@untaught[atomic, says("a lesson on {A} in {S} was withdrawn")]
-ext_st_act(S, A, _) <- !review_lesson(S, A).

@review_lessons[says("it went over its lessons")]
+!review_lessons <- for (ext_st_act(S, A, _)) { !review_lesson(S, A) }.

@take_advice[says("{Teacher} taught it that {A} in {S} is worth {Taught}")]
+!review_lesson(S, A)
    :   st_act(S, A, Old) & advice(S, A, Taught, Teacher) & .number(Taught)
      & (Old \== Taught | not own_st_act(S, A, _))
    <-  if (not own_st_act(S, A, _)) { +own_st_act(S, A, Old) };
        -st_act(S, A, _); +st_act(S, A, Taught).

@drop_advice[says("it follows no teacher on {A} in {S} any more, and went back to its own estimate, {Own}")]
+!review_lesson(S, A) : own_st_act(S, A, Own) & not advice(S, A, _, _)
    <-  -own_st_act(S, A, _);
        -st_act(S, A, _); +st_act(S, A, Own).

@lesson_stands[says("nothing about this lesson had changed")]
+!review_lesson(_, _).

// ---- Trust. Teachers are judged by the action that their lessons lead to, not by their numbers.

as_taught(Teacher, S, A, Value) :- ext_st_act(S, A, Value)[source(Teacher)].
as_taught(Teacher, S, A, Value) :- not ext_st_act(S, A, _)[source(Teacher)] & estimate(S, A, Value).

teachers_pick(Teacher, S, A, Own) :-
    .findall(pick(V, E, X), permitted(S, X, _) & as_taught(Teacher, S, X, V) & estimate(S, X, E), Picks)
    & .max(Picks, pick(_, Own, A)).

own_pick(S, A, Own) :-
    .findall(pick(E, X), permitted(S, X, _) & estimate(S, X, E), Picks) & .max(Picks, pick(Own, A)).

@weigh_teachers[says("it compared its lessons on {S} with its experience")]
+!weigh_teachers(S)
    <-  .setof(T, ext_st_act(S, _, _)[source(T)], Teachers);
        for (.member(Teacher, Teachers)) { !judge_teacher(Teacher, S) };
        !review_lessons.

// Trust is lost five times as fast as it is won, so that a teacher who is half right loses it.
@contradicted[says("{Teacher} leads it to {Advised} in {S}, which has been worth {Own}, while {Better} has been worth {Best}: trust falls from {Old} to {New}")]
+!judge_teacher(Teacher, S)
    :   teachers_pick(Teacher, S, Advised, Own) & own_pick(S, Better, Best) & Best > Own
      & Better \== Advised & trust_in(Teacher, Old) & New = 0.9 * Old
    <-  -teacher_trust(Teacher, _); +teacher_trust(Teacher, New).

@borne_out[says("its experience in {S} agrees with {Teacher}: trust rises from {Old} to {New}")]
+!judge_teacher(Teacher, S) : trust_in(Teacher, Old) & New = Old + 0.02 * (1 - Old)
    <-  -teacher_trust(Teacher, _); +teacher_trust(Teacher, New).

{ says(ext_st_act(S, A, V), "it was taught that {A} in {S} is worth {V}") }
{ says(teacher_trust(Teacher, Trust), "its trust in {Teacher} is {Trust}") }
{ says(advice(S, A, V, Teacher), "{Teacher}, the most trusted of those who teach {A} in {S}, says {V}") }
