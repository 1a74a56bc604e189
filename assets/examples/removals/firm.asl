{ include("lib/contract_net.asl") }

cost(carry(_), Price) :- price(Price).

+!carry(_) : unreliable <- .print("the van breaks down"); .fail.
+!carry(Load) <- .print("carries the ", Load); .wait(300).
