+jag_sleeping <- .print(dozes).
+jag_awaking <- .print(starts).
+knock <- .print(opens); .print(closes).
