// Adding and removing beliefs, rules, plans and whole files while running.
!go.
+!go <- .asserta(n(1)); .assertz(n(2)); .asserta(n(0)); .assertz({ n(X) :- X = 3 });
        .findall(N, n(N), All); .print(All);
        .signal({ +ping(1) }); .wait(10);
        .add_plan([{ +!hail <- .print(first) }, "+!hail <- .print(second)."]);
        .relevant_plans({ +!hail }, _, [Label|_]); .remove_plan(Label); !hail;
        +{ @mine +!hail <- .print(front) }; !hail;
        .remove_plan(mine, bob); !hail; .remove_plan(mine); !hail;
        .include("inc/counter.asl", left); .include("inc/counter.asl", Right);
        !left::up; !left::up; !Right::up; ?left::count(L); ?Right::count(R); .print(L, " ", R).
+ping(X) : not ping(X) <- .print("signalled ", X).
