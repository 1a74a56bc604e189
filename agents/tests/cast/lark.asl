// Lark Winslow.

{ include("../inc/character.asl") }
{ include("../../cast/lark.asl") }

@[test]
+!gossips_about_who_took_which_door <-
    !meet_in_the_mood(crewmate, [note_at(red, hold, 2, 2, saw_go(red, mess, hold, 2))]);
    !assert_chooses(speak(1, 3), say(tell([saw_go(red, mess, hold, 2)]))).
