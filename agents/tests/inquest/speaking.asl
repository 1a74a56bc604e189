// What a crewmate says: lib/inquest/argue.asl, floor.asl, review.asl, audit.asl and reply.asl.

{ include("../inc/inquest.asl") }
{ include("../../detective.asl") }

@[test]
+!gives_its_route_when_asked <-
    !board(crewmate, 2); !meet([]);
    !given([line(1, red, ask_route(blue, 4)), reply_to(1)]);
    !assert_chooses(speak(1, 3), say(route([stay(mess, 1, 12)]))).

@[test]
+!tells_of_a_kill_then_the_time_of_death_then_an_alibi <-
    !board(crewmate, 2); !given([saw_kill(red, cyan, lab, 8)]);
    !meet([stay(lab, 1, 12)], [note_death(cyan, 8, 8, died(cyan, 8, 8)),
                               note_at(pink, hold, 1, 12, tracked(pink, hold, 1, 12))]);
    !assert_chooses(speak(1, 3), say(saw_kill(red, cyan, lab, 8)));
    !given([claim_side(1, blue, red, impostor)]);
    !assert_chooses(speak(2, 3), say(tell([died(cyan, 8, 8)])));
    !assert_chooses(speak(3, 3), say(tell([tracked(pink, hold, 1, 12)]))).

@[test]
+!defends_an_accused_player_who_was_at_its_side <-
    !board(crewmate, 2); !meet([note_at(red, mess, 1, 12, with(red, mess, 1, 12))]);
    !given([line(1, green, accuse(red))]);
    !assert_chooses(speak(1, 3), say(defend(red, together([record, with(red, mess, 1, 12)])))).

@[test]
+!asks_for_a_route_before_it_says_whom_it_saw_at_the_scene <-
    !board(crewmate, 2);
    !meet([stay(mess, 1, 5), stay(garden, 6, 12)], [note_at(red, lab, 7, 7, saw_go(red, garden, lab, 7))]);
    !assert_chooses(speak(1, 3), say(ask_route(red, _)));
    !given([line(1, blue, ask_route(red, 4)), line(2, green, ask_route(pink, 4))]);
    !assert_chooses(speak(2, 3), say(tell([saw_go(red, garden, lab, 7)]))).

@[test]
+!raises_a_clash_between_two_others_unless_it_is_a_beginner <-
    !board(crewmate, 1); !meet([]);
    !hear_route(1, red, [stay(helm, 6, 12)]); !hear_together(2, pink, red, hold, 6, 12);
    !assert_not_chooses(speak(2, 4), say(accuse(_, _)));
    !given([~skill(1), skill(2)]); -+audited(0);
    !assert_chooses(speak(3, 4), say(accuse(Who, contradiction(1, 2))));
    !assert_contains([red, pink], Who).

@[test]
+!asks_the_one_player_without_an_alibi_and_then_argues_that_only_it_had_the_chance <-
    !board(crewmate, 2); !meet([]);
    !hear_together(1, green, pink, hold, 1, 11); !hear_together(2, pink, green, hold, 1, 11);
    !hear_together(3, orange, yellow, helm, 1, 12); !hear_together(4, yellow, orange, helm, 1, 12);
    !hear_together(5, white, violet, fuses, 1, 12); !hear_together(6, violet, white, fuses, 1, 12);
    !assert_chooses(speak(2, 3), say(ask_route(red, _)));
    !given([line(7, blue, ask_route(red, 4))]);
    !assert_chooses(speak(3, 3), say(accuse(red, only_chance([red], [record])))).

@[test]
+!has_something_new_to_say_each_time_it_is_accused <-
    !board(crewmate, 2); !meet([]);
    !given([line(1, red, accuse(blue)), reply_to(1)]);
    !assert_chooses(speak(1, 3), say(route(_)));
    !assert_chooses(speak(1, 3), say(vouch(blue)));
    !assert_chooses(speak(1, 3), say(ask_route(red, _)));
    !given([line(2, blue, ask_route(red, 4))]);
    !assert_chooses(speak(1, 3), say(was_in(mess, _))).
