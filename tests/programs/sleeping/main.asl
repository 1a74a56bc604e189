!main.

+!main <- .wait(300); .send(guard, signal, knock); .wait(300); .stopMAS.
