{ include("lib/contract_net.asl") }

!move_house.

+!move_house
    <-  !contract(carry(piano), [rusty, steady, deluxe, asleep], within(100, 1000), Firm);
        .print(Firm, " has moved the piano").
