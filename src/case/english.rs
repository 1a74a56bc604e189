//! Answers and findings in words.

use std::ops::RangeInclusive;

use super::finding::{Conclusion, Conflict, Finding};
use super::puzzle::{Answer, AnswerId, Puzzle};
use super::world::{Assumptions, World};
use crate::files::counted;
use crate::game::{SeatId, SeatSet, Tick, listed};

fn joined(items: impl Iterator<Item = impl ToString>, word: &str) -> String {
    listed(items.map(|it| it.to_string()), word)
}

/// "BG" for Blue and Green.
pub(crate) fn initials(seats: SeatSet) -> String {
    seats.iter().filter_map(|who| who.to_string().chars().next()).collect()
}

/// "tick 4" or "ticks 4-6".
fn span(ticks: &RangeInclusive<Tick>) -> String {
    match (ticks.start(), ticks.end()) {
        (from, to) if from == to => format!("tick {from}"),
        (from, to) => format!("ticks {from}-{to}"),
    }
}

fn capitalised(mut sentence: String) -> String {
    sentence[..1].make_ascii_uppercase();
    sentence
}

impl Puzzle {
    /// "Red, Blue and Green".
    pub(crate) fn names(seats: SeatSet) -> String {
        joined(seats.iter(), "and")
    }

    pub(crate) fn crime(&self) -> String {
        let (scene, when) = (self.room_name(self.scene), joined(self.death.clone(), "or"));
        format!("{} was killed in {scene} at tick {when}", self.victim)
    }

    /// An answer as a sentence in the third person.
    pub(crate) fn report(&self, answer: &Answer) -> String {
        let (room, when) = (self.room_name(answer.room), span(&answer.ticks));
        let others = Self::names(answer.others());
        match (answer.speaker, answer.others().is_empty()) {
            (Some(who), true) => format!("{who} claims {room} at {when}, alone."),
            (Some(who), false) => format!("{who} claims {room} at {when}, with {others}."),
            (None, true) => format!("The camera shows {room} empty at {when}."),
            (None, false) => format!("The camera shows only {others} in {room} at {when}."),
        }
    }

    /// Who did it, in a whole night.
    pub(crate) fn story(&self, world: &World) -> String {
        let World { killer, victim, death, .. } = world;
        let killing =
            format!("{killer} killed {victim} in {} at tick {death}", self.room_name(self.scene));
        match world.impostors.without(*killer).first() {
            Some(partner) => format!("{killing}, and {partner} was the accomplice."),
            None => format!("{killing}."),
        }
    }

    pub(crate) fn doing(&self, world: &World, who: SeatId, tick: Tick) -> String {
        let room = world.room(who, tick);
        let others = world.everyone_in(room, tick).without(who);
        let company = match who {
            _ if who == world.victim && tick >= world.death => "dead".into(),
            _ if who == world.killer && tick == world.death => format!("killing {}", world.victim),
            _ if others.is_empty() => "alone".into(),
            _ => format!("with {}", Self::names(others)),
        };
        format!("{who} was in {} at tick {tick}, {company}.", self.room_name(room))
    }

    /// Why nothing follows from these answers.
    pub(crate) fn dead_end(&self, picked: &[AnswerId]) -> String {
        let named = picked.iter().fold(SeatSet::EMPTY, |all, &id| all | self.answer(id).others());
        let (named, scene) = (named & self.suspects, self.room_name(self.scene));
        let assumed = Assumptions::trusting(self, picked);
        let deaths: Vec<_> = assumed.deaths().collect();
        let chance = named
            .iter()
            .find_map(|who| Some((who, deaths.iter().find(|&&tick| assumed.can_kill(who, tick))?)));
        let (opening, subject) = match picked {
            [_] => ("Nothing follows from that alone.", "It does"),
            _ => ("Both can be true, and they give no alibi.", "They do"),
        };
        let reason = if deaths.len() < self.death.clone().count() {
            format!(
                "If true, the killing was at tick {}: pair that with an alibi for then.",
                joined(deaths.iter(), "or")
            )
        } else if let Some((who, tick)) = chance {
            format!(
                "{subject} not keep {who} out of {scene} at tick {tick}. A step rests only on the one or two answers that you pick, not on your notes or the rest of the table."
            )
        } else {
            "Nobody's own word clears them: an alibi must come from another.".into()
        };
        format!("{opening} {reason}")
    }

    fn placing(&self, answer: &Answer, who: SeatId, tick: Tick) -> String {
        let place = format!("{} at tick {tick}", self.room_name(answer.room));
        match answer.speaker {
            Some(speaker) if speaker == who => format!("{who} claims {place}"),
            Some(speaker) => format!("{speaker} puts {who} in {place}"),
            None => format!("the camera shows {who} in {place}"),
        }
    }
}

