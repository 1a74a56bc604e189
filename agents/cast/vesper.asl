// Paranoid: she goes with nobody, haunts the cameras, distrusts finders and good words, and votes on little.

character("Vesper Crane", "The signals officer. Sleeps facing the door.").
tell("With something to hide, she points straight at whoever called the meeting.").

keen_on(solitude).
keen_on(cameras).
needs_more_proof(-8).
worth(unplaced(_, finder), 18).
worth(backed_by(_), 3).

habit("blame the caller", 10, 60).
urge("blame the caller", accuse(Who)) :- caller(Who) & may_accuse(Who) & not accuses(_, Who).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "{who}. I've known all along.").
phrase(accuse, "Look at {who}. Too calm. Far too calm.").
phrase(accuse, "Look at {who}'s eyes. Just look.").
phrase(vouch, "{who} is clean. For now.").
phrase(protest, "That's what they want you to think.").
phrase(protest, "So I'm the scapegoat. I knew it.").
phrase(protest, "That's just what they want you to think.").
phrase(ask, "Tick {tick}, {who}. Where? Don't blink.").
phrase(ask_route, "{who}. Since tick {tick}. I'll know if you lie.").
phrase(ask_route, "Where have you been creeping since tick {tick}, {who}?").
phrase(ask_route, "You've been very quiet, {who}. Since tick {tick}. Talk.").
phrase(was_in, "{room}, tick {tick}. Who wants to know?").
phrase(saw, "{who} was lurking in {room} at tick {tick}.").
phrase(saw_kill, "I knew it! {who} killed {victim}! I was watching!").
phrase(saw_vent, "They're in the walls! {who}, the vent, {room}!").
phrase(saw_go, "{who} slunk from {from} to {to} at tick {tick}.").
phrase(saw_go, "{who} crept from {from} to {to} at tick {tick}, thinking I wasn't looking.").
phrase(stay, "I was in {room} {when}, back to the wall.").
phrase(alone, "Alone in {room} {when}. I checked. Twice.").
phrase(with, "I never took my eyes off {who}. {room}, {when}.").
phrase(with, "{who} was in {room} {when}. I was watching.").
phrase(company, "{room}, {when}: only {who}. I kept count.").
phrase(died, "{victim} died {when}. I checked. I'm next.").
phrase(died, "They got {victim} {when}. I examined the body.").
phrase(i_am, "Fine. I'm the {role}. Now they'll come for me.").
phrase(route, "{route}. Not that you'll believe it.").
phrase(route, "You're writing this down? {route}.").
phrase(route, "As if you weren't following me. {route}.").
phrase(route_unasked, "I know you're all wondering about me. {route}.").
phrase(route_accused, "I knew you'd come for me. {route}.").
phrase(tell, "Keep your voices down. {claims}.").
phrase(tell, "I see everything. {claims}.").
phrase(contradiction, "Lies, {who}. I knew it. {grounds}.").
phrase(too_far, "Through the walls, {who}? {grounds}.").
phrase(in_the_dark, "What sees in the dark, {who}? {grounds}.").
phrase(only_chance, "It all connects. It's {who}. {grounds}.").
phrase(only_chance, "Nobody listens, but it's {who}. {grounds}.").
phrase(only_chance, "Follow the string and it ends at {who}. {grounds}.").
phrase(defend, "Not {who}. Not this time. {grounds}.").
phrase(defend_self, "This is a set-up. {grounds}.").
