// Each annotation of a pattern needs one of its own.
seen(fox)[source(ann), source(bob), source(cy)].
seen(owl)[source(ann)].
!start.

+!start
   <- for (seen(What)[source(A), source(B)]) { .print(What, ": ", A, " and ", B) };
      if (not seen(owl)[source(ann), source(_)]) { .print("only ann saw the owl") };
      tag[red, Other] = tag[red, small];
      .print(Other);
      !check(self).

+!check(Who)[source(Who), source(self)] <- .print("equal annotations count once").
