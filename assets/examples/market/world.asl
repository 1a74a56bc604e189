// One stall buys and sells grain. Each trade moves its price, and so does each night's weather.
//
// Percepts: day(Day) and price(Price) for all; coins(Coins) and grain(Sacks), each trader's own.
// Actions: buy and sell, a sack at a time.

days(30).
usual_price(20).
price(20).

// ---- What each trader perceives

percept(_, day(Day)) :- day(Day).
percept(_, price(Price)) :- price(Price).
percept(Trader, coins(Coins)) :- purse(Trader, Coins, _).
percept(Trader, grain(Sacks)) :- purse(Trader, _, Sacks).

// ---- What their actions do

+!act(Trader, buy) : price(Price) & purse(Trader, Coins, Sacks) & Coins >= Price
    <-  !settle(Trader, Coins - Price, Sacks + 1);
        -+price(Price + 1).
+!act(_, buy) <- .fail("it has too few coins").

// The stall pays one coin less than it asks, so buying and selling back gains nothing.
+!act(Trader, sell) : price(Price) & purse(Trader, Coins, Sacks) & Sacks > 0
    <-  !settle(Trader, Coins + Price - 1, Sacks - 1);
        -+price(math.max(1, Price - 1)).
+!act(_, sell) <- .fail("it has no grain").

+!settle(Trader, Coins, Sacks) <- -purse(Trader, _, _); +purse(Trader, Coins, Sacks).

// ---- What happens by itself

+agent(Trader) <- +purse(Trader, 100, 3).

!open.

+!open : days(Last)
    <-  for (.range(Day, 1, Last)) { -+day(Day); .wait(1000); !weather };
        for (worth(Trader, Worth)) { .print(Trader, " ends with goods and coins worth ", Worth) }.

@weather[says("the weather changed the price overnight")]
+!weather : price(Price) & usual_price(Usual) & .random(Luck)
    <-  -+price(math.max(1, math.round(Price + (Usual - Price) / 4 + 12 * (Luck - 0.5)))).

worth(Trader, Worth) :- purse(Trader, Coins, Sacks) & usual_price(Price) & Worth = Coins + Sacks * Price.

// `motive lab` reads these.
measure(Trader, Worth) :- worth(Trader, Worth).
