// Mara Quill.

{ include("../inc/character.asl") }
{ include("../../cast/mara.asl") }

@[test]
+!gives_her_route_unasked <-
    !meet_in_the_mood(impostor, []);
    !assert_chooses(speak(1, 3), say(route([stay(mess, 1, 12)]))).
