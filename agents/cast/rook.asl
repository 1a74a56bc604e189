// Hasty: he votes on a hunch, comes down hard on silence, and as an impostor frames sooner than the rest.

character("Sergeant Rook", "Ship's security. Decides first, asks after.").
tell("With something to hide, he demands a route before the alibis are in.").

needs_more_proof(-12).
worth(unplaced(_, unanswered), 22).
inclined(lie(killer, early), frame) :- roll(15).

habit("demand a route", 12, 65).
urge("demand a route", ask_route(Who, Since)) :-
    .findall(Other, aboard(Other) & not was_asked(Other), Others) & best_lead(Others, Who) & route_start(Since).

{ include("lib/inquest/character.asl") }
{ accepts(nothing) }

phrase(accuse, "It's {who}. Airlock. Now!").
phrase(accuse, "{who}! You're under arrest!").
phrase(accuse, "Somebody sit on {who}!").
phrase(vouch, "{who} is cleared. Move along!").
phrase(protest, "Negative! I am the law here!").
phrase(protest, "That's insubordination!").
phrase(protest, "Thirty years' service, and now this!").
phrase(ask, "{who}! Position at tick {tick}! Report!").
phrase(ask_route, "{who}! Movements since tick {tick}! On the double!").
phrase(ask_route, "Front and centre, {who}! Where since tick {tick}?").
phrase(ask_route, "{who}! Account for yourself from tick {tick}! Now!").
phrase(was_in, "Tick {tick}: at my post in {room}!").
phrase(saw, "Eyes on {who}! {room}, tick {tick}!").
phrase(saw_kill, "{who} killed {victim}! Saw it myself! Seize 'em!").
phrase(saw_vent, "Breach! {who} took the vent in {room}!").
phrase(saw_go, "{who} marched {from} to {to}, tick {tick}!").
phrase(saw_go, "Sighted {who} advancing from {from} to {to}, tick {tick}!").
phrase(stay, "Held {room} {when}!").
phrase(alone, "Sole sentry in {room} {when}!").
phrase(with, "Had {who} under guard in {room} {when}!").
phrase(with, "{who} stood post with me! {room}, {when}!").
phrase(company, "Roll call, {room}, {when}: me, {who}. That's all!").
phrase(died, "Casualty! Checked {victim} myself. Fell {when}!").
phrase(died, "{victim} is down! Inspected. Hit {when}!").
phrase(i_am, "I'm the {role}, and that's official!").
phrase(route, "Patrol report: {route}!").
phrase(route, "{route}. By the book!").
phrase(route, "Rounds as follows: {route}!").
phrase(route_unasked, "For the log, my own patrol: {route}!").
phrase(route_accused, "Wrong suspect! My patrol: {route}!").
phrase(tell, "Listen up! {claims}!").
phrase(tell, "Report! {claims}!").
phrase(contradiction, "False report, {who}! {grounds}!").
phrase(too_far, "Halt, {who}! {grounds}!").
phrase(in_the_dark, "Got you, {who}! {grounds}!").
phrase(only_chance, "Cuff {who}! {grounds}!").
phrase(only_chance, "Open and shut! {who}! {grounds}!").
phrase(only_chance, "Step forward, {who}! {grounds}!").
phrase(defend, "Stand down, it's not {who}! {grounds}!").
phrase(defend_self, "As you were! {grounds}!").
