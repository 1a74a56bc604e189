// Dropping every desire cancels what `.at` has scheduled; dropping every event does not.
!start.

+!start
   <- .at("now +1 s", { +!ring(1) });
      .at("now +3 s", { +!ring(2) });
      .drop_all_events;
      .wait(2000);
      .drop_all_desires.

+!ring(N) <- .print("ring ", N).
