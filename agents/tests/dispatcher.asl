// The dispatcher.

{ include("lib/assertions.asl") }
{ include("../dispatcher.asl") }

test_game(voyage).

+!board <- !given([role(crewmate), room(mess), task(count_the_rations, mess), tick(1)]).

@[test]
+!without_a_radio_it_goes_to_every_sabotage <-
    !board; !given([room(helm), task(log_the_stars, helm), sabotaged(lights, fuses), tick(2)]);
    !assert_chooses(turn, go(charts)).

@[test]
+!leaves_the_reactor_to_another_until_time_runs_out <-
    !board; +in_hand(reactor)[source(red)];
    !given([radio, sabotaged(reactor, reactor), deadline(12), tick(2)]);
    !assert_chooses(turn, work);
    !given([tick(7)]);
    !assert_chooses(turn, go(_)).

@[test]
+!bids_its_distance_and_goes_once_it_has_the_job <-
    !board; +in_hand(lights)[source(red)];
    !given([radio, sabotaged(lights, fuses), tick(2)]);
    !assert_true(cost(undo(lights), 2));
    !assert_chooses(turn, work);
    !!undo(lights); !given([tick(3)]);
    !assert_chooses(turn, go(hold)).

@[test]
+!calls_for_bids_and_goes_itself_if_nobody_else_answers <-
    !board;
    !given([radio, sabotaged(lights, fuses), tick(2)]); !given([tick(3)]);
    !assert_chooses(turn, go(hold)).
