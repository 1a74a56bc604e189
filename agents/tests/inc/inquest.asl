// The round that the tests of Inquest share. At tick 12 Green finds Cyan dead in Lab, which is next door to Garden
// and Charts, and two doors from Mess.

{ include("lib/assertions.asl") }

test_game(inquest).

+!board(Role, Skill) <-
    !given([role(Role), skill(Skill), kill_cooldown(5), room(mess), tick(1), aboard(red), aboard(green), aboard(cyan),
            aboard(pink), aboard(orange), aboard(yellow), aboard(white), aboard(violet)]);
    if (Role == impostor) { !given([partner(pink), kill_in(5)]) }.

+!meet(Notes) <- !meet([stay(mess, 1, 12)], Notes).

+!meet(Route, Notes) <-
    .findall(note_at(blue, Room, From, To, stay(Room, From, To)), .member(stay(Room, From, To), Route), Own);
    .concat([round(1, 12), victim(cyan), scene(cyan, lab, 6, 12), my_route(Route),
             to_scene(lab, 0), to_scene(garden, 1), to_scene(charts, 1), to_scene(thrusters, 1), to_scene(mess, 2),
             to_scene(helm, 2), to_scene(airlock, 2), to_scene(reactor, 2), to_scene(fuses, 2), to_scene(hold, 3)],
            Own, Notes, [reported(green, cyan, lab, 12), dead(cyan), ~aboard(cyan), meeting, tick(12)], Percepts);
    !given(Percepts).

// The bot kills Cyan at tick 8, and is back in Mess by tick 10.
+!meet_after_killing(Notes) <-
    !given([killed(cyan, lab, 8)]);
    !meet([stay(mess, 1, 5), stay(garden, 6, 6), stay(lab, 7, 8), stay(charts, 9, 9), stay(mess, 10, 12)], Notes).

// Line N of the meeting.

+!hear_route(N, Who, Stays) <- !given([line(N, Who, route(Stays))]).

+!hear_together(N, Speaker, Who, Room, From, To) <- !given([line(N, Speaker, tell([with(Who, Room, From, To)]))]).

+!hear_eyewitness(N, Speaker, Killer) <- !given([line(N, Speaker, tell([saw_kill(Killer, cyan, lab, 8)]))]).

+!hear_proof(N, Speaker, Who) <-
    !given([argued(N, Speaker, accuse(Who), too_far, []), line(N, Speaker, accuse(Who, too_far(N - 1, N - 1)))]).
