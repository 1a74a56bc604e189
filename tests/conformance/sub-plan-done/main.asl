// .done ends only a sub-plan that its own plan set off. Under an event from outside, it ends the plan around.
!go. !ring.
+!go <- !own; !serve; .print("served"); .stopMAS.
+!own <- +key; -key; .print("after"). {
    +key <- .print("added"); .done; .print("never").
    -key <- .print("removed"); .done; .print("never").
}
+!serve <: false <- .print("serving"). { +paid <- !close; .print("never"). }
+!close <- .print("closing"); .done; .print("never").
+!ring <- .wait(500); ++paid.
