// A character's tell. With habit(Name, AsCrewmate, AsImpostor) it is in the mood for that habit at
// so many meetings in 100. Its rule urge(Name, Statement) gives what it then says, or `route`.

{ says(in_mood(Habit), "it was in the mood to {Habit}") }
{ says(habit(Habit, Honest, Guilty), "it tends to {Habit} at {Honest}% of meetings as a crewmate, and {Guilty}% as an impostor") }
{ pin(habit(_, _, _)) }
{ pin(in_mood(_)) }

by_its_account(Room, Tick) :-
    (story(Stays) | not story(_) & my_route(Stays)) & .member(stay(Room, From, To), Stays) & From <= Tick & Tick <= To.

@feel_urge[says("as {Role} it tends to {Habit} at {Percent}% of meetings")]
+!draw_mood
    : habit(Habit, Honest, Guilty) & role(Role)
    & (Role = crewmate & Percent = Honest | Role = impostor & Percent = Guilty) & roll(Percent)
    <- +in_mood(Habit).

@feel_no_urge
+!draw_mood <- -in_mood(_).
