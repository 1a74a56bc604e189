// A learner with no game around it. It lives in a corridor of five rooms, starts in the first, and
// is paid 1 for walking out of the last. With a discount of 0.9, walking right from room N is worth
// 0.9 to the power of 5 - N, and that is what it finds.

{ include("lib/learning.asl") }

algorithm(q_learning).     // or sarsa, or sarsa_lambda
trace_decay(0.8).          // for sarsa_lambda alone
learn_rate(0.2).
disc_factor(0.9).
epsilon(0.5).
epsilon_schedule(linear(0.5, 0, 100)).
practice(200).

cell(Room, Way) :- .range(Room, 1, 5) & .member(Way, [left, right]).

leads(Room, left, math.max(1, Room - 1)).
leads(Room, right, Room + 1).

// For the lab: see corridor.ron.
measure(first_step, Value) :- st_act(1, right, Value).

!practise.

@practise
+!practise : episodes(Done) & practice(Planned) & Done < Planned <- !walk(1); !practise.

@report
+!practise
    <-  for (.range(Room, 1, 5) & st_act(Room, right, Right) & st_act(Room, left, Left)) {
            .print("room ", Room, ": right ", math.round(100 * Right) / 100,
                   ", left ", math.round(100 * Left) / 100)
        }.

@walk_out[says("it has walked out of the last room")]
+!walk(6) <- !reward(1); !end_episode.

@walk
+!walk(Room) <- !decide(Room); ?my_act(Way); ?leads(Room, Way, Next); !walk(Next).
