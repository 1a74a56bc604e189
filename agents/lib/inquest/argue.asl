// A crewmate at an inquest: what it must say first, its last word, and its vote.
// It needs floor.asl, and voyage/investigate.asl after it.

{ include("listen.asl") }
{ include("sum_up.asl") }
{ include("weights.asl") }
{ include("legwork.asl") }

{ says(sure_enough(_, Percent), "{Percent}% was enough for it") }
{ says(hunch(Who, Points), "it had {Points} points against {Who}") }

fair_game(Who) :- role(crewmate) & not trusted(Who).
tellable(_, _, _, _) :- role(crewmate).
account(Stays) :- role(crewmate) & my_route(Stays).

audits :- role(crewmate) & not skill(1).

hunch(Who, Points) :-
    role(crewmate) & suspicion(Who, Known)
    & .findall(Worth, window(_, _) & bearing(Who, Bearing) & worth(unplaced(_, Bearing), Worth), Worths)
    & (Worths = [Near | _] | Worths = [] & Near = 0) & Points = Known + Near.

// It votes on less after an argument or an eyewitness, since the others have heard that too.
usual_bar(_, 35) :- last_chance.
usual_bar(Who, 52) :- not last_chance & (argued(_, _, accuse(Who), _, _) | word_against(Who, _)).
usual_bar(_, 80) :- not last_chance.

caution(Points) :- .findall(Extra, needs_more_proof(Extra), Extras) & Points = math.sum([0 | Extras]).

needs_more_proof(10) :- skill(1).

sure_enough(Who, Percent) :- caution(Extra) & usual_bar(Who, Bar) & Percent >= Bar + Extra.

inclined(floor(crewmate), speak_up).
inclined(dispute(convinced), second).
inclined(dispute(unconvinced), stay_out).

@tell_the_truth
+!get_story_straight : role(crewmate).

@prepare_to_testify
+!prepare : role(crewmate) <-
    for (went_with(Who, Victim) & victim(Victim)) { !suspect(Who, led_away(Victim)) };
    !draw_mood; !make_up_mind(floor, floor(crewmate)).

@put_notes_away
+!tidy_up : role(crewmate) <-
    .abolish(objection(_, _)); .abolish(seen(_, _, _)); .abolish(went_with(_, _)); .abolish(body_in(_));
    -+audited(0); !set_out.

@carry_on[says("a meeting or an invitation had cut its errand short")]
+turn : role(crewmate) & rule(testimony) <- !do_chores.

@note_passer_by[says("it saw {Who} go to {Room} at tick {Tick}")]
+moved(Who, _, Room, Tick) : role(crewmate) & rule(testimony) <- +seen(Who, Room, Tick).

// What cannot wait

@bear_witness_to_kill[says("it saw {Killer} kill {Victim} in {Room} at tick {Tick}")]
+!press(_)
    : saw_kill(Killer, Victim, Room, Tick) & role(crewmate) & aboard(Killer) & not tried(caught(Killer))
    & not exposed(Killer)
    <- +tried(caught(Killer));
       if (victim(Victim)) { !put(saw_kill(Killer, Victim, Room, Tick)) } else { !put(saw_kill(Killer, Victim)) }.

@bear_witness_to_vent[says("it saw {Who} use the vent in {Room} at tick {Tick}")]
+!press(_)
    : saw_vent(Who, Room, Tick) & role(crewmate) & aboard(Who) & not tried(caught(Who)) & not exposed(Who)
    & round(First, _)
    <- +tried(caught(Who));
       if (Tick >= First) { !put(saw_vent(Who, Room, Tick)) } else { !put(saw_vent(Who, Room)) }.

@challenge[says("it had an objection to raise against {Who}")]
+!press(_)
    : objection(Who, Grounds) & gives_grounds & not tried(accuse(Who, Grounds)) & not exposed(Who)
    & not argued_out(Who) & .my_name(Me) & not (argued(_, _, accuse(Who), _, Unless) & .member(Me, Unless))
    & not word_against(Who, Me) & not argued_between(Who, Me)
    <- !put(accuse(Who, Grounds)).

