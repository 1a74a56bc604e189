// A goal whose failure is handled goes on to be achieved.
!start.
+!start <- !bake; .wait(200); .stopMAS.
+!bake <- .fail.
-!bake <- .wait(100); .print("bought one").
@[atomic] ^!bake[state(S)] <- .print(S).
