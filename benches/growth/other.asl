+!ping[source(Sender)] <- .send(Sender, tell, pong).
+?slow(_) <- .wait(5000).
