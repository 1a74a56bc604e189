// Vesper Crane.

{ include("../inc/character.asl") }
{ include("../../cast/vesper.asl") }

@[test]
+!accuses_whoever_called_the_meeting <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(accuse(green))).
