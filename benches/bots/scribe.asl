// A detective that prints each line that it hears, for habits.py.

writes_down(Entry) :- .print(Entry).

// These never apply, so the detective's own plans still run.
+reported(Finder, _, _, _) : round(_, _) & writes_down(called(Finder)) & false.
+line(_, Speaker, Statement) : writes_down(said(Speaker, Statement)) & false.
+pressed(_, _) : round(_, _) & writes_down(called(nobody)) & false.

{ include("../../agents/detective.asl") }
