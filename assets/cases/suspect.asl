// A suspect in a case, in either role.

{ include("lib/night.asl") }
{ include("lib/account.asl") }
{ include("lib/lies.asl") }
{ include("lib/vote.asl") }
