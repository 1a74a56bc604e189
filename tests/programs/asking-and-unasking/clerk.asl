price(tea, 2)[since(1999)].
price(jam, 3)[source(farmer)].

@counting +!count(N) <- .print(N); .wait(200); !count(N + 1).
+!teach <- .send(main, tell, {cheap(tea) :- sale}).
