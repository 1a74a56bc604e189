// An impostor at an inquest. It talks as a crewmate would, within its story, and chooses once a
// meeting whether to lie beyond that. It needs floor.asl, and voyage/cover.asl and scheme.asl after it.

{ include("story.asl") }
{ include("lies.asl") }
{ include("stalk.asl") }

{ says(endgame, "one wrong ejection would all but win the game") }
{ says(easiest_target(Who, Heat), "it rated {Who} the crewmate most easily blamed, with {Heat} points of heat") }
{ says(in_trouble, "much had been said against it") }
{ says(charge(Who, nobody, _), "{Who} had no alibi") }
{ says(charge(Who, Speaker, _), "{Speaker} had spoken about {Who}") }

fair_game(Who) :- role(impostor) & not partner(Who) & not tried(alibi(Who)).

// It tells only true notes, of times at which a crewmate saw it too.
tellable(Who, Room, From, To) :-
    role(impostor) & not scene(_, Room, _, _) & (skill(1) | not in_the_dark(From - 1, To + 1))
    & (skill(1) | crew(Who) & .my_name(Me) & not resolved(floor, hold_back) & claim_at(_, Who, Me, _, _, _)
       | partner(Who) & not secret(_))
    & (not story(_) | story(Stays) & my_route(Stays)).

hunch(Who, 5 * Heat) :- role(impostor) & heat(Who, Heat).

// It would rather challenge than be challenged.
audits :- role(impostor) & not skill(1) & not challenged(_).

endgame :-
    .count(crew(Who) & not victim(Who), Crew) & .count(partner(Who) & present(Who), Partners) & Crew <= Partners + 3.

easiest_target(Who, Heat) :-
    .findall(rated(Sum, Other), may_accuse(Other) & heat(Other, Sum), Ratings) & .max(Ratings, rated(Heat, Who)).

in_trouble :- .my_name(Me) & heat(Me, Heat) & Heat >= 2.

// Someone walked in on it.
cornered :-
    scene(Victim, Room, _, _) & killed(Victim, _, Tick) & note_at(Who, Room, From, _, _) & From >= Tick
    & From <= Tick + 1 & crew(Who) & not victim(Who) & not in_the_dark(Tick, Tick).

guilt(killer) :- scene(Victim, _, _, _) & killed(Victim, _, _).
guilt(accomplice).

stage(endgame) :- endgame.
stage(early).

inclined(floor(_), hold_back) :- role(impostor) & skill(Skill) & roll(45 * Skill - 45).
inclined(floor(Guilt), speak_up) :- Guilt \== crewmate.
inclined(lie(killer, _), frame) :- skill(1) & cornered.
inclined(lie(_, endgame), frame) :- not skill(3) & roll(12).
inclined(lie(killer, _), false_role) :- skill(Skill) & roll(45 * Skill - 35).
inclined(lie(_, _), false_alibi) :- skill(3) | skill(2) & roll(70).
inclined(lie(_, _), cover_only).
inclined(dispute(partner_accuses), second).
inclined(dispute(partner_accused), defend) :- not skill(3) & roll(30).
inclined(dispute(partner_accused), stay_out).
inclined(dispute(two_crewmates), second).

@prepare_to_bluff
+!prepare : role(impostor) & guilt(Guilt) & stage(Stage) <-
    !draw_mood; !make_up_mind(floor, floor(Guilt)); !make_up_mind(lie, lie(Guilt, Stage)).

@drop_story
+!tidy_up : role(impostor) <- .abolish(story(_)); .abolish(charge(_, _, _)); -+audited(0); !forget_ship.

// How the room is leaning: each charge adds to a player's heat.

@gauge_accusation
+line(_, Speaker, accuse(Who)) : role(impostor) <- +charge(Who, Speaker, 1).

@gauge_eyewitness
+claim_side(_, Speaker, Who, Side) : role(impostor)
    <- if (Side == impostor) { +charge(Who, Speaker, 4); +charge(Speaker, Who, 2) }
       else { +charge(Who, Speaker, -5); +shown_innocent(Who) }.

@gauge_argument
+argued(_, Speaker, Conclusion, Kind, Unless) : role(impostor)
    <- if (Conclusion = defend(Who)) { +charge(Who, Speaker, -2) }
       elif (Conclusion = accuse(Who) & Unless = []) { +charge(Who, Speaker, 9) }
       elif (Conclusion = accuse(Who) & Kind == only_chance) { +charge(Who, Speaker, 2) }
       elif (Conclusion = accuse(Who) & Unless = [Other | _]) { +charge(Who, Other, 4); +charge(Other, Who, 2) }.

@note_role_claim
+claim_role(_, Speaker, Role) : role(impostor) <- +claimed_role(Speaker, Role).

@blend_into_talk
+!press(Round) : role(impostor) <- !volunteer(Round).

// The last word

@answer_for_partner[says("{Partner} had been accused, and might still be saved")]
+!conclude(_) : partner(Partner) & aboard(Partner) & accuses(_, Partner) & not resolved(side, _) & not in_trouble
    <- !make_up_mind(side, dispute(partner_accused));
       if (resolved(side, second) & .my_name(Me) & not backs(Me, Partner) & not claim_at(_, Me, Partner, _, _, _)) {
           !put(accuse(Partner))
       } else { !take_side(Partner) }.

@fan_quarrel[says("{Speaker} had accused {Who}, and both were crewmates")]
+!conclude(_)
    : role(impostor) & not resolved(side, _) & accuses(Speaker, Who) & crew(Speaker) & crew(Who)
    & not line(_, _, accuse(Who))
    <- !make_up_mind(side, dispute(two_crewmates)); !take_side(Who).

@keep_head_down[says("anything more would draw attention")]
+!conclude(_) : role(impostor) <- wait.

// The ballot

@gauge_and_vote
+ballot : reads_the_record & role(impostor)
    <- for (not skill(1) & unaccounted(Open) & .member(Who, Open)) { +charge(Who, nobody, 1) }; !cast_vote.

@give_up_partner[says("the case against {Partner} was made, and a vote against it would buy cover")]
+!cast_vote
    : partner(Partner) & aboard(Partner) & .my_name(Me) & not backs(Me, Partner)
    & (exposed(Partner) & not endgame | accuses(Me, Partner))
    <- vote(Partner).

@vote_with_room
+!cast_vote
    : role(impostor) & easiest_target(Who, Heat) & (Heat >= 2 | Heat >= 1 & endgame) <- vote(Who).

@vote_quietly[says("too little had been said against any crewmate, and a lone vote would stand out")]
+!cast_vote : role(impostor) <- vote(skip).