@challenge_plainly[says("{Who} had lied, and it could only tell its own note")]
+!press(_)
    : objection(Who, Grounds) & not gives_grounds & Grounds =.. [_, [_, Note], _] & not tried(tell([Note]))
    & not exposed(Who)
    <- !put(tell([Note])).

@name_known_liar[says("it was sure of {Who}, whom nobody had accused")]
+!press(_) : distrusted(Who) & role(crewmate) & aboard(Who) & not accuses(_, Who) & not tried(accuse(Who))
    <- !put(accuse(Who)).

@give_time_of_death[says("its notes narrowed down when {Victim} died")]
+!press(_)
    : not done_once(alibis(_, _)) & own_window(From, To) & window(A, B) & scene(Victim, _, Earliest, Last)
    & (From == A & From > Earliest | To == B & To < Last) & not reply_to(_) & not exposed(_)
    & noted_death(Victim, Start, End, Note)
    & (Start == A & Start > Earliest & not (claim_death(_, By, Victim, Said, _) & Said >= Start & not distrusted(By))
     | End == B & End < Last & not (claim_death(_, By, Victim, _, Said) & Said <= End & not distrusted(By)))
    & not tried(tell([Note]))
    <- !put(tell([Note])).

@speak_for_proven[says("{Who} had been accused, and it knew {Who} to be a crewmate")]
+!press(_)
    : trusted(Who) & accuses(_, Who) & role(crewmate) & not reply_to(_) & not backs(_, Who) & may_back(Who)
    & aboard(Who)
    <- !put(vouch(Who)).

@nothing_pressing
+!press(Round) : role(crewmate) <- !volunteer(Round).

// The last word

@weigh_up
+!conclude(_) : role(crewmate) <- !sum_up; ?likeliest(Who, Percent); !declare(Who, Percent).

@accuse_likeliest[says("it put the chance that {Who} was an impostor at {Percent}%, and nobody had accused {Who}")]
+!declare(Who, Percent) : sure_enough(Who, Percent) & not accuses(_, Who) & may_accuse(Who) <- !put(accuse(Who)).

@agree[says("it put the chance that {Who} was an impostor at {Percent}%, and {Who} had been accused")]
+!declare(Who, Percent) : sure_enough(Who, Percent) & .my_name(Me) & not accuses(Me, Who) & not line(_, _, accuse(Who))
    <- !make_up_mind(side, dispute(convinced)); !take_side(Who).

@disagree[says("{Who} had been accused, and it was not convinced")]
+!declare(Likeliest, Percent)
    : accuses(Speaker, Who) & aboard(Who) & aboard(Speaker) & not (Who == Likeliest & sure_enough(Who, Percent))
    & not backs(_, Who)
    <- !make_up_mind(side, dispute(unconvinced)); !take_side(Who).

@doubt_in_silence[says("its likeliest impostor was {Who}, and {Percent}% was too little to accuse on")]
+!declare(Who, Percent) : not sure_enough(Who, Percent) <- wait.

@keep_counsel[says("it had nothing to add")]
+!declare(_, _) <- wait.

// The ballot

@weigh_and_vote
+ballot : reads_the_record & role(crewmate) <- !sum_up; !cast_vote.

@stand_by_its_word[says("it had spoken up for {Who}, and nothing had been proved since")]
+!cast_vote : role(crewmate) & done_once(spare(Who)) & not challenged(Who) & likeliest(Who, _) <- vote(skip).

@vote_likeliest
+!cast_vote : role(crewmate) & likeliest(Who, Percent) & sure_enough(Who, Percent) <- vote(Who).

@press_its_charge[says("it had accused {Who}, and still thought {Who} the likeliest impostor, at {Percent}%")]
+!cast_vote : role(crewmate) & .my_name(Me) & accuses(Me, _) & likeliest(Who, Percent) & accuses(Me, Who) & Percent >= 35
    <- vote(Who).

@keep_its_word[says("it had backed the accusation against {Who}")]
+!cast_vote : role(crewmate) & done_once(pledge(Who)) & not exposed(_) <- vote(Who).

@vote_for_nobody[says("nobody was likely enough to be an impostor")]
+!cast_vote : role(crewmate) <- vote(skip).
