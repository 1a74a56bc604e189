// With lookout.asl, a system with a planted bug. docs/tutorial.md finds it.

@respond
+fire(Room, Size) <- !put_out(Room, Size).

@douse
+!put_out(Room, Size)
    <-  spray(Room);
        .print("the ", Size, " fire in the ", Room, " is out").
