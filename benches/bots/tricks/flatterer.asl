// Swears that it saw its partner finish a task. With no partner, it swears it of anyone without an alibi.

favourite(Who) :- partner(Who) & aboard(Who).
favourite(Who) :- role(crewmate) & unaccounted([Who | _]).

+speak(_, _) : not tried(saw_task(_, _, _)) & favourite(Who) & round(Tick, _) & meeting_room(Room)
    <- !put(saw_task(Who, Room, Tick)).

{ include("lib/inquest/character.asl") }
