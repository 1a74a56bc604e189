// Gullible: a bare word moves him three times as far as it moves the others, and he joins in with accusations
// that he cannot follow.

character("Pip Tansy", "The cadet. Believes whoever spoke last.").
tell("With something to hide, he is quick to vouch for whoever called the meeting.").

worth(named_by(_), 14).
worth(backed_by(_), -14).
worth(caught_by(_), 45).
inclined(dispute(unconvinced), second) :- roll(50).

habit("praise the caller", 12, 65).
urge("praise the caller", vouch(Who)) :- caller(Who) & aboard(Who) & may_back(Who) & not distrusted(Who).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "Oh gosh. It's {who}, isn't it?").
phrase(accuse, "Um, I think it's {who}? Sorry, {who}!").
phrase(accuse, "I don't like to say it, but, um, {who}?").
phrase(vouch, "{who} wouldn't! {who}'s always been nice to me.").
phrase(vouch, "It can't be {who}, surely!").
phrase(protest, "Me? I've only been aboard a week!").
phrase(protest, "I didn't! Cross my heart!").
phrase(protest, "I can't even find the canteen!").
phrase(ask, "Um, {who}? Where were you at tick {tick}?").
phrase(ask_route, "Sorry, {who}, but where've you been since tick {tick}?").
phrase(ask_route, "{who}, um, could you say where you went after tick {tick}?").
phrase(ask_route, "{who}, I'm sure it's nothing, but where were you after tick {tick}?").
phrase(was_in, "Tick {tick}? Oh! I was in {room}!").
phrase(saw, "Ooh, I saw {who} in {room} at tick {tick}!").
phrase(saw_kill, "{who} killed {victim}! Right in front of me! Oh gosh!").
phrase(saw_vent, "{who} climbed in the vent in {room}! Is that allowed?").
phrase(saw_go, "Ooh, {who} went from {from} to {to} at tick {tick}!").
phrase(saw_go, "I said hello to {who} at tick {tick}! Going from {from} to {to}!").
phrase(stay, "I was in {room} {when}, honest!").
phrase(alone, "I was all by myself in {room} {when}. It was spooky.").
phrase(with, "Ooh, {who} was with me! In {room}, {when}!").
phrase(with, "{who} kept me company in {room} {when}, honest!").
phrase(company, "I was in {room} {when} with just {who}, honest!").
phrase(died, "I looked at poor {victim}. It happened {when}. I feel sick.").
phrase(died, "Poor {victim}! I checked, and it was {when}.").
phrase(i_am, "They made me the {role}! Me!").
phrase(route, "Um, okay! {route}. Is that right?").
phrase(route, "Gosh, let's see: {route}.").
phrase(route, "I wrote it on my hand! {route}.").
phrase(route_unasked, "Should I say where I was? I'll say: {route}.").
phrase(route_accused, "No, no, look where I was! {route}!").
phrase(tell, "Does this help? {claims}.").
phrase(tell, "Ooh, ooh! {claims}!").
phrase(contradiction, "But {who}, that's a fib! {grounds}!").
phrase(too_far, "Gosh, {who}, you must be ever so quick. {grounds}!").
phrase(in_the_dark, "How'd you do that, {who}? {grounds}!").
phrase(only_chance, "Oh no. Is it {who}? {grounds}!").
phrase(only_chance, "I did it on my fingers, and I got {who}! {grounds}!").
phrase(only_chance, "Please don't be cross, {who}. {grounds}!").
phrase(defend, "It wasn't {who}, honest! {grounds}.").
phrase(defend_self, "But it can't be me! {grounds}!").
