// An impostor's story. It is the truth, except at the ticks for which it has a cover(Tick, Room, Others).
// Its reason(Reason) is kept only to explain what it says.

{ says(false_alibi(Partner), "its partner {Partner} had killed, and needed an alibi") }
{ says(backed_by(Partner, Room), "its partner {Partner} had said that they were together in {Room}") }
{ says(blurted(Room), "it had to hide the kill, and named {Room} without counting the doors") }
{ says(borrowed(Witness, Room), "it had to hide the kill, and hoped that {Witness}, whom it had met in {Room}, would not remember for how long") }
{ says(went_round(Scene), "it had to hide the kill, and made up a walk that kept away from {Scene}") }
{ says(denied(Witness), "it wanted {Witness} to have no alibi") }
{ says(muddied, "it made up a walk, so that somebody innocent might seem to lie") }

killer :- scene(Victim, _, _, _) & killed(Victim, _, _).

room_at(Tick, Room) :- was(Tick, Room, _).
room_at(Tick, Room) :- round(First, _) & Tick < First & meeting_room(Room).

// The ticks on either side of those that it spent at the scene for the kill.
came_after(Tick, After) :- scene(_, Scene, _, _) & room_at(Tick, Scene) & Tick > 0 & came_after(Tick - 1, After).
came_after(Tick, Tick).
secret(After, Before) :- scene(Victim, _, _, _) & killed(Victim, _, Tick) & came_after(Tick, After) & Before = Tick + 1.

// A walk that is in Start at tick Tick and in End at tick Last, and keeps off the scene.
walk(Tick, End, Last, End, []) :- Tick == Last.
walk(Tick, Start, Last, End, [at(Tick + 1, Next) | Rest]) :-
    Tick < Last & scene(_, Scene, _, _)
    & .findall(Near, distance(Start, Near, Doors) & Doors <= 1 & Near \== Scene, Rooms) & .shuffle(Rooms, Choices)
    & .member(Next, Choices) & distance(Next, End, Left) & Left < Last - Tick & walk(Tick + 1, Next, Last, End, Rest).

// In the first round, the killer's partner may give it an alibi.

@give_false_alibi
+!help_partner
    : not killer & partner(Partner) & aboard(Partner) & math.random < 0.4 & death(From, To) & scene(_, Scene, _, _)
    & room_at(To, Room) & Room \== Scene
    <- +reason(false_alibi(Partner)); !cover(From, To, Room, [Partner]); say(with(Partner, Room, From, To)).

+!help_partner <- wait.

// The killer

@take_alibi
+!get_story_straight
    : killer & .my_name(Me) & partner(Partner) & claim_at(_, Partner, Me, Room, From, To) & secret(After, Before)
    & .member(Slack, [0, 1, 2]) & Left = math.min(After, From - 1) - Slack & Back = math.max(Before, To + 1) + Slack
    & room_at(Left, Start) & room_at(Back, End) & walk(Left, Start, From, Room, There) & walk(To, Room, Back, End, Home)
    <- +reason(backed_by(Partner, Room)); !cover(From, To, Room, [Partner]);
       !cover_walk(There, From); !cover_walk(Home, Back).

@blurt
+!get_story_straight
    : killer & math.random < 0.25 & secret(After, Before) & scene(_, Scene, _, _)
    & .findall(Any, distance(Scene, Any, Doors) & Doors > 0 & Doors < 3, Rooms) & .random(Rooms, Room)
    <- +reason(blurted(Room)); !cover(After + 1, Before - 1, Room, []).

@borrow_alibi
+!get_story_straight
    : killer & math.random < 0.5 & secret(After, Before) & .member(Tick, [After, Before])
    & was(Tick, Room, [Witness]) & not victim(Witness) & not scene(_, Room, _, _)
    <- +reason(borrowed(Witness, Room)); !cover(After + 1, Before - 1, Room, [Witness]).

@go_round
+!get_story_straight
    : killer & secret(After, Before) & scene(_, Scene, _, _) & .member(Early, [0, 1, 2]) & .member(Late, [0, 1, 2])
    & Left = After - Early & Back = Before + Late & room_at(Left, Start) & room_at(Back, End) & walk(Left, Start, Back, End, Walk)
    <- +reason(went_round(Scene)); !cover_walk(Walk, Back).

// Its partner

@stand_by_alibi[says("it had told its lie already")]
+!get_story_straight : cover(_, _, _).

@deny_alibi
+!get_story_straight
    : not killer & math.random < 0.6 & death(From, To) & .range(Tick, From, To) & note_only(Room, Start, End, _, _)
    & Start <= Tick & Tick <= End & was(Tick, Room, Others) & .member(Witness, Others) & not partner(Witness)
    & not victim(Witness) & .delete(Witness, Others, Rest)
    <- +reason(denied(Witness)); !cover(Start, End, Room, Rest).

@muddy_the_water
+!get_story_straight
    : not killer & in_question(First, Last) & Left = First + math.floor(math.random(Last - First - 2)) & Back = Left + 3
    & room_at(Left, Start) & room_at(Back, End) & walk(Left, Start, Back, End, Walk)
    <- +reason(muddied); !cover_walk(Walk, Back).

@keep_to_truth[says("it could think of no lie")]
+!get_story_straight.

+!cover(From, To, Room, Others) <- for (.range(Tick, From, To)) { +cover(Tick, Room, Others) }.

// Where the walk happens to be true, so is the company.
+!cover_walk(Walk, Until)
    <- for (.member(at(Tick, Room), Walk) & Tick < Until & not room_at(Tick, Room)) { +cover(Tick, Room, []) }.
