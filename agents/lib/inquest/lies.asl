// An impostor's lies beyond its story, and its help for a partner's. It tries them in this order.

free_role(Role) :-
    rule(Role) & .my_name(Me) & not (claimed_role(Who, Role) & Who \== Me)
    & not (claimed_role(Me, Other) & Other \== Role).

frameable(Open, Who) :-
    .findall(Other, .member(Other, Open) & not shown_innocent(Other), Others) & best_lead(Others, Who).

@blame_the_witness[says("{Witness} had seen it kill, so it was one word against another")]
+!press(_)
    : role(impostor) & .my_name(Me) & claim_side(N, Witness, Me, impostor) & not exposed(Me) & not story(_)
    & may_accuse(Witness) & not accuses(Me, _) & claim_death(N, Witness, Victim, Tick, Tick)
    & killed(Victim, Room, Tick) & my_route(Stays)
    <- +story(Stays); !put(saw_kill(Witness, Victim, Room, Tick)).

@play_the_medic[says("nobody else had claimed to be the medic, and it had been away from the scene at tick {Tick}")]
+!press(Round)
    : resolved(lie, false_role) & Round > 1 & not reply_to(_) & not done_once(lie) & free_role(medic) & not exposed(_)
    & scene(Victim, Scene, _, _) & killed(Victim, _, Truth) & window(From, To) & .range(Tick, To, From, -1)
    & Tick \== Truth & truly_in(Room, Tick) & Room \== Scene
    <- +done_once(lie); !put(vitals(Victim, Tick)).

@play_the_tracker[says("nobody else had claimed to be the tracker, and {Who} had no alibi")]
+!press(Round)
    : resolved(lie, false_role) & Round > 1 & not done_once(lie) & in_trouble & free_role(tracker)
    & not challenged(_) & not word_against(_, _) & scene(_, Scene, _, _) & window(From, To) & To - From <= 2
    & unaccounted(Open) & frameable(Open, Who)
    <- +done_once(lie); !put(tracked(Who, Scene, From, To)).

@frame_for_kill[says("{Who} had no alibi, so it would be one word against another")]
+!press(Round)
    : resolved(lie, frame) & (Round > 1 | cornered) & not done_once(lie) & not word_against(_, _) & not story(_)
    & scene(Victim, Scene, _, _) & killed(Victim, _, Tick) & window(From, To) & From <= Tick & Tick <= To
    & not in_the_dark(Tick, Tick) & unaccounted(Open)
    & (cornered & note_at(Who, Scene, Since, _, _) & Since >= Tick & may_accuse(Who) | frameable(Open, Who))
    & my_route(Stays)
    <- +done_once(lie); +story(Stays); !put(saw_kill(Who, Victim, Scene, Tick)).

@frame_for_vent[says("{Who} had no alibi, and no living crewmate had seen where it was itself at tick {Tick}")]
+!press(Round)
    : resolved(lie, frame) & Round > 1 & not done_once(lie) & not word_against(_, _) & window(_, Tick)
    & not secret(_) & not in_the_dark(Tick, Tick) & truly_in(Room, Tick) & vent(Room, _)
    & not (watched(From, To) & From <= Tick & Tick <= To + 1) & unaccounted(Open) & frameable(Open, Who)
    <- +done_once(lie); !put(saw_vent(Who, Room, Tick)).

@share_hideout[says("{Partner} claimed to have been in {Room}, and no living crewmate had seen where it was itself")]
+!press(_)
    : resolved(lie, false_alibi) & not story(_) & window(From, To) & partner(Partner) & has_given_route(Partner)
    & not word_against(Partner, _) & not exposed(_) & not reply_to(_) & may_back(Partner)
    & not accounted_for(Partner, From, To) & claim_at(_, Partner, Partner, Room, Start, End) & Start <= From
    & To <= End & not scene(_, Room, _, _) & not in_the_dark(From, To) & not (watched(A, B) & A <= To & B >= From)
    & unseen(From, 1, After, Before) & stopover(After, Before, Room, Arrival, Departure) & Arrival <= From
    & To <= Departure & retold(detour(After, Before, Room), Stays)
    <- +story(Stays); !put(with(Partner, Room, From, To)).

@confirm_partner[says("{Partner} claimed to have been with it, and that fitted its story")]
+!press(Round)
    : role(impostor) & .my_name(Me) & partner(Partner) & claim_at(_, Partner, Me, Room, From, To)
    & not done_once(confirm) & not reply_to(_) & not claim_at(_, Me, Partner, _, _, _) & not word_against(Partner, _)
    & not exposed(_) & not scene(_, Room, _, _) & not in_the_dark(From, To)
    <- +done_once(confirm); !get_story_straight; ?story(Stays);
       if (.member(stay(Room, Start, End), Stays) & Start <= From & To <= End) { !put(with(Partner, Room, From, To)) }
       else { !volunteer(Round) }.

@back_frame[says("its partner {Partner} had accused {Who}, and neither it nor {Partner} was in deep trouble")]
+!press(_)
    : role(impostor) & not reply_to(_) & not resolved(side, _) & partner(Partner) & accuses(Partner, Who) & aboard(Who)
    & not exposed(_) & not in_trouble & not doomed(Partner) & not shown_innocent(Who) & not line(_, _, accuse(Who))
    <- !make_up_mind(side, dispute(partner_accuses)); !take_side(Who).
