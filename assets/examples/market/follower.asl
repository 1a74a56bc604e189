// Buys a sack when the price has risen since yesterday, and sells one when it has fallen.

+day(_) : price(Price) <- !trade(Price); -+yesterday(Price).

@buy[says("the price had risen from {Before} to {Price}")]
+!trade(Price) : yesterday(Before) & Price > Before <- buy.

@sell[says("the price had fallen from {Before} to {Price}")]
+!trade(Price) : yesterday(Before) & Price < Before <- sell.

+!trade(_).

// It does not count its coins or its sacks, and leaves that to the stall.
-!trade(_)[error(action_failed), error_msg(Reason)] <- .print("no trade today: ", Reason).
