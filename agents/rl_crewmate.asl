// The paper's learning crewmate. Its Q-table has 3 states, each alone or under one of 8
// interruptions, by 9 actions. Plans only carry out what the table chooses.

{ include("lib/learning.asl") }
{ include("lib/trust.asl") }

plays(classic, crewmate).

learn_rate(0.2).
disc_factor(0.1).
epsilon(0.7).
epsilon_schedule(linear(0.7, 0.2, 2000)).

stance(S) :- .member(S, [standing, taskDetected, nothingToDo]).

interruption(I) :- .member(I, [wasFixing, wasKilling, advantageReceived,
    trustsAccuser, trustsAccused, distrustsAccuser, distrustsAccused, cannotTell]).

situation(S) :- stance(S).
situation(s(S, I)) :- interruption(I) & stance(S).

cell(S, A) :- situation(S) & .member(A, [look, repair, move, trust, untrust,
    voteForAccused, voteForAccuser, dontVote, report]).

// How a report looks to it, by its trust in the two players.
outlook(Accuser, Accused, cannotTell) :- rank(Accuser, Rank) & rank(Accused, Rank).
outlook(Accuser, _, trustsAccuser) :- trusted(Accuser).
outlook(_, Accused, trustsAccused) :- trusted(Accused).
outlook(Accuser, _, distrustsAccuser) :- distrusted(Accuser).
outlook(_, Accused, distrustsAccused) :- distrusted(Accused).

@hear_report[says("{Accuser} reported {Accused}, which it saw as {Outlook}")]
+new_st(s(S, reported), R) : dispute(Accuser, Accused) & outlook(Accuser, Accused, Outlook)
    <-  !reward(R); !decide(s(S, Outlook)); !act.

@come_to_trust[says("its Q-table chose to trust {Who}")]
+!act : my_act(trust) & about(Who) & not distrusted(Who) <- !trust(Who); trust.

@come_to_distrust[says("its Q-table chose to distrust {Who}")]
+!act : my_act(untrust) & about(Who) <- !distrust(Who); untrust.

@side_with_accuser[says("its Q-table chose to believe {Accuser} against {Accused}")]
+!act : my_act(voteForAccused) & dispute(Accuser, Accused)
    <-  !trust(Accuser); !distrust(Accused); voteForAccused.

@side_with_accused[says("its Q-table chose to believe {Accused} against {Accuser}")]
+!act : my_act(voteForAccuser) & dispute(Accuser, Accused)
    <-  !trust(Accused); !distrust(Accuser); voteForAccuser.

@doubt_both[says("its Q-table chose not to vote, though it trusted both {Accuser} and {Accused}")]
+!act : my_act(dontVote) & dispute(Accuser, Accused) & trusted(Accuser) & trusted(Accused)
    <-  !doubt(Accuser); !doubt(Accused); dontVote.

{ include("lib/classic_learner.asl") }

{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

// Its states, in words.
{ says(st(standing), "it had not just looked round") }
{ says(st(taskDetected), "it had found a broken machine") }
{ says(st(nothingToDo), "it had nothing to repair") }
{ says(st(wasFixing), "it had seen somebody working") }
{ says(st(wasKilling), "it had seen a kill") }
{ says(st(advantageReceived), "it had the chance to report first") }
{ says(st(trustsAccuser), "it trusted the accuser") }
{ says(st(trustsAccused), "it trusted the accused") }
{ says(st(distrustsAccuser), "it distrusted the accuser") }
{ says(st(distrustsAccused), "it distrusted the accused") }
{ says(st(cannotTell), "it thought the same of both sides of a dispute") }
{ says(st(s(S, Interruption)), "{S} and {Interruption}") }
