// Other agents for a test to talk to. It teaches them what they need with `tell` and `tellHow`.

@[test_helper]
+!create_mock_agent(Name) : .my_name(Me) <-
    .create_agent(Name, "mock.asl");
    .send(Name, tell, mock_owner(Me)).

// The virtual clock passes a millisecond only after a hundred rounds, or when every agent is idle.
// By then a mock that had a message has said that it is awake.
@[test_helper]
+!wait_idle(Name) <- .wait(1); .wait(sleeping(Name)).
