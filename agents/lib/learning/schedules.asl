// epsilon_schedule(Shape) and learn_rate_schedule(Shape) set epsilon and learn_rate before each
// episode. A shape is linear(From, To, Episodes) or exponential(From, To, Episodes).

episodes(0).

progress(Episodes, Part) :- episodes(Done) & Part = math.min(1, Done / Episodes).

scheduled(linear(From, To, Episodes), Value) :-
    progress(Episodes, Part) & Value = From + (To - From) * Part.
scheduled(exponential(From, To, Episodes), Value) :-
    progress(Episodes, Part) & Value = From * (To / From) ** Part.

@follow_schedules[says("its rates follow any schedules that it has")]
+!follow_schedules
    <-  if (epsilon_schedule(Shape) & scheduled(Shape, Epsilon)) { -+epsilon(Epsilon) };
        if (learn_rate_schedule(Other) & scheduled(Other, Alpha)) { -+learn_rate(Alpha) }.
