// The contract net (Smith 1980): call for bids on a task, and award it to the cheapest bidder.
//
// A manager posts !contract(Task, Bidders, within(ToBid, ToWork), Winner), with times in
// milliseconds. It ends when Winner has done the task, and fails if nobody does. A bidder that is
// silent loses its chance; a winner that fails, dies or runs out of time gives way to the next.
// However the goal ends, every bid is answered, and a winner still at work is sent a cancel.
//
// A bidder has a rule cost(Task, Cost), without which it refuses, and a plan for !Task.
// The manager may be among the bidders.

contracts_opened(0).

// ---- The manager

// Its own messages come from `self`.
is_sender(Sender, Bidder) :- Sender = Bidder | (Sender = self & .my_name(Bidder)).

all_replied(Id, Bidders)
    :- not (.member(Bidder, Bidders) & not (is_sender(Sender, Bidder) & replied(Id, Sender, _))).

is_settled(Id, Task, Winner)
    :- done(Task)[source(Winner), conversation(Id)] | gave_up(Id, Winner).

@contract[says("it wanted someone to do {Task}")]
+!contract(Task, Bidders, Times, Winner)
    <-  !open_contract(Id);
        !manage_contract(Id, Task, Bidders, Times, Sender);
        ?(.member(Winner, Bidders) & is_sender(Sender, Winner) | Winner = Sender).

@open_contract[atomic, says("each contract needs a name of its own")]
+!open_contract(contract(Me, N)) : .my_name(Me) & contracts_opened(N) <- -+contracts_opened(N + 1).

@call_for_bids[says("it wanted someone to do {Task}")]
+!manage_contract(Id, Task, Bidders, within(ToBid, ToWork), Winner)
    <-  +open_to_bids(Id);
        for (.member(Bidder, Bidders)) { !reply(Bidder, cfp, Task, Id) };
        .wait(all_replied(Id, Bidders), ToBid, _);
        -open_to_bids(Id);
        .setof(offer(Cost, Bidder), replied(Id, Bidder, bid(Cost)), Offers);
        !award(Id, Task, Offers, ToWork, Winner).

@note_bid[atomic, says("{Bidder} bid {Cost}")]
+propose(bid(Cost))[source(Bidder), conversation(Id)] : open_to_bids(Id)
    <-  +replied(Id, Bidder, bid(Cost)).

@late_bid[says("{Bidder} bid after the deadline")]
+propose(bid(Cost))[source(Bidder), conversation(Id)]
    <-  !reply(Bidder, reject_proposal, bid(Cost), Id).

@odd_proposal[says("{Bidder} proposed {What}, which is not a bid")]
+propose(What)[source(Bidder), conversation(Id)] : open_to_bids(Id)
    <-  +replied(Id, Bidder, refusal);
        !reply(Bidder, not_understood, propose(What), Id).

@note_refusal[says("{Bidder} would not bid")]
+refuse(_)[source(Bidder), conversation(Id)] : open_to_bids(Id) <- +replied(Id, Bidder, refusal).

@call_not_understood[says("{Bidder} did not understand the call")]
+not_understood(_)[source(Bidder), conversation(Id)] : open_to_bids(Id) <- +replied(Id, Bidder, refusal).

@award_not_understood[says("{Winner} did not understand its award")]
+not_understood(_)[source(Winner), conversation(Id)] : awarded(Id, Winner) <- +gave_up(Id, Winner).

@note_failure[says("{Winner} could not do what it had won")]
+failure(_)[source(Winner), conversation(Id)] : awarded(Id, Winner) <- +gave_up(Id, Winner).

@award[says("{Best} made the cheapest bid left, {Cost}")]
+!award(Id, Task, [offer(Cost, Best) | Others], ToWork, Winner)
    <-  !accept_bid(Id, Task, Best, Cost);
        .wait(is_settled(Id, Task, Best), ToWork, _);
        !close_or_pass_on(Id, Task, offer(Cost, Best), Others, ToWork, Winner).

