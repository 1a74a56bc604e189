// The learning schemer.

{ include("lib/assertions.asl") }
{ include("inc/greedy.asl") }
{ include("../rl_schemer.asl") }

test_game(voyage).

@[test]
+!its_table_can_tell_a_crowd_from_a_lone_crewmate <-
    !given([role(impostor), room(lab), tick(1), kill_in(0), here(red), here(cyan), sabotage_ready(lights)]);
    !prefer(s(crowd, can_sabotage), lights); !prefer(lone_prey, kill);
    !assert_chooses(turn, sabotage(lights));
    !given([~here(red), ~sabotage_ready(_)]);
    !assert_chooses(turn, kill(cyan)).

@[test]
+!sacrifices_a_doomed_partner_if_its_table_says_so <-
    !given([role(impostor), partner(pink), aboard(pink), aboard(red), said(red, saw_vent(pink, lab))]);
    !prefer(vote(partner_doomed), sacrifice);
    !assert_chooses(ballot, vote(pink)).
