// What each finding is worth to a crewmate. Each 15 points double the odds. A character may give a
// worth of its own before it includes this, and the first one counts.
// benches/bots/suspicion.py checks them against the truth.

// One of a group is an impostor.
worth(eyewitness, 100).
worth(one_lied, 100).
worth(same_role, 100).
worth(lie_or_vent, 100).
worth(no_alibi(_), 15).
worth(chance_argued(_), 20).

// A player is a crewmate, unless the witness is an impostor too.
// Partners swear this of each other, so the team of both gains.
worth(real_task, 85).
worth(sworn_for(_), 25).

// Against one player.
worth(caught_by(_), 15).
worth(caught_late_by(_), 0).
worth(blamed_back(_), 0).
worth(challenged_by(_), 20).
worth(sole_chance(_), 4).
worth(shared_chance(_), 2).
worth(named_by(_), 4).
worth(accused_me, 9).
worth(led_away(_), 30).
worth(unplaced(_, in_the_room), 70).
worth(unplaced(_, at_the_kill), 40).
worth(unplaced(_, passed_by), 42).
worth(unplaced(_, next_door), 25).
worth(unplaced(_, finder), 6).
worth(unplaced(_, elsewhere), 10).

worth(unplaced(_, unanswered), 15).
worth(unplaced(_, stonewalled), 60).

// For one player.
worth(unplaced(_, gave_route), -5).
worth(unplaced(_, charge_unfit), -40).

worth(backed_by(_), -2).
worth(defended_by(_), -2).
worth(exposed_one, -45).

{ says(one_of(Group, eyewitness, _), "one of {Group} claimed to have caught the other in the act") }
{ says(one_of(Group, one_lied, _), "an argument showed that one of {Group} had lied") }
{ says(one_of(Group, same_role, _), "{Group} claimed the same special role") }
{ says(one_of(Group, lie_or_vent, _), "by its notes, one of {Group} had lied or taken a vent") }
{ says(one_of(Group, no_alibi(Victim), _), "only {Group} had no alibi for {Victim}'s death") }
{ says(one_of(Group, chance_argued(Victim), _), "an argument left only {Group}, counting its speaker, with the chance to kill {Victim}") }
{ says(clue(Who, caught_by(Speaker), _), "{Speaker} claimed to have caught {Who} in the act") }
{ says(clue(Who, caught_late_by(Speaker), _), "{Speaker} claimed to have caught {Who}, when a lie could win the game") }
{ says(clue(Who, blamed_back(Speaker), _), "{Speaker} blamed {Who} only after being caught") }
{ says(clue(Who, challenged_by(Speaker), _), "{Speaker} challenged {Who}'s story") }
{ says(clue(Who, sole_chance(Speaker), _), "{Speaker} argued that only {Who} had the chance") }
{ says(clue(Who, shared_chance(Speaker), _), "{Speaker} argued that {Who} was one of the few with the chance") }
{ says(clue(Who, named_by(Speaker), _), "{Speaker} accused {Who}") }
{ says(clue(Who, accused_me, _), "{Who} had accused it") }
{ says(clue(Who, led_away(Victim), _), "{Who} had gone off with {Victim}") }
{ says(clue(Who, unplaced(Victim, in_the_room), _), "{Who} was in the room when {Victim} died, and named no killer") }
{ says(clue(Who, unplaced(Victim, at_the_kill), _), "{Who} was at the scene at about the time of {Victim}'s death") }
{ says(clue(Who, unplaced(Victim, passed_by), _), "{Who} was at the scene close to {Victim}'s death") }
{ says(clue(Who, unplaced(Victim, next_door), _), "{Who} was on the move next door when {Victim} died") }
{ says(clue(Who, unplaced(Victim, finder), _), "{Who} reported {Victim}'s body") }
{ says(clue(Who, unplaced(Victim, elsewhere), _), "{Who} had no alibi for {Victim}'s death") }

{ says(clue(Who, unplaced(Victim, unanswered), _), "{Who} was asked about {Victim}'s death and did not answer") }
{ says(clue(Who, unplaced(Victim, stonewalled), _), "{Who} was challenged over {Victim}'s death and said nothing at all") }
{ says(clue(Who, unplaced(Victim, gave_route), _), "{Who} gave a route for the time of {Victim}'s death") }
{ says(clue(Who, unplaced(Victim, charge_unfit), _), "{Who} was said to have killed {Victim}, but had an alibi") }
{ says(clue(Who, covered_for(Other, _), _), "{Who} had sworn to the innocence of {Other}, an impostor") }
{ says(cleared_by(Who, Speaker, real_task, _), "{Speaker} claimed to have seen {Who} finish a task") }
{ says(clue(Who, sworn_for(Speaker), _), "{Speaker} might have sworn to {Who}'s task as a partner") }
{ says(clue(Who, backed_by(Speaker), _), "{Speaker} vouched for {Who}") }
{ says(clue(Who, defended_by(Speaker), _), "{Speaker} argued that {Who} could not have done it") }
{ says(clue(Who, exposed_one, _), "{Who} had exposed an impostor") }
