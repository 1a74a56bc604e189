// The next belief of a for is matched with the annotations that it has when its turn comes.
task(1)[todo]. task(2). chore(1)[todo]. chore(2). note(1)[new]. note(2)[new]. note(3)[new].
job(1)[source(ann)]. job(2)[source(ann),source(bob)]. own(1). own(2). own(3).
pending(X) :- chore(X)[todo].
!go.
+!go <- for (task(X)[todo]) { .print("task ", X); +task(2)[todo] }
        for (pending(X)) { .print("chore ", X); +chore(2)[todo] }
        for (job(J)[source(S)]) { .print("job ", J, " ", S); -job(2)[source(bob)] }
        for (note(X)[new]) { .print("note ", X); .abolish(note(2)) }
        for (own(X)[source(S)]) { .print("own ", X, " ", S); -own(2) }
        .stopMAS.
