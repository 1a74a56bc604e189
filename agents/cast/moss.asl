// Taciturn: he works alone, lets the others speak first, and stays out of quarrels.

character("Old Moss", "The stoker. Uses words as if he paid for them.").
tell("With something to hide, he mentions where he started the round, though nobody cares.").

keen_on(solitude).
inclined(floor(_), hold_back).
inclined(dispute(convinced), stay_out).

habit("say where it started", 10, 60).
urge("say where it started", stay(Room, Tick, Tick)) :- round(Tick, _) & by_its_account(Room, Tick).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "{who}.").
phrase(accuse, "Reckon it's {who}.").
phrase(accuse, "{who}, I'd say.").
phrase(vouch, "{who}'s all right.").
phrase(protest, "Nope.").
phrase(protest, "Weren't me.").
phrase(protest, "Too old for killing.").
phrase(ask, "{who}. Tick {tick}. Where?").
phrase(ask_route, "{who}. Since tick {tick}. Well?").
phrase(ask_route, "Where you been, {who}? From tick {tick}.").
phrase(ask_route, "{who}. Since tick {tick}. Go on.").
phrase(was_in, "{room}. Tick {tick}.").
phrase(saw, "Saw {who}. {room}, tick {tick}.").
phrase(saw_kill, "{who} killed {victim}. Saw it.").
phrase(saw_vent, "{who}. Vent. {room}.").
phrase(saw_go, "{who} went {from} to {to}. Tick {tick}.").
phrase(saw_go, "Saw {who} leave {from} for {to}. Tick {tick}, that was.").
phrase(stay, "Was in {room} {when}. Anyhow.").
phrase(alone, "{room}, {when}. Just me.").
phrase(with, "Had {who} by me. {room}, {when}.").
phrase(with, "{who} was with me. {room}, {when}. Yep.").
phrase(company, "{room}, {when}. Me, {who}. That's it.").
phrase(died, "Looked at {victim}. Died {when}. Shame.").
phrase(i_am, "{role}. Me.").
phrase(route, "{route}. Yep.").
phrase(route, "Hm. {route}.").
phrase(route, "Let's see. {route}.").
phrase(route_unasked, "Save you asking. {route}.").
phrase(route_accused, "Weren't me. {route}.").
phrase(tell, "Hm. {claims}.").
phrase(tell, "{claims}. That's all.").
phrase(contradiction, "Nope, {who}. {grounds}.").
phrase(too_far, "Long walk, {who}. {grounds}.").
phrase(in_the_dark, "Was dark, {who}. {grounds}.").
phrase(only_chance, "Leaves {who}. {grounds}.").
phrase(only_chance, "Comes down to {who}. {grounds}.").
phrase(only_chance, "Seen it before. {who}. {grounds}.").
phrase(defend, "Ain't {who}. {grounds}.").
phrase(defend_self, "Ain't me. {grounds}.").
