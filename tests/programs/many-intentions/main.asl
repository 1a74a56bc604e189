// Enough intentions for their goals and waits to be indexed.
!go.
+!go <- for (.range(I, 1, 100)) { !!job(x, n(I)); !!hear(I); !!watch(I) }; !!job(y, _); .wait(100);
        for (.range(I, 3, 99)) { .drop_intention(job(x, n(I))) };
        !!job(x, n(50)); .wait(100); .succeed_goal(job(_, n(2)));
        .findall(N, .intend(job(x, n(N))), Left); .print(Left);
        +ping(7); +set(8); .wait(10); .asserta({ set(9) :- late }); .wait(10); +late.
+!job(_, _) <- .wait(never).
+!hear(I) <- .wait({ +ping(I) }); .print(heard, I).
+!watch(I) <- .wait(set(I)); .print(saw, I).
