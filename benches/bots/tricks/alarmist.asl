// Calls every meeting that it can: it reports at once, even its own kill, and uses its button early.

desire(sound_alarm, 9.8) :- not ghost & (body(_) | button_ready).

+!sound_alarm <- !raise_alarm; !sound_alarm.

{ include("lib/inquest/character.asl") }
