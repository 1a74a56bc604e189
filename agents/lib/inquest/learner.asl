// A character whose Q-table makes its social moves: when to speak, whom to back and when to lie.
// Include it before character.asl.

{ include("../learning.asl") }

plays(inquest, either).
learns_from(team).

// The only reward comes at the very end, so traces carry it back to every choice in full.
algorithm(sarsa_lambda).
trace_decay(1).
disc_factor(1).
learn_rate(0.01).
epsilon(0.5).

cell(floor(Part), Move) :- .member(Part, [crewmate, killer, accomplice]) & .member(Move, [speak_up, hold_back]).
cell(dispute(Kind), Move) :-
    .member(Kind, [convinced, unconvinced, partner_accuses, partner_accused, two_crewmates])
    & .member(Move, [second, defend, stay_out]).
cell(lie(Guilt, Stage), Move) :-
    .member(Guilt, [killer, accomplice]) & .member(Stage, [early, endgame])
    & .member(Move, [cover_only, false_alibi, false_role, frame]).

@consult_table[says("its Q-table chooses how it behaves in {Situation}")]
+!make_up_mind(Topic, Situation) <- !decide(Situation); ?my_act(Move); +resolved(Topic, Move).

@take_reward[says("it was paid {R}")]
+reward(R) <- !reward(R).

@close_episode[says("the game was over")]
+game_over(_) <- !end_episode.

// Its states, in words.
{ says(st(floor(crewmate)), "a meeting had opened, and it had nothing to hide") }
{ says(st(floor(killer)), "a meeting had opened about its own kill") }
{ says(st(floor(accomplice)), "a meeting had opened, but not about a kill of its own") }
{ says(st(dispute(convinced)), "it agreed with an accusation") }
{ says(st(dispute(unconvinced)), "it doubted an accusation") }
{ says(st(dispute(partner_accuses)), "its partner had accused a crewmate") }
{ says(st(dispute(partner_accused)), "its partner had been accused") }
{ says(st(dispute(two_crewmates)), "one crewmate had accused another") }
{ says(st(lie(Guilt, early)), "it was the {Guilt}, and the game was far from won") }
{ says(st(lie(Guilt, endgame)), "it was the {Guilt}, and one wrong ejection would all but win the game") }
