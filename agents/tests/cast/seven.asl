// Unit Seven.

{ include("../inc/character.asl") }
{ include("../../cast/seven.asl") }

@[test]
+!reports_a_time_when_it_was_alone <-
    !meet_in_the_mood(impostor, [note_only(mess, 4, 9, [blue], company(mess, 4, 9, []))]);
    !assert_chooses(speak(1, 3), say(company(mess, 4, 9, []))).