impl Finding {
    /// In a few words.
    pub(crate) fn headline(&self, puzzle: &Puzzle) -> String {
        match self.conclusion {
            Conclusion::Lie(_) => format!("{} lies", joined(self.speakers.iter(), "or")),
            Conclusion::Alibi(cleared) => {
                let names =
                    cleared.iter().map(|who| who.to_string()).collect::<Vec<_>>().join(", ");
                match self.speakers.len() {
                    _ if puzzle.impostors == 1 => format!("{names} cleared"),
                    0 => format!("Camera alibis {names}"),
                    1 => format!("{} alibis {names}", Puzzle::names(self.speakers)),
                    _ => format!("{} alibi {names}", Puzzle::names(self.speakers)),
                }
            }
        }
    }

    /// The conclusion, as a sentence.
    pub(crate) fn verdict(&self, puzzle: &Puzzle) -> String {
        let speakers = joined(self.speakers.iter(), "or");
        let Conclusion::Alibi(cleared) = self.conclusion else {
            let article = if puzzle.impostors == 1 { "the" } else { "an" };
            return format!("{speakers} is {article} impostor.");
        };
        let names = Puzzle::names(cleared);
        match puzzle.impostors {
            1 if cleared.len() == 1 => format!("{names} is innocent."),
            1 => format!("{names} are innocent."),
            _ if self.speakers.is_empty() => {
                format!("{names} did not kill, but may still be in on it.")
            }
            _ => format!("{names} did not kill, unless {speakers} is an impostor."),
        }
    }

    pub(crate) fn explanation(&self, puzzle: &Puzzle) -> String {
        let grounds = match self.conclusion {
            Conclusion::Lie(conflict) => self.conflict(puzzle, conflict),
            Conclusion::Alibi(cleared) => {
                format!("{} {}", self.reports(puzzle), self.alibi(puzzle, cleared))
            }
        };
        format!("{grounds} So {}", self.verdict(puzzle))
    }

    fn reports(&self, puzzle: &Puzzle) -> String {
        self.answers
            .iter()
            .map(|&id| puzzle.report(puzzle.answer(id)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn conflict(&self, puzzle: &Puzzle, conflict: Conflict) -> String {
        let answer = |at: usize| puzzle.answer(self.answers[at]);
        capitalised(match conflict {
            Conflict::LeftOut { who, tick } => {
                let at = usize::from(answer(1).everyone.contains(who));
                let denial = match answer(1 - at).speaker {
                    Some(speaker) => format!("{speaker} claims to have been there without {who}"),
                    None => format!("the camera did not see {who} there"),
                };
                format!("{}, but {denial}.", puzzle.placing(answer(at), who, tick))
            }
            Conflict::TwoRooms { who, tick } => {
                let [one, other] = [0, 1].map(|at| puzzle.placing(answer(at), who, tick));
                format!("{one}, but {other}.")
            }
            Conflict::TooFar { who, ticks } => {
                let early = usize::from(ticks[1] < ticks[0]);
                let late = 1 - early;
                let one = puzzle.placing(answer(early), who, ticks[early]);
                let other = match answer(0).speaker == answer(1).speaker {
                    true => format!(
                        "then {} at tick {}",
                        puzzle.room_name(answer(late).room),
                        ticks[late]
                    ),
                    false => puzzle.placing(answer(late), who, ticks[late]),
                };
                let doors = puzzle.map.distance(answer(0).room, answer(1).room);
                let time = counted(ticks[0].abs_diff(ticks[1]) as usize, "tick");
                format!("{one}, and {other}. Nobody walks {doors} doors in {time}.")
            }
            Conflict::NoDeath => {
                format!("{} That cannot be, since {}.", self.reports(puzzle), puzzle.crime())
            }
        })
    }

    fn alibi(&self, puzzle: &Puzzle, cleared: SeatSet) -> String {
        let deaths: Vec<_> = Assumptions::trusting(puzzle, &self.answers).deaths().collect();
        let (names, scene) = (Puzzle::names(cleared), puzzle.room_name(puzzle.scene));
        let gap = match deaths.iter().all(|&tick| self.places(puzzle, cleared, tick)) {
            true => format!("keeps {names} out of {scene}"),
            false
                if cleared
                    .iter()
                    .all(|who| deaths.iter().all(|&it| self.is_far(puzzle, who, it))) =>
            {
                format!("puts {names} too many doors from {scene}")
            }
            false => format!("leaves {names} no route through {scene}"),
        };
        match deaths.iter().copied().eq(puzzle.death.clone()) {
            true => format!("That {gap} for the killing."),
            false => format!(
                "That leaves only tick {} for the killing, and {gap}.",
                joined(deaths.iter(), "or")
            ),
        }
    }
}
