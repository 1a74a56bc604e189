// A bot may keep heard/2, seen/3 and death/4 itself.
{ include("lib/voyage/ship.asl") }
{ include("lib/voyage/deduce.asl") }

aboard(red). aboard(blue).
heard(blue, saw_kill(red, cyan)).
death(cyan, lab, 3, 4). seen(blue, helm, 3). seen(blue, helm, 4).

!weigh.
+!weigh <- for (aboard(Who) & clue(Who, Why, Weight)) { .print(Who, " ", Why, " ", Weight) }.
