// Buys when grain is cheap, and sells when it is dear.

cheap(17).
dear(24).

+day(_) <- !trade.

@buy[says("{Price} was cheap")]
+!trade : price(Price) & cheap(Limit) & Price <= Limit & coins(Coins) & Coins >= Price <- buy; !trade.

@sell[says("{Price} was dear")]
+!trade : price(Price) & dear(Limit) & Price >= Limit & grain(Sacks) & Sacks > 0 <- sell; !trade.

+!trade.

// Another trader moved the price in the same instant.
-!trade[error(action_failed)].
