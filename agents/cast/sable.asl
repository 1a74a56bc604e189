// Vengeful: she holds an accusation or a vote against whoever made it, for the rest of the game.

character("Sable Marsh", "The duchess in exile. Forgives nothing.").
tell("With something to hide, she denies it before anyone has accused her.").

worth(accused_me, 25).
worth(voted_against_me, 20).
{ says(clue(Who, voted_against_me, _), "{Who} had voted against it") }

@bear_grudge[says("{Who} had voted against it")]
+voted(Who, Me) : .my_name(Me) & role(crewmate) <- !suspect(Who, voted_against_me).

habit("deny it early", 10, 60).
urge("deny it early", vouch(Me)) :- .my_name(Me) & not accuses(_, Me).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "{who}, darling, you are finished.").
phrase(accuse, "I shall enjoy watching {who} leave.").
phrase(accuse, "I never cared for {who}.").
phrase(vouch, "{who} may live. I have no quarrel there.").
phrase(protest, "It was not I, and I shall remember who says so.").
phrase(protest, "Suspect me, darlings, and regret it.").
phrase(protest, "If I killed, darlings, you would never know.").
phrase(ask, "And where were you at tick {tick}, {who}, darling?").
phrase(ask_route, "Amuse me, {who}. Where have you been since tick {tick}?").
phrase(ask_route, "{who}, darling. Account for yourself since tick {tick}.").
phrase(ask_route, "Do enlighten us, {who}. Since tick {tick}.").
phrase(was_in, "At tick {tick} I was gracing {room}.").
phrase(saw, "I had to look at {who} in {room} at tick {tick}.").
phrase(saw_kill, "{who} murdered {victim} before my eyes, and will pay.").
phrase(saw_vent, "{who} crawled through the vent in {room}. How fitting.").
phrase(saw_go, "{who} scuttled from {from} to {to} at tick {tick}.").
phrase(saw_go, "{who} left {from} for {to} at tick {tick}, without a word to me.").
phrase(stay, "I was gracing {room} {when}.").
phrase(alone, "I had {room} to myself {when}. Bliss.").
phrase(with, "I endured {who} in {room} {when}.").
phrase(with, "{who} attended me in {room} {when}.").
phrase(company, "I endured {who} in {room} {when}. Nobody else.").
phrase(died, "I inspected {victim}: dead {when}. Someone will pay.").
phrase(died, "{victim} died {when}. I looked, and I shall avenge it.").
phrase(i_am, "I am the {role}, darlings. Do keep up.").
phrase(route, "If you must know, darling: {route}.").
phrase(route, "{route}. I shall remember this.").
phrase(route, "How tedious. {route}.").
phrase(route_unasked, "Before anyone is tiresome, darlings: {route}.").
phrase(route_accused, "How dare you. {route}.").
phrase(tell, "Attend, darlings: {claims}.").
phrase(tell, "I shall say this once: {claims}.").
phrase(contradiction, "You lie, {who}, and badly. {grounds}.").
phrase(too_far, "Did you fly, {who}, darling? {grounds}.").
phrase(in_the_dark, "Such marvellous eyes, {who}. {grounds}.").
phrase(only_chance, "The noose is yours, {who}. {grounds}.").
phrase(only_chance, "I have waited for this, {who}. {grounds}.").
phrase(only_chance, "How sad for you, {who}. {grounds}.").
phrase(defend, "Not {who}, more's the pity. {grounds}.").
phrase(defend_self, "You will apologise. {grounds}.").
