// Whoever wants a tool that is in use waits for it.

percept(Agent, holding(Tool)) :- held(Tool, Agent).

+!act(Agent, take(Tool)) <- while (held(Tool, _)) { .wait(not held(Tool, _)) }; +held(Tool, Agent).

+!act(Agent, put_back(Tool)) <- -held(Tool, Agent).
