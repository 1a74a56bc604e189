// Cloning, subscribing to the directory, and being warned of the end.
motto(onwards).
!go.
+!go <- .df_subscribe(cooking); .clone(twin); .send(twin, achieve, cook); .wait(100);
        .create_agent(Extra); .create_agent(twin); .all_names(Names); .print(Extra, " ", Names);
        .kill_agent(twin, 500); .wait(600); .df_search(cooking, Cooks); .print(Cooks);
        .stopMAS(200); .wait(300); .print(never).
+!cook : motto(M) <- .print(M); .df_register(cooking).
+provider(Who, What)[source(df)] <- .print(Who, " offers ", What).
+jag_shutting_down(Ms) <- .print("ending in ", Ms).
