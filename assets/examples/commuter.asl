// Learned plan selection. Every plan for !commute applies every day, but which one gets there on
// time depends on the weather, and nobody has told the agent how.
{ deliberation(plans(learned, commute)) }
{ include("lib/learned_plans.asl") }

learn_rate(0.1).
epsilon(0.1).
days(300).

plan_state(commute, Weather) :- weather(Weather).

@cycle
+!commute <- ?on_time(cycle).

@drive
+!commute <- ?on_time(drive).

@tram
+!commute <- ?on_time(tram).

// ---- The world, which the choice never looks at

chance(sun, cycle, 0.9).   chance(sun, drive, 0.5).   chance(sun, tram, 0.6).
chance(rain, cycle, 0.3).  chance(rain, drive, 0.9).  chance(rain, tram, 0.5).
chance(snow, cycle, 0.1).  chance(snow, drive, 0.2).  chance(snow, tram, 0.8).

on_time(Way) :- weather(Weather) & chance(Weather, Way, Chance) & .random(Roll) & Roll < Chance.

!live.

+!live : days(Days)
    <-  for (.range(Day, 1, Days)) { .random([sun, rain, snow], Weather); -+weather(Weather); !day(Day) };
        .count(punctual(_), Count);
        +measure(on_time, Count / Days);
        .print("on time on ", Count, " of ", Days, " days").

+!day(Day) <- !commute; +punctual(Day).
-!day(_).
