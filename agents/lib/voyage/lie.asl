// All that an impostor needs to move and to talk. It leaves the turn and the ballot to the bot.

{ include("prowl.asl") }
{ include("cover.asl") }

@speak_as_impostor
+speak(Round, _) <- !lie(Round).

@take_note
+!consider(_, _).

@move_on
+!draw_lessons.
