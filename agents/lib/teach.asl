// What every teacher can do. In a game it believes learner(Name) of each player that learns;
// anywhere else it teaches everyone.

pupil(Name) :- learner(Name).
pupil(Name) :- not learner(_) & .all_names(Names) & .member(Name, Names) & not .my_name(Name).

@teach[says("it had lessons to give")]
+!teach(Lessons)
    <-  for (.member(s(S, A, Value), Lessons) & pupil(Name)) {
            .send(Name, tell, ext_st_act(S, A, Value))
        }.

// A ban is forbidden(S, A), or a rule for it in braces.
@forbid[says("it had actions to forbid")]
+!forbid(Bans) <- for (.member(Ban, Bans) & pupil(Name)) { .send(Name, tell, Ban) }.
