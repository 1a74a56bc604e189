// How a crewmate weighs what it hears. Each finding becomes a clue or a group for voyage/odds.asl,
// worth what weights.asl says, and counts for the rest of the game.

{ says(refutes(N, Speaker, _, too_far(N, N)), "the route that {Speaker} gave in line {N} could not be walked") }
{ says(refutes(N, Speaker, _, in_the_dark(N)), "in line {N}, {Speaker} claimed to have seen in the dark") }
{ says(refutes(N, Speaker, _, _), "its own notes ruled out what {Speaker} said in line {N}") }
{ says(objection(Who, _), "it could show that {Who} had lied") }
{ says(worth(_, Points), "that is worth {Points} points") }
{ says(attentive, "it was paying attention") }

attentive :- not skill(1) | roll(50).

// Line N cannot be true if its notes are, unless Walker took a vent.
refutes(N, Speaker, Speaker, too_far(N, N)) :-
    line(N, Speaker, route(Stays)) & .suffix([stay(From, _, _), stay(To, _, _) | _], Stays) & From \== To
    & not distance(From, To, 1).
refutes(N, Speaker, Walker, Grounds) :-
    claim_at(N, Speaker, Who, Room, From, To)
    & (note_only(Room, Start, End, All, Note) & Start <= To & From <= End & not .member(Who, All) & not victim(Who)
       & Kind = contradiction
     | note_at(Who, Elsewhere, Start, End, Note) & Elsewhere \== Room
       & apart(Room, From, To, Elsewhere, Start, End, Kind))
    & grounds(Kind, N, Note, Grounds) & (Kind = too_far & Walker = Who | Walker = Speaker).
refutes(N, Speaker, Speaker, contradiction(N, Note)) :-
    claim_only(N, Speaker, Room, From, To, All) & note_at(Who, Room, Start, End, Note)
    & Start <= To & From <= End & not .member(Who, All) & not victim(Who).
refutes(N, Speaker, Walker, Grounds) :-
    claim_near(N, Speaker, Who, Room, Tick)
    & (note_only(Room, Start, End, All, Note) & Start < Tick & Tick <= End & not .member(Who, All) & not victim(Who)
       & Grounds = contradiction(N, Note) & Walker = Speaker
     | note_at(Who, Elsewhere, Start, End, Note) & Elsewhere \== Room & out_of_step(Elsewhere, Start, End, Room, Tick)
       & Grounds = too_far(N, Note) & Walker = Who).
refutes(N, Speaker, Speaker, contradiction(N, Note)) :-
    time_disputed & claim_death(N, Speaker, Victim, From, To) & noted_death(Victim, Start, End, Note)
    & (To < Start | End < From).
refutes(N, Speaker, Speaker, contradiction(N, i_am(Role))) :- special_role(Role) & claim_role(N, Speaker, Role).
refutes(N, Speaker, Speaker, in_the_dark(N)) :-
    blackout(_, _) & claim_light(N, Speaker, From, To) & in_the_dark(From, To).

// It was there for the whole of that tick.
stayed_in(Room, Tick) :-
    my_route(Stays) & .member(stay(Room, From, To), Stays) & From <= Tick & Tick <= To
    & (From < Tick | round(Tick, _) & meeting_room(Room)).

@add_clue
+!suspect(Who, Why) : worth(Why, Points) <- +clue(Who, Why, Points).

@add_group
+!suspect_one_of(Players, Why) : worth(Why, Points) & .sort(Players, Group) <- +one_of(Group, Why, Points).

@add_word
+!clear_on_word(Who, Witness, Why) : worth(Why, Points) <- +cleared_by(Who, Witness, Why, Points).

// Words with no claim in them

@hear_own_line
+line(_, Me, _) : .my_name(Me) & role(crewmate).

@hear_charge_against_it[says("{Speaker} accused it")]
+line(_, Speaker, accuse(Me)) : .my_name(Me) & role(crewmate) <- !suspect(Speaker, accused_me).

@hear_bare_charge[says("{Speaker} accused {Who}, with no grounds")]
+line(_, Speaker, accuse(Who)) : role(crewmate)
    <- if (not distrusted(Speaker) & not word_against(Speaker, Who)) { !suspect(Who, named_by(Speaker)) }.

@hear_good_word[says("{Speaker} vouched for {Who}")]
+line(_, Speaker, vouch(Who)) : role(crewmate)
    <- if (Who \== Speaker & not distrusted(Speaker)) { !suspect(Who, backed_by(Speaker)) }.

// Claims

@catch_lie[says("it could show that what {Speaker} said in line {N} did not hold up")]
+line(N, Speaker, _)
    : role(crewmate) & not trusted(Speaker) & not objection(Speaker, _) & refutes(N, Speaker, Walker, Grounds)
    & attentive
    <- if (Walker == Speaker | not present(Walker) | trusted(Walker)) { +objection(Speaker, Grounds);
           !distrust(Speaker) }
       else { ?culprits(Speaker, Speaker, too_far, Walker, [Who | _]); +objection(Who, Grounds);
           !suspect_one_of([Speaker, Walker], lie_or_vent) }.

@catch_false_charge[says("{Speaker} claimed to have caught {Who}, whom it knew to be innocent")]
+claim_side(_, Speaker, Who, impostor) : role(crewmate) & innocent(Who) & not innocent(Speaker) <- !distrust(Speaker).

