// A sub-plan for a belief goes on after its plan has run to its end, and can still call the other sub-plans.
!work. !ring.
+!work <- .wait(500); .print("worked"). {
    +bell(N) <- .print("bell ", N); .wait(900); !answer; .stopMAS.
    +!answer <- .print("answered").
}
+!ring <- .wait(200); ++bell(1); .wait(600); ++bell(2).
