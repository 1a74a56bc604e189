// A crewmate between meetings: lib/inquest/legwork.asl and escort.asl.

{ include("../inc/inquest.asl") }
{ include("../../detective.asl") }

@[test]
+!examines_a_body_before_it_reports_it <-
    !board(crewmate, 2); !given([room(lab), body(cyan), tick(9)]);
    !assert_chooses(turn, examine);
    !given([noted(died(cyan, 6, 8)), tick(10)]);
    !assert_chooses(turn, report).

@[test]
+!tags_whomever_it_suspects_most <-
    !board(crewmate, 2); +clue(pink, loitered, 10);
    !given([special_role(tracker), can_track, room(hold), here(red), here(pink), here(white), tick(2)]);
    !assert_chooses(turn, track(pink)).

@[test]
+!watches_the_cameras_in_passing_and_runs_to_a_body_that_they_show <-
    !board(crewmate, 3); !given([task(log_the_stars, helm), room(helm), tick(9)]);
    !assert_chooses(turn, watch);
    !given([noted(saw_body(cyan, hold, 9)), tick(10)]);
    !assert_chooses(turn, go(charts)).

@[test]
+!comes_along_once_a_round_and_never_with_a_suspect <-
    !board(crewmate, 2); +clue(red, loitered, 25);
    !assert_chooses(invited(red), decline);
    !assert_chooses(invited(green), accept);
    !assert_chooses(invited(pink), decline).

@[test]
+!leaves_its_task_to_keep_up_with_its_leader <-
    !board(crewmate, 2); !given([task(count_the_rations, mess), following(green, hold), tick(2)]);
    !assert_chooses(turn, go(hold)).
