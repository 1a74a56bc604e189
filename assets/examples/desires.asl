// Wanting is not intending. The agent has one body, so it pursues one goal at a time.
{ deliberation(commitment(single_minded)) }

desire(painted(hull), 2).
desire(painted(deck), 1).
maintain(dry(bilge), 9).

conflict(_, _).

dry(bilge).

@paint[says("the {Part} needs paint")]
+!painted(Part)
    <-  for (.range(Coat, 1, 2)) { .print("paints the ", Part, ", coat ", Coat); .wait(100) };
        +painted(Part).

@pump[says("there is water in the {Place}")]
+!dry(Place) <- .print("pumps out the ", Place); .wait(100); +dry(Place).

!leak.

+!leak <- .wait(50); .print("the bilge springs a leak"); -dry(bilge).
