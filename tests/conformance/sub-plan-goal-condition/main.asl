// A goal condition ends its plan early, or keeps it going. Meanwhile its sub-plans hear of beliefs.
!start. !callers.
+!start <- !count; !open(shop); .print("closed"); !serve; .print("served"); .wait(600); .stopMAS.
+!count <: counted <- .print(1); +counted; .print(2).
+!open(Place) <: late <- .print("open"). { +bell(Who) <- .print(Who, " enters the ", Place). }
+!serve <: false <- .print("serving"). { +paid <- .done. }
+!callers <- .wait(300); ++bell(ann); .wait(300); ++late; .wait(300); ++paid; .wait(100); ++bell(bo).
