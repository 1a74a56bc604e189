// Fig Amaranth.

{ include("../inc/character.asl") }
{ include("../../cast/fig.asl") }

@[test]
+!says_where_he_was_when_the_alarm_rang <-
    !meet_in_the_mood(crewmate, []);
    !assert_chooses(speak(1, 3), say(was_in(mess, 12))).
