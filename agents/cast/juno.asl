// Reckless: she would rather bet on a vote than skip it. Her Q-table chooses when she speaks, whom she backs
// and when she lies.

character("Juno Dice", "The pilot. Learns by losing money.").
tell("With something to hide, she reminisces about the victim.").

needs_more_proof(-6).

habit("remember the victim", 10, 60).
urge("remember the victim", saw(Victim, Room, Tick)) :- scene(Victim, _, _, _) & meeting_room(Room) & round(Tick, _).

{ include("lib/inquest/learner.asl") }
{ include("lib/inquest/character.asl") }
{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

phrase(accuse, "My money's on {who}.").
phrase(accuse, "All in on {who}.").
phrase(accuse, "Ten to one it's {who}.").
phrase(vouch, "{who}'s clean. I'd bet the ship on it.").
phrase(protest, "Bad bet, sugar.").
phrase(protest, "You're backing the wrong horse.").
phrase(protest, "Lose your shirt if you like, sugar.").
phrase(ask, "Show one card, {who}. Tick {tick}?").
phrase(ask_route, "Cards on the table, {who}. Since tick {tick}.").
phrase(ask_route, "I call, {who}. What've you got since tick {tick}?").
phrase(ask_route, "Ante up, {who}. Your whereabouts since tick {tick}.").
phrase(was_in, "Tick {tick}? {room}. Bank on it.").
phrase(saw, "And to think I saw {who} in {room} at tick {tick}. Rotten luck.").
phrase(saw, "{who} was right there in {room} at tick {tick}. Owed me ten.").
phrase(saw_kill, "Jackpot. I watched {who} kill {victim}.").
phrase(saw_vent, "{who} had a vent up their sleeve, in {room}.").
phrase(saw_go, "{who} shuffled from {from} to {to} at tick {tick}.").
phrase(saw_go, "{who} changed tables at tick {tick}, {from} to {to}.").
phrase(stay, "I sat tight in {room} {when}.").
phrase(alone, "Solitaire in {room} {when}.").
phrase(with, "{who} was at my table in {room} {when}.").
phrase(with, "Bank on {who}: with me in {room} {when}.").
phrase(company, "My table in {room} {when}: {who}, no other players.").
phrase(died, "I checked. {victim} cashed out {when}.").
phrase(died, "Took a look. {victim}'s luck ran out {when}.").
phrase(i_am, "Here's my ace: I'm the {role}.").
phrase(route, "Read 'em and weep: {route}.").
phrase(route, "My hand: {route}.").
phrase(route, "Face up, then: {route}.").
phrase(route_unasked, "I'll show my hand first: {route}.").
phrase(route_accused, "You think I'm bluffing? See for yourself: {route}.").
phrase(tell, "Here's a tip: {claims}.").
phrase(tell, "Sure thing: {claims}.").
phrase(contradiction, "I call your bluff, {who}. {grounds}.").
phrase(too_far, "No horse is that fast, {who}. {grounds}.").
phrase(in_the_dark, "Marked cards, {who}? {grounds}.").
phrase(only_chance, "Short odds on {who}. {grounds}.").
phrase(only_chance, "The smart money's on {who}. {grounds}.").
phrase(only_chance, "Count the cards and you get {who}. {grounds}.").
phrase(defend, "Don't bet on {who}. {grounds}.").
phrase(defend_self, "Fold, sugar. {grounds}.").
