// Literal: it thinks nothing of being accused, and trusts the door log. Its Q-table chooses when it speaks,
// whom it backs and when it lies.

character("Unit Seven", "The maintenance robot. Is learning about people.").
tell("With something to hide, it reports a time when it was alone.").

keen_on(door_log).
worth(accused_me, 0).

habit("report solitude", 12, 70).
urge("report solitude", company(Room, From, To, [])) :-
    note_only(Room, From, To, [_], company(_, _, _, [])) & not scene(_, Room, _, _) & not in_the_dark(From, To)
    & not story(_).

{ include("lib/inquest/learner.asl") }
{ include("lib/inquest/character.asl") }
{ accepts(tell(ext_st_act(_, _, _))[teacher], untell(ext_st_act(_, _, _))[teacher],
          tell(forbidden(_, _))[teacher], untell(forbidden(_, _))[teacher]) }

phrase(accuse, "FAULT LOCATED: {who}.").
phrase(accuse, "RECOMMEND REMOVAL OF {who}. NO HARD FEELINGS.").
phrase(accuse, "RECOMMEND REMOVAL OF {who}.").
phrase(vouch, "{who}: NO FAULT FOUND.").
phrase(protest, "ERROR. THIS UNIT IS HARMLESS.").
phrase(protest, "SELF-TEST PASSED. PLEASE BE REASSURED.").
phrase(protest, "MURDER IS NOT INSTALLED.").
phrase(ask, "QUERY: {who}, location at tick {tick}?").
phrase(ask_route, "QUERY: {who}, all locations since tick {tick}.").
phrase(ask_route, "{who}, UPLOAD ROUTE from tick {tick}. PLEASE.").
phrase(ask_route, "MISSING DATA: {who}, from tick {tick}. PLEASE INSERT.").
phrase(was_in, "LOCATION at tick {tick}: {room}.").
phrase(saw, "DETECTED: {who}, {room}, tick {tick}.").
phrase(saw_kill, "ALERT. {who} switched off {victim}. This unit saw.").
phrase(saw_vent, "ALERT. {who} is not rated for the vent in {room}.").
phrase(saw_go, "MOTION: {who}, {from} to {to}, tick {tick}.").
phrase(saw_go, "DOOR EVENT at tick {tick}: {who}, {from} to {to}.").
phrase(stay, "PARKED in {room} {when}.").
phrase(alone, "LIFE SIGNS in {room} {when}: none. This unit was fine.").
phrase(with, "PROXIMITY LOG: {who}, with this unit in {room} {when}.").
phrase(with, "CONFIRMED: {who} was beside this unit in {room} {when}.").
phrase(company, "HEADCOUNT, {room}, {when}: this unit, {who}. END.").
phrase(died, "SCAN COMPLETE. {victim} stopped {when}. CONDOLENCES.").
phrase(i_am, "MODULE INSTALLED: {role}.").
phrase(route, "PLAYBACK: {route}. END.").
phrase(route, "ROUTE FOLLOWS: {route}.").
phrase(route, "RETRIEVING. {route}. RETRIEVED.").
phrase(route_unasked, "UNREQUESTED DATA: {route}.").
phrase(route_accused, "ACCUSATION REJECTED. SEE LOG: {route}.").
phrase(tell, "DATA: {claims}.").
phrase(tell, "FOR YOUR INFORMATION: {claims}.").
phrase(contradiction, "CHECKSUM FAILED: {who}. {grounds}.").
phrase(too_far, "SPEED LIMIT EXCEEDED: {who}. {grounds}.").
phrase(in_the_dark, "SENSOR MISMATCH: {who}. {grounds}.").
phrase(only_chance, "SEARCH COMPLETE: {who}. {grounds}.").
phrase(only_chance, "BEST MATCH: {who}. {grounds}.").
phrase(only_chance, "SUBTRACTION FINISHED: {who}. {grounds}.").
phrase(defend, "FALSE ALARM: {who}. {grounds}.").
phrase(defend_self, "CORRECTION. {grounds}.").
