// Every way to print.
!go.
big(X) :- X > 9.
@shown +!shown(1) : big(10) <- .print(one).
+!go <- .println("a", 1, Free);
        .printf("%08.0f|%7.3f|%-4s|%4s|%e|%,.2f|%+.1f|%%|%2$.1f", 461012, 3.14159, a, 1, 1234.5, 1234567.891, 2.25);
        .printf("%d things%nnext line", 3);
        .log(info, "shown"); .log(fine, "hidden"); .verbose(2); .log(fine, "shown when verbose");
        N = 2; .puts("#{N} and #{N + 1}"); .puts("<#{N}>", Text);
        .print_unifier;
        .list_plans({ +!shown(_) }); .list_rules.
