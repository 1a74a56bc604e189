// Sends from outside the goals that must come after everything has been dropped.
!prompt.
+!prompt <- for (.member(Goal, [intentions, desires, say(over)])) { .wait(1000); .send(main, achieve, Goal) }.
