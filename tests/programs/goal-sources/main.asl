// A test goal has a source like any other goal, and so has the code of a goal with no plan.
!start.

+!start <- ?price(P); .print(P); !pay(P).
+?price(3)[source(Who)] <- .print("asked by ", Who).

-!start[code(Step)] <- .print(Step).
