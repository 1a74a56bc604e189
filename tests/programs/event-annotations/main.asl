// A removal's event has only the annotations that it named, and `.at` adds none.
lamp(1)[lit]. lamp(2)[lit]. lamp(3)[lit].
!start.

+!start
   <- -lamp(1);
      -lamp(2)[lit];
      .abolish(lamp(_));
      .at("now +1 s", { +!ring }).

-Lamp <- .print(Lamp).

+!ring[source(Who)] <- .print("rung by ", Who).
+!ring <- .print("rung by nobody").
