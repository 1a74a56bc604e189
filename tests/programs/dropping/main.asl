// Dropping events, intentions and what is yet to come.
!go.
+!go <- !one_event; !all_events; !!errand; .drop_desire(errand); .wait(100);
        !!errand; .wait(10); .drop_future_intention(say(errand)).
@a[atomic] +!one_event <- !!say(dropped); !!say(kept); .drop_event(say(dropped)).
@b[atomic] +!all_events <- .wait(1); !!say(first); !!say(second); .drop_all_events.
+!errand <- .wait(50); !say(errand).
+!intentions <- !!errand; .wait(10); .drop_all_intentions; !say(spared).
+!desires <- !!errand; .drop_all_desires; !say(spared).
+!say(Word) <- .print(Word).
