// What sub-plans and a goal condition stand for.
!go.
+!go <- !g(1); .print(after).
+!g(X) <- .sub_plans([{ +!h <- .print(X); +ok }]); .goal_condition(ok); !h; .print(never).
