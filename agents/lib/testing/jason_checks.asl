// What an include of Jason's test_assert.asl reads.

{ include("unbound.asl") }
{ include("checks.asl") }
