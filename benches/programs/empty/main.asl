!go.
+!go <- .stopMAS.
