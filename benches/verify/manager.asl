{ include("lib/contract_net.asl") }

!contract(carry(piano), [rusty, firm1, firm2, firm3, firm4], within(100, 1000), _).
