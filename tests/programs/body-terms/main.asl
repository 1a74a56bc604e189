!main.

@chores +!chores <- .print(sweep); +swept; !rest.
+!rest <- .print(rest).

+!trace({}) <- .print(over).
+!trace({Step; Others}) <- .print("next: ", Step); Step; !trace(Others).
+!trace(Other) <- .print(Other, " is no body").

+!main
   <- .plan_label(Plan, chores);
      Plan =.. [_, _, _, Body];
      !trace(Body);
      !trace(sweep);
      {wash; dry} = {_; Tail};
      .print(Tail);
      Both = {Tail; fold};
      .print(Both);
      Both = {First; _};
      .print(First);
      if ({dry} = dry | {} = true | {} = {_}) { .print(wrong) };
      !left;
      .stopMAS.

+!left
   <- if (true) { for (.member(_, [1])) { !look; .print(b) }; .print(c) } else { .print(no) };
      .print(d).
+!look <- .print(a); .intention(_, _, [_, im(_, _, Left, _) | _], current); .print(Left).