@hear_eyewitness[says("{Speaker} claimed to have caught {Who} in the act, so one of them was an impostor")]
+claim_side(N, Speaker, Who, impostor) : role(crewmate) & not .my_name(Speaker) & not distrusted(Speaker)
    <- !suspect_one_of([Speaker, Who], eyewitness);
       if (claim_side(M, Who, Speaker, impostor) & M < N) { !suspect(Who, blamed_back(Speaker)) }
       elif (last_chance) { !suspect(Who, caught_late_by(Speaker)) }
       else { !suspect(Who, caught_by(Speaker)) }.

@catch_false_task[says("{Speaker} claimed to have seen {Who} finish a task in {Room} at tick {Tick}, when it was there and saw no such thing")]
+claim_side(N, Speaker, Who, crewmate)
    : role(crewmate) & not innocent(Speaker) & line(N, _, tell(Claims)) & .member(saw_task(Who, Room, Tick), Claims)
    & stayed_in(Room, Tick) & not in_the_dark(Tick - 1, Tick) & not saw_task(Who, Room, Tick) & not .my_name(Who)
    <- !distrust(Speaker).

@hear_of_task[says("{Speaker} claimed to have seen {Who} finish a task")]
+claim_side(_, Speaker, Who, crewmate) : role(crewmate) & not .my_name(Speaker) & not distrusted(Speaker)
    <- if (caught(Who)) { !distrust(Speaker) }
       else { !suspect(Who, sworn_for(Speaker)); !clear_on_word(Who, Speaker, real_task) }.

@hear_rival_role[says("both {Speaker} and {Rival} had claimed to be the {Role}")]
+claim_role(_, Speaker, Role)
    : role(crewmate) & claimed_role(Rival, Role) & Rival \== Speaker & not claimed_role(Speaker, Role)
    <- +claimed_role(Speaker, Role); !suspect_one_of([Speaker, Rival], same_role).

@hear_role[says("{Speaker} claimed to be the {Role}")]
+claim_role(_, Speaker, Role) : role(crewmate) <- +claimed_role(Speaker, Role).

// Arguments. The game has checked that each one follows, so it counts whoever makes it.

@follow_proof[says("{Speaker} proved in line {N} that {Who} was an impostor")]
+argued(N, Speaker, accuse(Who), _, []) : role(crewmate) & not innocent(Who) <- !distrust(Who).

@follow_elimination[says("{Speaker} showed in line {N} that few but {Who} had the chance")]
+argued(N, Speaker, accuse(Who), only_chance, _) : role(crewmate) & line(N, _, accuse(_, only_chance(Named, _)))
    & scene(Victim, _, _, _)
    <- .abolish(one_of(_, chance_argued(Victim), _)); !suspect_one_of([Speaker | Named], chance_argued(Victim));
       if (Named = [_]) { !suspect(Who, sole_chance(Speaker)) } else { !suspect(Who, shared_chance(Speaker)) }.

@follow_clash[says("{Speaker} showed in line {N} that {Who} was an impostor, unless there was one among {Unless}")]
+argued(N, Speaker, accuse(Who), _, Unless) : role(crewmate)
    <- !suspect_one_of([Who | Unless], one_lied);
       if (not .my_name(Speaker) & Unless = [Speaker]) { !suspect(Who, challenged_by(Speaker)) }.

@follow_defence[says("{Speaker} showed in line {N} that {Who} could not have made the kill")]
+argued(N, Speaker, defend(Who), _, _) : role(crewmate) & not distrusted(Speaker) & not .my_name(Speaker)
    <- !suspect(Who, defended_by(Speaker)).

// An ejection shows who was telling the truth.

@close_groups[says("{Who} was an impostor, which explained every group that {Who} was in")]
+expelled(Who, impostor) : reads_the_record & role(crewmate)
    <- !discount(Who);
       for (one_of(Group, Why, Points) & .member(Who, Group)) { -one_of(Group, Why, Points) };
       .abolish(clue(_, named_by(Who), _)); .abolish(clue(_, backed_by(Who), _));
       .abolish(clue(_, caught_by(Who), _)); .abolish(clue(_, caught_late_by(Who), _));
       .abolish(clue(_, sworn_for(Who), _));
       .abolish(cleared_by(_, Who, _, _)); .abolish(claimed_role(Who, _)); .abolish(clue(_, challenged_by(Who), _));
       for (cleared_by(Who, Witness, Why, Points) & present(Witness)) { +clue(Witness, covered_for(Who, Why), Points) };
       for (word_against(Who, Speaker) & present(Speaker)) { !suspect(Speaker, exposed_one) }.

@drop_false_time[says("it had taken {Who}'s word for when {Victim} died")]
+!discount(Who) : timed_by(Who) & scene(Victim, _, _, _)
    <- .abolish(one_of(_, no_alibi(Victim), _)); .abolish(one_of(_, chance_argued(Victim), _));
       .abolish(clue(_, unplaced(Victim, _), _)).

@think_again_without[says("{Who} had said where others were")]
+!discount(Who) : claim_at(_, Who, Other, _, _, _) & Other \== Who
    <- !distrust(Who); .abolish(done_once(sum_up(_))); !sum_up.

@nothing_to_discount
+!discount(_).

@blame_accusers[says("{Who} turned out to be a crewmate, so whoever had sworn otherwise had lied")]
+expelled(Who, crewmate) : reads_the_record & role(crewmate)
    <- for ((word_against(Who, Liar) | word_against(Liar, Who)) & present(Liar) & not trusted(Liar)) {
           +false_witness(Liar, Who); !distrust(Liar)
       }.
