// An agent can look at its intentions. A suspended goal is desired, but not intended.
!go.
+!go <- !!nap; !!pause; .wait(10); !look.
+!nap <- .wait(1000).
+!pause <- .suspend.
+!look <- .intention(Id, State, Stack, current);
          for (.member(im(_, { +!Goal[_] }, _, _), Stack)) { .print(State, " ", Goal) }
          .current_intention(intention(Id, [_, _]));
          .findall(S, .intention(_, S), States); .print(States);
          .findall(G, .intend(G[_], _), Intended); .print(Intended);
          .desire(pause, _); .suspended(pause, Why); .print(Why);
          .stopMAS.
