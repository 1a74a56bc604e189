// A condition that stands as a step is tested, and a negative power of ten is exact.
!start.

+!start
   <- .member(N, [1, 5]) & N > 2;
      .print(10 ** -N);
      not N == 5;
      .print("not reached").

-!start <- .print("the condition failed").
