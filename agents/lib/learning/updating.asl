// The updates. Next is the value of what follows the action, and 0 at the end of an episode.

// While a teacher's value stands in a cell, experience moves the learner's own estimate beside it.
estimate(S, A, Value) :- own_st_act(S, A, Value).
estimate(S, A, Value) :- st_act(S, A, Value) & not own_st_act(S, A, _).

@share_surprise[says("{A} in {S} turned out {Error} better than expected: {Reward} + {Gamma} × {Next} − {Old}")]
+!update(S, A, Next)
    :   algorithm(sarsa_lambda) & estimate(S, A, Old) & earned(Reward) & disc_factor(Gamma)
      & Error = Reward + Gamma * Next - Old
    <-  -+earned(0);
        if (eligible(S, A, Left)) { -eligible(S, A, _); +eligible(S, A, Left + 1) }
        else { +eligible(S, A, 1) };
        for (eligible(Earlier, Did, Trace)) { !credit(Earlier, Did, Trace, Error) }.

@update[says("{Old} + {Alpha} × ({Reward} + {Gamma} × {Next} − {Old}) = {New}")]
+!update(S, A, Next)
    :   estimate(S, A, Old) & earned(Reward) & learn_rate(Alpha) & disc_factor(Gamma)
      & New = Old + Alpha * (Reward + Gamma * Next - Old)
    <-  -+earned(0);
        if (own_st_act(S, A, _)) { -own_st_act(S, A, _); +own_st_act(S, A, New) }
        else { -st_act(S, A, _); +st_act(S, A, New) }.

@nothing_to_update[says("it took no action")]
+!update(_, nothing, _) <- -+earned(0).

// Every recent choice takes a share of the surprise, by its eligibility trace, which then fades.
@credit[says("{Old} + {Alpha} × trace {Trace} × surprise {Error} = {New}")]
+!credit(S, A, Trace, Error)
    :   estimate(S, A, Old) & learn_rate(Alpha) & New = Old + Alpha * Trace * Error
      & disc_factor(Gamma) & trace_decay(Lambda) & Faded = Gamma * Lambda * Trace
    <-  if (own_st_act(S, A, _)) { -own_st_act(S, A, _); +own_st_act(S, A, New) }
        else { -st_act(S, A, _); +st_act(S, A, New) };
        if (Faded < Trace) {
            -eligible(S, A, _);
            if (Faded >= 0.001) { +eligible(S, A, Faded) }
        }.

@set_value[atomic, says("it was set to {New} by hand")]
+!set_value(S, A, New) : st_act(S, A, _) & .number(New)
    <-  -st_act(S, A, _); +st_act(S, A, New).

{ says(own_st_act(S, A, V), "by its own experience {A} in {S} is worth {V}") }
