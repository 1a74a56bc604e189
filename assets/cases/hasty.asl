// A crewmate who votes by rules of its own. One line of them is wrong.

{ include("lib/night.asl") }
{ include("lib/account.asl") }
{ include("lib/lies.asl") }

claims(Who, Room, Tick) :- claim_at(_, Who, Who, Room, From, To) & .range(Tick, From, To).
saw(Who, Room, Tick) :- was(Tick, Room, Others) & .member(Who, Others).
missed(Who, Room, Tick) :- was(Tick, Room, Others) & not .member(Who, Others).
too_far(Here, There) :- distance(Here, There, Doors) & Doors >= 1.

liar(Who) :- claims(Who, Room, Tick) & saw(Who, Other, Tick) & Other \== Room.
liar(Who) :- claims(Who, Room, Tick) & missed(Who, Room, Tick).
liar(Who) :- claims(Who, Room, Tick) & claims(Who, Next, Tick + 1) & too_far(Room, Next).

+ballot : aboard(Who) & liar(Who) <- vote(Who).
+ballot <- vote(skip).

{ says(liar(Who), "it took {Who} for a liar") }
{ accepts(nothing) }
