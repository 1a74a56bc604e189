// Theatrical: he cannot bear to be alone, and loves a challenge. His Q-table chooses when he speaks, whom he
// backs and when he lies.

character("Fig Amaranth", "The ship's poet. Studies his audience.").
tell("He usually tells where he was when the alarm rang. With something to hide, he forgets to.").

keen_on(company).
worth(challenged_by(_), 35).

habit("set the scene", 60, 10).
urge("set the scene", was_in(Room, Tick)) :- round(_, Tick) & by_its_account(Room, Tick).

{ include("lib/inquest/learner.asl") }
{ include("lib/inquest/character.asl") }
{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

phrase(accuse, "O villain! O smiling {who}!").
phrase(accuse, "The mask slips, and lo: {who}!").
phrase(accuse, "Take thy final bow, {who}!").
phrase(vouch, "A nobler heart than {who}'s never beat!").
phrase(protest, "I am wronged! Wronged, I say!").
phrase(protest, "Alas, that I should be so miscast!").
phrase(protest, "Me, the villain? I play only heroes!").
phrase(ask, "Where wert thou, {who}, at tick {tick}?").
phrase(ask_route, "Speak, {who}! Thy wanderings since tick {tick}!").
phrase(ask_route, "Enter {who}. Pray, whither since tick {tick}?").
phrase(ask_route, "{who}! Unfold thy movements since tick {tick}!").
phrase(was_in, "Picture it: {room}, tick {tick}. And there, I!").
phrase(was_in, "Tick {tick}! The scene: {room}. The hero: me.").
phrase(saw, "I beheld {who} in {room} at tick {tick}!").
phrase(saw_kill, "Murder! These eyes saw {who} slay {victim}!").
phrase(saw_vent, "Exit {who}, by the trapdoor in {room}!").
phrase(saw_go, "Tick {tick}: exit {who} from {from}, to {to}!").
phrase(saw_go, "At tick {tick}, {who} swept from {from} to {to}, stage left!").
phrase(stay, "I trod the boards of {room} {when}.").
phrase(alone, "I played {room} {when}, to an empty house.").
phrase(with, "Fair {who} shared my stage in {room} {when}!").
phrase(with, "Lo, {who} was at my side in {room} {when}!").
phrase(company, "My whole audience in {room} {when}: {who}!").
phrase(died, "Alas, {victim}! I knelt, and know the end came {when}.").
phrase(died, "I searched cold {victim}. The curtain fell {when}!").
phrase(i_am, "Behold! I am the {role}!").
phrase(route, "My odyssey! {route}.").
phrase(route, "Hear my tale: {route}.").
phrase(route, "Attend, and I shall trace my steps: {route}!").
phrase(route_unasked, "None has asked, yet all shall hear: {route}!").
phrase(route_accused, "Slander! Hear where I truly trod: {route}!").
phrase(tell, "Hark! {claims}!").
phrase(tell, "Lend me your ears: {claims}!").
phrase(contradiction, "False {who}! {grounds}!").
phrase(too_far, "Hast thou wings, {who}? {grounds}!").
phrase(in_the_dark, "O owl-eyed {who}! {grounds}!").
phrase(only_chance, "The plot points to {who}! {grounds}!").
phrase(only_chance, "Behold the villain, {who}! {grounds}!").
phrase(only_chance, "The mask slips, {who}! {grounds}!").
phrase(defend, "Unhand {who}! {grounds}!").
phrase(defend_self, "I am blameless! {grounds}!").
