// The caller of an atomic plan keeps its turn, and a branch of a fork takes a turn to end.
!caller. !other.
+!caller <- !locked; .print(a1); .print(a2); .wait(100); (.print(left)) ||| (.print(right); .print(late));
            .print(joined); .stopMAS.
@[atomic] +!locked <- .print(c1); .print(c2).
+!other <- .print(b1); .print(b2); .print(b3); .print(b4).
