// bdg retries until the goal holds; ebdg fails once every plan has been tried.
tries(0).
!go.
+!go <- !lit; .print(lit); !open.
-!go <- .print("gave up").
{ begin bdg(lit) }
+!lit : tries(N) <- .print("match ", N); -+tries(N + 1); if (N == 2) { +lit }.
{ end }
{ begin ebdg(open) }
+!open <- .print(push).
+!open <- .print(pull).
{ end }
