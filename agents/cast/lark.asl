// Nosy: she lives at the cameras, likes company, and makes much of who was near the scene.

character("Lark Winslow", "The steward. Knows everyone's business.").
tell("She usually has gossip about who took which door. With something to hide, it dries up.").

keen_on(cameras).
keen_on(company).
keen_on(comings_and_goings).

habit("gossip", 65, 12).
urge("gossip", tell([Note])) :-
    Note = saw_go(Who, From, To, Tick)
    & .findall(Note, note_at(Who, To, _, _, Note) & aboard(Who) & not partner(Who) & not scene(_, From, _, _)
                     & not scene(_, To, _, _) & not in_the_dark(Tick - 1, Tick + 1), Notes)
    & .random(Notes, Note) & not story(_).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "Well, if you ask me, it's {who}.").
phrase(accuse, "Not to gossip, but it's so obviously {who}.").
phrase(accuse, "I always said there was something about {who}.").
phrase(vouch, "Oh, {who}'s a sweetheart. I'd have heard.").
phrase(protest, "Me? Who's been saying that?").
phrase(protest, "Well! I never did!").
phrase(protest, "Now who started that one?").
phrase(ask, "So, {who}, where were you at tick {tick}? Do tell.").
phrase(ask_route, "Spill, {who}! Where've you been since tick {tick}?").
phrase(ask_route, "{who}, dear, nobody's seen you since tick {tick}. Do tell.").
phrase(ask_route, "{who}, I'm dying to know. Where've you been since tick {tick}?").
phrase(was_in, "Tick {tick}? {room}, dear. Ask anyone.").
phrase(saw, "Guess who was in {room} at tick {tick}? {who}!").
phrase(saw_kill, "You'll never guess! {who} killed {victim}! I saw!").
phrase(saw_vent, "Scandal! {who}, in the vent, in {room}!").
phrase(saw_go, "Guess who nipped from {from} to {to} at tick {tick}? {who}!").
phrase(saw_go, "Not to gossip, but {who} left {from} for {to} at tick {tick}.").
phrase(saw_go, "I couldn't help noticing {who} slip from {from} to {to} at tick {tick}.").
phrase(saw_go, "A little bird saw {who} go {from} to {to} at tick {tick}. The bird was me.").
phrase(stay, "I was in {room} {when}, dears.").
phrase(alone, "{room}, {when}, and not a soul to talk to.").
phrase(with, "I was with {who} in {room} {when}. Such a chat!").
phrase(with, "{who} and I had a natter in {room} {when}.").
phrase(company, "I was in {room} {when} with only {who}, dears.").
phrase(died, "I had a peek at {victim}. Died {when}, poor lamb.").
phrase(died, "Have you heard? {victim} died {when}. I looked!").
phrase(i_am, "Don't spread it about, but I'm the {role}.").
phrase(route, "Ooh, my turn! {route}.").
phrase(route, "Well, dear: {route}.").
phrase(route, "Since you ask so nicely: {route}.").
phrase(route_unasked, "Before anyone starts a rumour about me: {route}.").
phrase(route_accused, "What a wicked story! Here's the true one: {route}.").
phrase(tell, "Between ourselves, {claims}.").
phrase(tell, "You didn't hear it from me, but {claims}.").
phrase(contradiction, "Ooh, {who}, you fibber! {grounds}.").
phrase(too_far, "You do get about, {who}! {grounds}.").
phrase(in_the_dark, "Funny thing, {who}, dear. {grounds}.").
phrase(only_chance, "People will talk, {who}. {grounds}.").
phrase(only_chance, "Far be it from me, but {who}! {grounds}.").
phrase(only_chance, "Oh, this is juicy. It's {who}. {grounds}.").
phrase(defend, "It's not {who}, dears. {grounds}.").
phrase(defend_self, "Ask around, dear. {grounds}.").
