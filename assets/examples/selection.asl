// The three selection functions. Take a setting out of the directive, and see what changes.
{ deliberation(events(priority), intentions(priority), plans(utility)) }

distance(ladder, 4).
distance(lift, 9).

!sweep.
!warm_up[priority(1)].

+!warm_up <- .print("warms up first, though it was asked second").

+!sweep
    <-  .print("sweeps the galley");
        !!put_out(fire)[priority(5)];
        .print("sweeps the hold");
        .print("sweeps the bridge").

+!put_out(What) <- !go_below; .print("puts out the ", What).

@by_lift[utility(-D)]
+!go_below : distance(lift, D) <- .print("takes the lift").

@by_ladder[utility(-D)]
+!go_below : distance(ladder, D) <- .print("takes the ladder").
