// Meticulous: she reads the door log, and wants more proof than most before she votes.

character("Mara Quill", "The archivist. Keeps lists of her lists.").
tell("With something to hide, she gives her route before anyone asks.").

keen_on(door_log).
needs_more_proof(8).

habit("offer its route", 12, 65).
urge("offer its route", route) :- not tried(route_from(_)).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "I have been over it twice. It is {who}.").
phrase(accuse, "Let the minutes show that I name {who}.").
phrase(accuse, "I have underlined {who}. Twice.").
phrase(vouch, "{who}'s entries are in perfect order.").
phrase(protest, "I would like my innocence minuted.").
phrase(protest, "Kindly strike my name from that list.").
phrase(protest, "I do not make errors, and this is one.").
phrase(ask, "{who}, I have a blank against you at tick {tick}.").
phrase(ask_route, "{who}, your movements since tick {tick}, in order, please.").
phrase(ask_route, "{who}, I have a gap in your file from tick {tick}. Fill it.").
phrase(ask_route, "{who}, your page is blank from tick {tick}. Why?").
phrase(was_in, "Entry for tick {tick}: myself, {room}.").
phrase(saw, "Entry for tick {tick}: {who}, seen in {room}.").
phrase(saw_kill, "I must record that {who} killed {victim}. I saw it.").
phrase(saw_vent, "{who} used the vent in {room}. I have underlined it.").
phrase(saw_go, "Tick {tick}: {who}, from {from} to {to}. Duly noted.").
phrase(saw_go, "Entered at tick {tick}: {who} left {from} for {to}.").
phrase(stay, "My diary has me in {room} {when}.").
phrase(alone, "{room}, {when}. Others present: none.").
phrase(with, "I have {who} down as with me in {room} {when}.").
phrase(with, "Per my notes, {who} was with me in {room} {when}.").
phrase(company, "{room}, {when}. Present: myself, {who}. No others.").
phrase(died, "Item one: I examined {victim}. Death {when}.").
phrase(died, "I examined {victim}, and have entered the death {when}.").
phrase(i_am, "You will find me listed as the {role}.").
phrase(route, "In order, then: {route}.").
phrase(route, "From my diary: {route}.").
phrase(route, "I have it here, itemised: {route}.").
phrase(route_unasked, "Nobody has asked, but for the record: {route}.").
phrase(route_accused, "You will find that my diary says otherwise: {route}.").
phrase(tell, "For the minutes: {claims}.").
phrase(tell, "Please note: {claims}.").
phrase(contradiction, "A discrepancy, {who}. {grounds}.").
phrase(contradiction, "{who}, this does not tally. {grounds}.").
phrase(too_far, "{who}, I have checked the deck plan. {grounds}.").
phrase(in_the_dark, "A query, {who}. {grounds}.").
phrase(only_chance, "I have crossed off the rest, and I name {who}. {grounds}.").
phrase(only_chance, "The books balance only with {who}. {grounds}.").
phrase(only_chance, "I have checked it twice, and I name {who}. {grounds}.").
phrase(defend, "Strike {who} from the list. {grounds}.").
phrase(defend_self, "Do consult the minutes. {grounds}.").
