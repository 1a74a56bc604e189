+!bow[source(Who)] <- .print("bows to ", Who).
