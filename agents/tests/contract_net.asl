// lib/contract_net.asl, with mocks for bidders.

{ include("lib/assertions.asl") }
{ include("../lib/contract_net.asl") }

// Does is `inform` for a bidder that does the work, and `failure` for one that gives up.
+!bidder(Name, Cost, Does) <-
    !create_mock_agent(Name);
    .send(Name, tellHow, { +cfp(_)[source(Boss), conversation(Id)]
        <- .send(Boss, propose, bid(Cost)[conversation(Id)]) });
    .send(Name, tellHow, { +accept_proposal(Task)[source(Boss), conversation(Id)]
        <- .send(Boss, Does, done(Task)[conversation(Id)]) });
    !wait_idle(Name).

+!try(Bidders, Winner) <- !contract(dig, Bidders, within(100, 100), Winner).
-!try(_, nobody)[error(no_contractor)].

@[test]
+!the_cheapest_bidder_wins <-
    !bidder(ann, 5, inform); !bidder(bob, 3, inform);
    !try([ann, bob], Winner);
    !assert_equals(bob, Winner).

@[test]
+!a_winner_that_fails_gives_way <-
    !bidder(ann, 5, inform); !bidder(bob, 3, failure);
    !try([ann, bob], Winner);
    !assert_equals(ann, Winner).

@[test]
+!silence_wins_nothing <-
    !create_mock_agent(ann);
    !try([ann], Winner);
    !assert_equals(nobody, Winner);
    !assert_false(open_to_bids(_)).
