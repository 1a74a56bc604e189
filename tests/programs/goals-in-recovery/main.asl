!main.

+!dial <- .fail.
-!dial <- .print(busy); .wait(200); !dial.
+!call <- !dial; .print(talking).

+!main
   <- !!call; .wait(100);
      .findall(Goal, .intend(Goal) & dial = Goal, Goals); .print(Goals);
      .suspend(dial); .wait(300); .print(resuming); .resume(dial); .wait(100);
      .succeed_goal(dial); .wait(300);
      !!call; .wait(100);
      .drop_desire(dial); .wait(300);
      .print(over);
      .stopMAS.
