// Does no task while it lives, and never leaves the monitors but for a body, a sabotage or a kill.

desire(camp, 4.2) :- not ghost & rule(cameras).

+!camp : monitor_room(Room) & not room(Room) <- !approach(Room); !camp.
+!camp : sabotaged(lights, _) <- wait; !camp.
+!camp <- watch; !camp.

{ include("lib/inquest/character.asl") }
