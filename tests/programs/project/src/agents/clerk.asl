{ include("manners.asl") }
+!greet : title(T) & stock(N) <- .print(T, " has ", N); .broadcast(achieve, bow).
