// What an include of Jason's tester_agent.asl reads.

{ include("unbound.asl") }
{ include("../assertions.asl") }
