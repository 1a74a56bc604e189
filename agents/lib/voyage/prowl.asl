// All that an impostor needs between meetings.

{ include("ship.asl") }
{ include("notebook.asl") }
{ include("hunt.asl") }
