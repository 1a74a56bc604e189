// A sub-plan for a belief survives its own .drop_all_intentions, and can still call the other sub-plans.
!guard. !ring.
+!guard <: false <- .print("guarding"). {
    +alarm <- .drop_all_intentions; .print("spared"); !leave; ++bell; .wait(200); !rest.
    +bell <- .print("never").
    +!leave <- .print("leaving").
}
+!ring <- .wait(200); ++alarm.
+!rest <- !!wake; !sleep.
+!sleep <: false <- .print("asleep"). { +noise <- .drop_all_desires; .print("spared again"); .stopMAS. }
+!wake <- .wait(200); ++noise.
