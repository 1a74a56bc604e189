// An event wakes those that ask for some of its annotations, and a goal condition hears of a rule that is added later.
!await(1). !await(2). !any. !both. !watch. !go.
+!await(I) <- .wait({ +b[id(I)] }); .print("id ", I).
+!any <- .wait({ +b[id(I)] }); .wait(100); .print("any").
+!both <- .wait({ +b[id(3), urgent] }); .print("both").
+!watch <- !hold; .print("released").
+!hold <: free <- .print("holding").
+!go <- .wait(300); ++b[id(2)]; .wait(300); ++b[id(3), late, urgent]; .wait(300); ++b[id(1)]; .wait(300);
        .asserta({ free :- key }); .wait(300); .print("turning"); ++key; .wait(300); .stopMAS.
