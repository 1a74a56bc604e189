// The detective where meetings keep a record: lib/inquest/.

{ include("lib/assertions.asl") }
{ include("../detective.asl") }

test_game(inquest).

+!meet <-
    !given([role(crewmate), skill(2), kill_cooldown(10), room(mess), tick(1)]);
    !given([aboard(red), aboard(green), aboard(pink), aboard(orange), aboard(yellow), aboard(white), aboard(violet)]);
    !given([round(1, 12), victim(cyan), scene(cyan, lab, 6, 12), my_route([stay(mess, 1, 12)])]);
    !given([note_at(blue, mess, 1, 12, stay(mess, 1, 12)), reported(green, cyan, lab, 12), dead(cyan)]);
    !given([meeting, tick(12)]).

@[test]
+!gives_its_route_when_asked <-
    !meet;
    !given([line(1, red, ask_route(blue, 4)), reply_to(1)]);
    !assert_chooses(speak(1, 3), say(route([stay(mess, 1, 12)]))).

@[test]
+!skips_without_evidence <-
    !meet;
    !assert_chooses(ballot, vote(skip)).

@[test]
+!votes_for_a_player_that_it_saw_vent <-
    !given([role(crewmate), saw_vent(red, lab, 7)]);
    !meet;
    !assert_chooses(ballot, vote(red)).
