// A detective with a radio (the voyage setting `radio`). The first to hear of a sabotage calls for
// bids, the nearest crewmate gets the job, and the rest go on with their tasks.

{ include("lib/voyage/investigate.asl") }
{ include("lib/contract_net.asl") }

{ says(on_call(What), "it was the one to fix the {What}") }
{ says(running_out(Ticks), "only {Ticks} ticks were left, and whoever was sent had not managed it") }

on_call(What) :- assigned(What).
on_call(_) :- not radio.
on_call(reactor) :- running_out(_).

// The safety net, for when the manager or the winner is killed on the way.
running_out(Left) :-
    deadline(Last) & tick(Now) & Left = Last - Now
    & sabotaged(reactor, Room) & away(Room, Steps) & Left <= Steps + 2.

cost(undo(What), Steps) :- not ghost & sabotaged(What, Room) & away(Room, Steps).

@take_charge[says("the {What} failed, and nobody had called for bids")]
+sabotaged(What, _) : radio & not ghost & not in_hand(What) & .my_name(Me)
    <-  .broadcast(tell, in_hand(What));
        .findall(Who, aboard(Who), Others);
        !contract(undo(What), [Me | Others], within(500, 7000), _).

@nobody_came[says("nobody did the job")]
-!contract(undo(What), _, _, _) : sabotaged(What, _) <- +assigned(What).

@too_late[says("the sabotage was over")]
-!contract(_, _, _, _).

@take_the_job[says("it won the contract for the {What}")]
+!undo(What) : sabotaged(What, _) <- +assigned(What); .wait(not sabotaged(What, _)).

@already_done
+!undo(_).

@all_clear
-sabotaged(What, _) <- -assigned(What); .abolish(in_hand(What)).

@fresh_start[says("a meeting ends any sabotage")]
-meeting <- .abolish(in_hand(_)).

{ accepts(tell(in_hand(_)), cfp(undo(_)), propose(bid(_)), refuse(undo(_)),
          accept_proposal(undo(_)), reject_proposal(bid(_)), cancel(undo(_)),
          inform(done(_)), failure(undo(_)), not_understood(_)) }
