// Loyal: he likes company, stands by whoever has stood by him, and speaks up for the accused.

character("Bruno Oakes", "The cook. Never forgets a kindness.").
tell("With something to hide, he vouches for someone whom nobody has accused.").

keen_on(company).
inclined(dispute(unconvinced), defend) :- roll(50).
worth(stood_by_me, -15).
{ says(clue(Who, stood_by_me, _), "{Who} had stood by it") }

@repay_kindness[says("{Friend} had said where it was")]
+claim_at(_, Friend, Me, _, _, _) : .my_name(Me) & role(crewmate) & present(Friend) <- !suspect(Friend, stood_by_me).

habit("make a friend", 12, 65).
urge("make a friend", vouch(Who)) :-
    .findall(Other, aboard(Other) & not accuses(_, Other) & not distrusted(Other), Others) & .random(Others, Who).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "Breaks my heart, but it's {who}.").
phrase(accuse, "I fed you, {who}. And you did this.").
phrase(accuse, "I'm sorry, {who}, old pal. It's you.").
phrase(vouch, "{who}'s good people. I'll stand by that.").
phrase(vouch, "You leave {who} be. That's a friend of mine.").
phrase(protest, "Me? I make your breakfast!").
phrase(protest, "Come on, friends. You know me.").
phrase(protest, "After all the dinners I've cooked you?").
phrase(ask, "Where were you at tick {tick}, {who}, old friend?").
phrase(ask_route, "Help me out, {who}, friend. Where've you been since tick {tick}?").
phrase(ask_route, "No offence, {who}, pal, but where were you from tick {tick}?").
phrase(ask_route, "Humour an old cook, {who}. Where were you from tick {tick}?").
phrase(was_in, "I was in {room} at tick {tick}, friend.").
phrase(saw, "Bumped into {who} in {room} at tick {tick}, bless 'em.").
phrase(saw_kill, "{who} killed {victim}! Our {victim}! I saw it!").
phrase(saw_vent, "{who} went down the vent in {room} like a greased eel!").
phrase(saw_go, "Waved {who} off from {from} to {to} at tick {tick}.").
phrase(saw_go, "{who} popped from {from} to {to} at tick {tick}. Didn't stop for tea.").
phrase(stay, "I was in {room} {when}, friends.").
phrase(alone, "On my own in {room} {when}. Lonely, it was.").
phrase(with, "My pal {who} was with me in {room} {when}.").
phrase(with, "Me and {who} were in {room} {when}. Good company.").
phrase(company, "I had {who} with me in {room} {when}. Nobody else. Cosy.").
phrase(died, "I sat with poor {victim}. Gone {when}, I'd say.").
phrase(died, "{victim} went {when}. I looked. Never had supper.").
phrase(i_am, "I'm your {role}, friends.").
phrase(route, "No secrets between friends: {route}.").
phrase(route, "Gladly, pal. {route}.").
phrase(route, "Happy to. Pull up a chair: {route}.").
phrase(route_unasked, "I'll go first, friends, so nobody has to ask: {route}.").
phrase(route_accused, "You've got it wrong, pal. Here's where I was: {route}.").
phrase(tell, "Listen, friends: {claims}.").
phrase(tell, "Hand on heart, {claims}.").
phrase(contradiction, "Oh, {who}. Why lie to a friend? {grounds}.").
phrase(too_far, "That's half-baked, {who}. {grounds}.").
phrase(in_the_dark, "That's a lot of carrots, {who}. {grounds}.").
phrase(only_chance, "I hate to say it, friends, but {who}. {grounds}.").
phrase(only_chance, "Wish it weren't so, {who}, pal. {grounds}.").
phrase(only_chance, "I've turned it over like a pancake, and it's {who}. {grounds}.").
phrase(defend, "Hands off {who}. {grounds}.").
phrase(defend_self, "Ask my friends. {grounds}.").
