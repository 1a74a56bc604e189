// With no radio, everyone runs to the reactor, and whoever is near sees to the lights.

{ says(on_call(reactor), "it could not know whether anyone else was going") }
{ says(on_call(lights), "it was close to the switches") }

on_call(reactor).
on_call(lights) :- sabotaged(lights, Room) & away(Room, Steps) & Steps <= 2.
