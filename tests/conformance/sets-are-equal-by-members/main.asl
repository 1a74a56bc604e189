!go.

+!go
   <- .set.create(S); .set.create(T); .set.add(S, a); .set.add(T, a);
      if (S == T & S = T) { .print(equal) };
      .set.add(T, b);
      if (S \== T & not S = T) { .print(different) };
      .queue.create(P); .queue.create(Q);
      if (P \== Q) { .print(queues_differ) };
      .map.create(M); .map.create(N);
      if (M \== N) { .print(maps_differ) };
      .stopMAS.
