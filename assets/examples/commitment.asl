// One goal, and three pieces of news. Change the strategy to single_minded or open_minded, and
// the agent lets go of the goal at another moment.
{ deliberation(commitment(blind)) }

needed(pump).
spare_part.

desire(mended(M), 1) :- needed(M).
impossible(mended(_)) :- not spare_part.

@tinker[says("the {M} is not mended yet")]
+!mended(M) <- .print("works on the ", M); .wait(100); !mended(M).

^!mended(_)[state(finished)] <- .print("lets go").

!news.

+!news
    <-  .wait(150); .print("news: nobody needs the pump any more"); -needed(pump);
        .wait(200); .print("news: the last spare part is gone"); -spare_part;
        .wait(200); .print("news: someone else has mended the pump"); +mended(pump).
