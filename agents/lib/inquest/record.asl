// What either side reads from the record of a meeting: when the victim died, and who has no alibi.
// It needs plans for !prepare, which opens a meeting, and for !tidy_up, which closes one.

follows_arguments.


{ says(window(Tick, Tick), "it put the death at tick {Tick}") }
{ says(window(From, To), "it put the death between ticks {From} and {To}") }
{ says(scene(Victim, Room, _, _), "{Victim} had been found in {Room}") }
{ says(present(Who), "{Who} was at the meeting") }
{ says(unaccounted(Players), "nobody had given an alibi for {Players}") }
{ says(not accounted_for(Who, _, _), "nobody had given {Who} an alibi") }
{ says(accounted_for(Who, From, To), "others kept {Who} from the scene between ticks {From} and {To}") }
{ says(claim_at(N, By, Who, Room, From, To), "in line {N}, {By} put {Who} in {Room} from tick {From} to {To}") }
{ says(claim_only(N, By, Room, From, To, All), "in line {N}, {By} put only {All} in {Room} from tick {From} to {To}") }
{ says(note_at(Who, Room, From, To, _), "its notes had {Who} in {Room} from tick {From} to {To}") }
{ says(note_only(Room, From, To, All, _), "its notes had only {All} in {Room} from tick {From} to {To}") }
{ says(note_death(Victim, From, To, _), "by its notes {Victim} died between ticks {From} and {To}") }
{ says(line(N, Speaker, Statement), "in line {N}, {Speaker} said {Statement}") }
{ says(reply_to(N), "it was owed a reply to line {N}") }
{ says(not tried(_), "it had not said so yet") }
{ says(roll(Percent), "it does so {Percent} times in 100") }
{ pin(window(_, _)) }

reads_the_record :- rule(testimony).

roll(Percent) :- .random(Draw) & 100 * Draw < Percent.

// A player learns who is gone only when it is first asked to speak.
present(Who) :- aboard(Who) & not victim(Who).

in_the_dark(From, To) :- blackout(First, Last) & From <= Last & To >= First.

// The time of death

alive_until(with(_, _, _, To), To + 1).
alive_until(tracked(_, _, _, To), To + 1).
alive_until(camera(_, _, To, _), To + 1).
alive_until(saw_go(_, _, _, Tick), Tick).
alive_until(logged(_, _, _, Tick), Tick).

// An impostor goes by what is said, since that is what the others go by.
noted_death(Victim, From, To, Note) :- role(crewmate) & note_death(Victim, From, To, Note).
noted_death(Victim, From, Last, Note) :-
    role(crewmate) & round(_, Last) & note_at(Victim, _, _, _, Note) & alive_until(Note, From).

@open_inquest[says("{Finder} had found {Victim}, who as far as it knew died between ticks {From} and {To}")]
+reported(Finder, Victim, _, _)
    : scene(Victim, _, Earliest, Last)
    & .findall(Tick, noted_death(Victim, Tick, _, _), Starts) & .max([Earliest | Starts], From)
    & .findall(Tick, role(crewmate) & note_death(Victim, _, Tick, _), Ends) & .min([Last | Ends], To)
    <- +caller(Finder); +own_window(From, To); +window(From, To); !prepare.

@miss_inquest[says("the dead take no part in a meeting")]
+reported(_, _, _, _) : reads_the_record.

@open_hearing[says("{Caller} had pressed the button")]
+pressed(Caller, _) : round(_, _) <- +caller(Caller); !prepare.

@narrow_window[says("{Speaker} put the death between ticks {From} and {To}")]
+claim_death(_, Speaker, Victim, From, To)
    : scene(Victim, _, _, _) & window(A, B) & From <= B & To >= A
    <- if ((From > A | To < B) & not distrusted(Speaker)) {
           -+window(math.max(A, From), math.min(B, To)); +timed_by(Speaker)
       }.

@widen_window[says("{Speaker} gave another time of death, and its notes did not say which was right")]
+claim_death(_, Speaker, Victim, From, To)
    : scene(Victim, _, _, _) & window(A, B) & own_window(First, Last) & From <= Last & To >= First
    <- -+window(math.max(First, math.min(A, From)), math.min(Last, math.max(B, To))); +time_disputed.

@keep_window[says("its notes ruled out the time of death that {Speaker} gave")]
+claim_death(_, Speaker, Victim, _, _) : scene(Victim, _, _, _) <- +time_disputed.

// Alibis. Reach counts the vents, and nobody's own word clears it.

said_away(Who, Tick) :-
    claim_at(_, By, Who, Room, From, To) & By \== Who & to_scene(Room, Steps)
    & Tick < To + Steps & Tick > From - Steps & Steps > 0 & not distrusted(By).
said_away(Who, Tick) :-
    scene(_, Room, _, _) & claim_only(_, By, Room, From, To, All) & From <= Tick & Tick <= To
    & By \== Who & not .member(Who, All) & not distrusted(By).
said_away(Who, Tick) :-
    claim_near(_, By, Who, Room, When) & By \== Who & to_scene(Room, Steps)
    & Tick > When - Steps & Tick < When + Steps - 1 & not distrusted(By).

noted_away(Who, Tick, Note) :-
    note_at(Who, Room, From, To, Note) & to_scene(Room, Steps)
    & Tick < To + Steps & Tick > From - Steps & Steps > 0.
noted_away(Who, Tick, Note) :-
    scene(_, Room, _, _) & note_only(Room, From, To, All, Note) & From <= Tick & Tick <= To
    & not .member(Who, All).

out_of_reach(Who, From, To) :- not (.range(Tick, From, To) & not said_away(Who, Tick)).

accounted_for(Who, From, To) :- out_of_reach(Who, From, To).
accounted_for(Who, _, _) :- claim_side(_, By, Who, crewmate) & not distrusted(By).

unaccounted(Players) :- window(From, To) & .findall(Who, aboard(Who) & not accounted_for(Who, From, To), Players).

// Accusations

accuses(Speaker, Who) :- line(_, Speaker, accuse(Who)).
accuses(Speaker, Who) :- argued(_, Speaker, accuse(Who), _, _).
accuses(Speaker, Who) :- claim_side(_, Speaker, Who, impostor).

backs(Speaker, Who) :- line(_, Speaker, vouch(Who)) | argued(_, Speaker, defend(Who), _, _).

// There is a proof, or two players each give their word against a third.
exposed(Who) :- argued(_, _, accuse(Who), _, []).
exposed(Who) :- word_against(Who, One) & word_against(Who, Other) & One \== Other.

word_against(Who, Speaker) :- claim_side(_, Speaker, Who, impostor).
word_against(Who, Speaker) :- argued(_, Speaker, accuse(Who), Kind, [Speaker]) & Kind \== only_chance.

@close_inquest
+adjourned(Tick) : reads_the_record <-
    .abolish(caller(_)); .abolish(window(_, _)); .abolish(own_window(_, _)); .abolish(timed_by(_));
    .abolish(tried(_)); .abolish(resolved(_, _)); .abolish(done_once(_)); .abolish(dark(_));
    -time_disputed; -+last_meeting(Tick);
    !tidy_up.
