// The contract net (Smith 1980): call for bids on a task, and award it to the cheapest bidder.
//
// A manager posts !contract(Task, Bidders, within(ToBid, ToWork), Winner), with times in
// milliseconds. It ends when Winner has done the task, and fails if nobody does. A bidder that is
// silent loses its chance; a winner that fails, dies or runs out of time gives way to the next.
//
// A bidder has a rule cost(Task, Cost), without which it refuses, and a plan for !Task.

contracts_opened(0).

// ---- The manager

all_replied(Id, Bidders) :- not (.member(Bidder, Bidders) & not replied(Id, Bidder, _)).

is_settled(Id, Task, Winner)
    :- done(Task)[source(Winner), conversation(Id)] | gave_up(Id, Winner).

@call_for_bids[says("it wanted someone to do {Task}")]
+!contract(Task, Bidders, within(ToBid, ToWork), Winner)
    <-  !open_contract(Id);
        for (.member(Bidder, Bidders)) { !reply(Bidder, cfp, Task, Id) };
        .wait(all_replied(Id, Bidders), ToBid, _);
        -open_to_bids(Id);
        .setof(offer(Cost, Bidder), replied(Id, Bidder, bid(Cost)), Offers);
        .abolish(replied(Id, _, _));
        !award(Id, Task, Offers, ToWork, Winner).

@open_contract[atomic, says("each contract needs a name of its own")]
+!open_contract(contract(Me, N)) : .my_name(Me) & contracts_opened(N)
    <-  -+contracts_opened(N + 1);
        +open_to_bids(contract(Me, N)).

@note_bid[says("{Bidder} bid {Cost}")]
+propose(bid(Cost))[source(Bidder), conversation(Id)] : open_to_bids(Id)
    <-  +replied(Id, Bidder, bid(Cost)).

@late_bid[says("{Bidder} bid after the deadline")]
+propose(bid(Cost))[source(Bidder), conversation(Id)]
    <-  !reply(Bidder, reject_proposal, bid(Cost), Id).

@note_refusal[says("{Bidder} would not bid")]
+refuse(_)[source(Bidder), conversation(Id)] : open_to_bids(Id) <- +replied(Id, Bidder, refusal).

@note_failure[says("{Winner} could not do what it had won")]
+failure(_)[source(Winner), conversation(Id)] : awarded(Id, Winner) <- +gave_up(Id, Winner).

@award[says("{Best} made the cheapest bid left, {Cost}")]
+!award(Id, Task, [offer(Cost, Best) | Others], ToWork, Winner)
    <-  +awarded(Id, Best);
        !reply(Best, accept_proposal, Task, Id);
        .wait(is_settled(Id, Task, Best), ToWork, _);
        -awarded(Id, Best);
        !close_or_pass_on(Id, Task, offer(Cost, Best), Others, ToWork, Winner).

@no_bids_left[says("nobody was left to do {Task}")]
+!award(_, Task, [], _, _) <- .fail(error(no_contractor), task(Task)).

@close_contract[says("{Winner} had done {Task}")]
+!close_or_pass_on(Id, Task, offer(_, Winner), Others, _, Winner)
    :   done(Task)[source(Winner), conversation(Id)]
    <-  -done(Task)[source(Winner), conversation(Id)];
        for (.member(offer(Cost, Loser), Others)) { !reply(Loser, reject_proposal, bid(Cost), Id) }.

@pass_on[says("{Best} had not done {Task} in time")]
+!close_or_pass_on(Id, Task, offer(Cost, Best), Others, ToWork, Winner)
    <-  -gave_up(Id, Best);
        !reply(Best, reject_proposal, bid(Cost), Id);
        !award(Id, Task, Others, ToWork, Winner).

// ---- The bidder

@bid[says("{Manager} called for bids on {Task}, which would cost it {Cost}")]
+cfp(Task)[source(Manager), conversation(Id)] : cost(Task, Cost)
    <-  !reply(Manager, propose, bid(Cost), Id).

@decline[says("{Manager} called for bids on {Task}, which it cannot do")]
+cfp(Task)[source(Manager), conversation(Id)] <- !reply(Manager, refuse, Task, Id).

@work[says("{Manager} awarded it {Task}")]
+accept_proposal(Task)[source(Manager), conversation(Id)] <- !deliver(Task, Manager, Id).

@stand_down[says("{Manager} no longer wanted its work")]
+reject_proposal(_)[source(Manager), conversation(Id)] <- .drop_desire(deliver(_, Manager, Id)).

{ include("conversation.asl") }
