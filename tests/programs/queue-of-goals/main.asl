!main.

+!serve(Guest) : not .intend(serve(_)) <- .print(Guest); .wait(50); !!next.
+!serve(Guest) <- .suspend; !!serve(Guest).
+!next <- .resume(serve(_)).

+!greet(_) : .count(.desire(greet(_)), N) <- .print(N, " to greet"); .wait(50).

+!main
   <- !!serve(ann); !!serve(bob); !!serve(cy); .wait(400);
      !!greet(ann); .wait(10); !greet(bob);
      .stopMAS.
