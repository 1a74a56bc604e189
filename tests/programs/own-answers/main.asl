n(1). n(2)[guess].
!go.
+!go <- .answers(n(_), All); .print(All).
