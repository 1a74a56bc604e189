// Sceptical: a bare word counts for nothing with her, an eyewitness for little, and an argument for more.

character("Odile Fenn", "The physicist. Wants to see your working.").
tell("With something to hide, she quizzes the finder about a single tick.").

worth(named_by(_), 0).
worth(backed_by(_), 0).
worth(caught_by(_), 15).
worth(sole_chance(_), 20).
needs_more_proof(5).

habit("quiz the finder", 10, 60).
urge("quiz the finder", ask(Who, Tick)) :- caller(Who) & aboard(Who) & window(Tick, _).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "The best hypothesis is {who}.").
phrase(accuse, "The data favour {who}. I merely report it.").
phrase(accuse, "Provisionally, {who}.").
phrase(vouch, "I find no evidence against {who}.").
phrase(protest, "That is conjecture, and it is wrong.").
phrase(protest, "An interesting theory. False, but interesting.").
phrase(protest, "That would not survive peer review.").
phrase(ask, "One data point, {who}: your position at tick {tick}?").
phrase(ask_route, "{who}, your trajectory since tick {tick}, please.").
phrase(ask_route, "I lack data on {who} from tick {tick}. Supply it.").
phrase(ask_route, "{who}, an open question: your path from tick {tick}?").
phrase(was_in, "My position at tick {tick} was {room}.").
phrase(saw, "I observed {who} in {room} at tick {tick}.").
phrase(saw_kill, "I directly observed {who} kill {victim}.").
phrase(saw_vent, "I observed {who} in the vent in {room}. Conclusive.").
phrase(saw_go, "Observed at tick {tick}: {who}, {from} to {to}.").
phrase(saw_go, "I recorded a transit at tick {tick}: {who}, {from} to {to}.").
phrase(stay, "I was at rest in {room} {when}.").
phrase(alone, "{room}, {when}. Sample size: one.").
phrase(with, "I had {who} under observation in {room} {when}.").
phrase(with, "{who} and I coincided in {room} {when}.").
phrase(company, "Besides me, {room} contained exactly {who} {when}.").
phrase(died, "By my measurements, {victim} died {when}.").
phrase(died, "I examined {victim}. Death occurred {when}.").
phrase(i_am, "As it happens, I am the {role}.").
phrase(route, "My trajectory: {route}.").
phrase(route, "{route}. Try to falsify it.").
phrase(route, "The raw data: {route}.").
phrase(route_unasked, "For a baseline, my own trajectory: {route}.").
phrase(route_accused, "Your hypothesis must explain this: {route}.").
phrase(tell, "An observation: {claims}.").
phrase(tell, "Consider the data: {claims}.").
phrase(contradiction, "{who} is refuted. {grounds}.").
phrase(contradiction, "A contradiction, {who}. {grounds}.").
phrase(too_far, "Physics objects, {who}. {grounds}.").
phrase(in_the_dark, "Sight requires light, {who}. {grounds}.").
phrase(only_chance, "By elimination, {who}. {grounds}.").
phrase(only_chance, "One hypothesis fits best, and it is {who}. {grounds}.").
phrase(only_chance, "I tried to refute {who}, and failed. {grounds}.").
phrase(defend, "We can reject {who}. {grounds}.").
phrase(defend_self, "Check your working. {grounds}.").
