// An impostor between meetings: lib/inquest/stalk.asl.

{ include("../inc/inquest.asl") }
{ include("../../schemer.asl") }

@[test]
+!keeps_a_lone_crewmate_company_until_it_can_kill <-
    !board(impostor, 2); !given([room(lab), here(cyan), kill_in(1), tick(2)]);
    !assert_chooses(turn, fake);
    !given([kill_in(0), tick(3)]);
    !assert_chooses(turn, kill(cyan)).

@[test]
+!does_not_kill_on_camera_unless_that_wins_the_game <-
    !board(impostor, 2); !given([room(hold), here(cyan), kill_in(0), tick(2)]);
    !assert_chooses(turn, go(_));
    !given([~aboard(red), ~aboard(white), ~aboard(violet), ~aboard(yellow), tick(3)]);
    !assert_chooses(turn, kill(cyan)).

@[test]
+!does_not_make_a_person_its_first_victim <-
    !board(impostor, 2); !given([person(cyan), room(lab), here(cyan), kill_in(0), tick(2)]);
    !assert_chooses(turn, go(_));
    !given([killed(red, helm, 3), tick(9)]);
    !assert_chooses(turn, kill(cyan)).

@[test]
+!at_its_best_puts_the_lights_out_before_a_kill <-
    !board(impostor, 3); !given([room(lab), here(cyan), kill_in(1), sabotage_ready(lights), tick(2)]);
    !assert_chooses(turn, sabotage(lights)).

@[test]
+!leaves_a_body_on_foot_and_keeps_away_from_it <-
    !board(impostor, 3); !given([room(lab), body(cyan), sabotaged(lights, fuses), tick(2)]);
    !assert_chooses(turn, go(_));
    !given([~body(_), room(garden)]);
    for (.range(Tick, 3, 9)) { !given([tick(Tick)]); -visited(lab, _, _); !assert_not_chooses(turn, go(lab)) }.
