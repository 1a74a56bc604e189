// A voyage crewmate that keeps a notebook, checks alibis, and votes on the weight of the clues.
// In lib/voyage/, investigate.asl has its desires, deduce.asl its reasoning and testify.asl what it
// says.

{ include("lib/voyage/investigate.asl") }

{ says(on_call(reactor), "it could not know whether anyone else was going") }
{ says(on_call(lights), "it was close to the switches") }

on_call(reactor).
on_call(lights) :- sabotaged(lights, Room) & away(Room, Steps) & Steps <= 2.

{ accepts(nothing) }
