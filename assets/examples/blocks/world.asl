// A table with room for a pile in each of its places, an arm for each agent, and a cat.
//
// Percepts: on(Block, Support), where a support is a block or `table`, and holding(Block).
// Actions: take(Block) and put(Support).

grid(6, 8).

pile(0, [c, a]).
pile(1, []).
pile(2, [b, e, d]).
pile(3, []).
pile(4, [f]).
pile(5, []).

swipes(2).

// A pile is listed from the top down.
rests_on([Block], Block, table).
rests_on([Block, Below | _], Block, Below).
rests_on([_ | Rest], Block, Support) :- rests_on(Rest, Block, Support).

topped_by(Place, table, []) :- pile(Place, []).
topped_by(Place, Block, [Block | Rest]) :- pile(Place, [Block | Rest]).

// ---- What the agents perceive

percept(_, on(Block, Support)) :- pile(_, Pile) & rests_on(Pile, Block, Support).
percept(Agent, holding(Block)) :- holds(Agent, Block).

// ---- What their actions do

+!act(Agent, take(_)) : holds(Agent, _) <- .fail("its arm is full").
+!act(Agent, take(Block)) : pile(Place, [Block | Rest])
    <-  !restack(Place, Rest);
        +holds(Agent, Block);
        .wait(300).
+!act(_, take(_)) <- .fail("that block is not on top of a pile").

+!act(Agent, put(Support)) : holds(Agent, Block) & topped_by(Place, Support, Pile)
    <-  -holds(Agent, Block);
        !restack(Place, [Block | Pile]);
        .print(Agent, " puts ", Block, " on ", Support);
        .wait(300).

+!restack(Place, Pile) <- -pile(Place, _); +>pile(Place, Pile).

// ---- The cat

!prowl.

+!prowl : swipes(Count)
    <-  for (.range(_, 1, Count)) { .random(Luck); .wait(2000 + 3000 * Luck); !swipe }.

@swipe[says("the cat went for the tallest pile")]
+!swipe
    :   .findall([.length(Pile), At], pile(At, Pile), Heights) & .max(Heights, [Height, Place])
      & Height > 1 & pile(Place, [Block | Rest]) & pile(Empty, [])
    <-  !restack(Place, Rest);
        !restack(Empty, [Block]);
        .print("the cat knocks ", Block, " off").
+!swipe.

// ---- What the debugger draws

cell(X, 7, wall) :- pile(X, _).
cell(X, Y, Block) :- pile(X, Pile) & .nth(Depth, Pile, Block) & Y = 7 - .length(Pile) + Depth.
cell(0, 0, Agent) :- agent(Agent).
cell(1, 0, Block) :- holds(_, Block).
