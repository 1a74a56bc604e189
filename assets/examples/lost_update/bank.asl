balance(0).

@store[atomic]
+!store(New)[source(Clerk)] <- -+balance(New); +paid(Clerk).

@deposit[atomic]
+!deposit(Amount)[source(Clerk)] : balance(Old) <- -+balance(Old + Amount); +paid(Clerk).
