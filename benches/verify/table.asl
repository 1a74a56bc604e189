percept(Agent, holding(Fork)) :- held(Fork, Agent).

+!act(Agent, take(Fork)) <- while (held(Fork, _)) { .wait(not held(Fork, _)) }; +held(Fork, Agent).
+!act(Agent, put(Fork)) <- -held(Fork, Agent).
