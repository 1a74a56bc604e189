!build.

+!build : boards(Boards) & tools(First, Second)
    <-  for (.range(Board, 1, Boards)) { +measured(Board) };
        take(First);
        take(Second);
        ?(holding(hammer) & holding(nails));
        put_back(Second);
        put_back(First).
