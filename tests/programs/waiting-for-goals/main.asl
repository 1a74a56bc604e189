!main.

+!bake <- !knead; .wait(200); .print(baked).
+!knead <- .wait(100).
+!cool(0) <- .print(cold).
+!cool(N) <- .wait(20); !cool(N - 1).

+!main
   <- !!bake; .wait(20);
      .wait(not .intend(knead)); .print(kneaded);
      .wait(not .desire(bake)); .print(finished);
      !!cool(3); .wait(10);
      .wait(not .intend(cool(_))); .print(served);
      Oven = hot;
      .at("now +50 ms", {+oven(cold, 20)});
      .at("now +150 ms", {+oven(hot, 220)});
      .wait("+oven(Oven, Degrees)"); .print(Degrees);
      .stopMAS.
