!start. !idle.
+!idle <- .wait(300); .print("never").
+!start <- .wait(50); .drop_all_intentions; .print("still here"); .drop_all_desires; .wait(500); .print("and here"); .stopMAS.
