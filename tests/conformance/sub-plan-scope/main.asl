// A sub-plan sees the variables of its plan's trigger and context, and only its plan can call it.
!start.
+!start <- !bake(rye); !knead; .stopMAS.
+!bake(Flour) : Minutes = 10 <- !knead; !rest; !burn; .print("baked"). {
    +!knead <- .print("kneading ", Flour, " for ", Minutes).
    +!rest : false <- .print("never").
    +!burn <- .fail.
    -!burn <- .print("saved").
}
+!knead <- .print("nothing to knead").
+!rest <- .print("resting"); !knead.
