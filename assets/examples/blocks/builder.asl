// Builds a tower from the bottom up. It looks again after every move, so it repairs any damage.

belongs_on(a, table).
belongs_on(b, a).
belongs_on(c, b).
belongs_on(d, c).
belongs_on(e, d).
belongs_on(f, e).

in_place(table).
in_place(Block) :- belongs_on(Block, Support) & on(Block, Support) & in_place(Support).

next_block(Block, Support) :- belongs_on(Block, Support) & in_place(Support) & not in_place(Block).

top_of(Block, Block) :- not on(_, Block).
top_of(Block, Top) :- on(Above, Block) & top_of(Above, Top).

is_covered(Support) :- Support \== table & on(_, Support).

!build.

+!build : holding(_) | next_block(_, _) <- !move; !build.
+!build <- .print("the tower stands"); .wait(next_block(_, _)); !build.

@place[says("{Block} belongs on {Support}")]
+!move : holding(Block) & next_block(Block, Support) & not is_covered(Support) <- put(Support).

@set_aside[says("{Block} had no place in the tower yet")]
+!move : holding(Block) <- put(table).

@uncover[says("{Top} was in the way on {Support}")]
+!move : next_block(_, Support) & is_covered(Support) & top_of(Support, Top) <- take(Top).

@fetch[says("it needed {Block} next")]
+!move : next_block(Block, _) & top_of(Block, Top) <- take(Top).

// The cat moved something in the same instant.
-!move[error(action_failed)].