@no_bids_left[says("nobody was left to do {Task}")]
+!award(_, Task, [], _, _) <- .fail(error(no_contractor), task(Task)).

@accept_bid[atomic, says("it awarded {Task} to {Best}")]
+!accept_bid(Id, Task, Best, Cost)
    <-  -replied(Id, Best, bid(Cost));
        +awarded(Id, Best);
        !reply(Best, accept_proposal, Task, Id).

@close_contract[says("{Winner} had done {Task}")]
+!close_or_pass_on(Id, Task, offer(_, Winner), _, _, Winner)
    :   done(Task)[source(Winner), conversation(Id)]
    <-  -awarded(Id, Winner);
        -done(Task)[source(Winner), conversation(Id)].

// The rejection is for a bidder that knows no cancel.
@pass_on[says("{Best} had not done {Task} in time")]
+!close_or_pass_on(Id, Task, offer(Cost, Best), Others, ToWork, Winner)
    <-  if (not gave_up(Id, Best)) { !reply(Best, cancel, Task, Id); !reply(Best, reject_proposal, bid(Cost), Id) };
        -awarded(Id, Best);
        -gave_up(Id, Best);
        !award(Id, Task, Others, ToWork, Winner).

// This runs when the goal is achieved, fails or is dropped.
@wind_up[atomic, says("the contract for {Task} was over")]
^!manage_contract(Id, Task, _, _, _)[state(finished)]
    <-  -open_to_bids(Id);
        for (awarded(Id, Winner)) { !reply(Winner, cancel, Task, Id) };
        for (replied(Id, Bidder, bid(Cost))) { !reply(Bidder, reject_proposal, bid(Cost), Id) };
        .abolish(replied(Id, _, _)); .abolish(awarded(Id, _)); .abolish(gave_up(Id, _)).

@note_cancelled[says("{Winner} had stopped work on {Task}")]
+done(cancel(Task))[source(Winner), conversation(contract(Me, N))]
    <-  -done(cancel(Task))[source(Winner), conversation(contract(Me, N))].

// ---- The bidder

@bid[says("{Manager} called for bids on {Task}, which would cost it {Cost}")]
+cfp(Task)[source(Manager), conversation(Id)] : .literal(Task) & cost(Task, Cost)
    <-  +bid_for(Task, Manager, Id);
        !reply(Manager, propose, bid(Cost), Id).

@decline[says("{Manager} called for bids on {Task}, which it cannot do")]
+cfp(Task)[source(Manager), conversation(Id)] : .literal(Task) <- !reply(Manager, refuse, Task, Id).

@odd_call[says("{Manager} called for bids on {What}, which is not a task")]
+cfp(What)[source(Manager), conversation(Id)] <- !reply(Manager, not_understood, cfp(What), Id).

@work[says("{Manager} awarded it {Task}")]
+accept_proposal(Task)[source(Manager), conversation(Id)] : bid_for(Task, Manager, Id)
    <-  !deliver(Task, Manager, Id);
        -bid_for(_, Manager, Id).

@odd_award[says("{Manager} awarded it {Task}, for which it had not bid")]
+accept_proposal(Task)[source(Manager), conversation(Id)]
    <-  !reply(Manager, not_understood, accept_proposal(Task), Id).

@stand_down[says("{Manager} no longer wanted its work")]
+reject_proposal(_)[source(Manager), conversation(Id)]
    <-  .drop_desire(deliver(_, Manager, Id));
        -bid_for(_, Manager, Id).

@stop_work[says("{Manager} cancelled {Task}")]
+cancel(Task)[source(Manager), conversation(Id)] : bid_for(_, Manager, Id)
    <-  .drop_desire(deliver(_, Manager, Id));
        -bid_for(_, Manager, Id);
        !reply(Manager, inform, done(cancel(Task)), Id).

{ include("conversation.asl") }
