!main.

+!boil(Pot, Time) <- .wait(Time); .print(Pot).
+!cook <- !boil(rice, 100) |&| (!boil(peas, 200) ||| !boil(beans, 900)); .print(dinner).

+!main
   <- !!cook; .wait(50);
      .suspend(cook); .wait(100); .print(back); .resume(cook); .wait(200);
      .stopMAS.
