//! One step of a proof: what follows from one answer, or from two.

use super::puzzle::{Answer, AnswerId, Puzzle};
use super::world::Assumptions;
use crate::game::{SeatId, SeatSet, Tick};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    /// None of them can be left out.
    pub answers: Vec<AnswerId>,
    /// Those who gave them.
    pub speakers: SeatSet,
    pub conclusion: Conclusion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Conclusion {
    /// One of the speakers is an impostor.
    Lie(Conflict),
    /// None of these killed, unless a speaker is an impostor.
    Alibi(SeatSet),
}

/// Why answers cannot all be true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Conflict {
    /// Both are about one room, and only one has this player in it.
    LeftOut {
        who: SeatId,
        tick: Tick,
    },
    TwoRooms {
        who: SeatId,
        tick: Tick,
    },
    /// The first answer's tick, and the second's.
    TooFar {
        who: SeatId,
        ticks: [Tick; 2],
    },
    /// They leave no tick at which the victim can have died at the scene.
    NoDeath,
}

impl Finding {
    /// Which of these can have killed, if they are the impostors. None, if the findings rule them out.
    pub(super) fn killers(findings: &[Self], impostors: SeatSet) -> SeatSet {
        let trusted = findings.iter().filter(|it| (it.speakers & impostors).is_empty());
        trusted.fold(impostors, |killers, finding| match finding.conclusion {
            Conclusion::Lie(_) => SeatSet::EMPTY,
            Conclusion::Alibi(cleared) => killers - cleared,
        })
    }

    pub(super) fn rules_out(findings: &[Self], impostors: SeatSet) -> bool {
        Self::killers(findings, impostors).is_empty()
    }

    /// Whether it says all that `other` does.
    pub(crate) fn covers(&self, other: &Self, puzzle: &Puzzle) -> bool {
        let rests_on_less = (self.speakers - other.speakers).is_empty();
        match (self.conclusion, other.conclusion) {
            (Conclusion::Lie(_), Conclusion::Lie(_)) => rests_on_less,
            // A lone impostor has nobody to lie for it, so whose word it is makes no difference.
            (Conclusion::Alibi(mine), Conclusion::Alibi(theirs)) => {
                (theirs - mine).is_empty() && (rests_on_less || puzzle.impostors == 1)
            }
            _ => false,
        }
    }

    pub(crate) fn is_lie(&self) -> bool {
        matches!(self.conclusion, Conclusion::Lie(_))
    }

    /// Whether it takes counting doors, or narrowing the time of death.
    pub(super) fn is_indirect(&self, puzzle: &Puzzle) -> bool {
        match self.conclusion {
            Conclusion::Lie(conflict) => {
                matches!(conflict, Conflict::TooFar { .. } | Conflict::NoDeath)
            }
            Conclusion::Alibi(cleared) => {
                !puzzle.death.clone().all(|tick| self.places(puzzle, cleared, tick))
            }
        }
    }

    /// Whether one of its answers puts someone too many doors from the scene to be there at a tick.
    pub(super) fn is_far(&self, puzzle: &Puzzle, who: SeatId, tick: Tick) -> bool {
        let answers = self.answers.iter().map(|&id| puzzle.answer(id));
        answers.filter(|it| it.everyone.contains(who)).any(|it| {
            let doors = Tick::from(puzzle.map.distance(it.room, puzzle.scene));
            it.ticks.clone().any(|seen| seen.abs_diff(tick) < doors)
        })
    }

    /// Whether its answers say where each of these was at a tick.
    pub(super) fn places(&self, puzzle: &Puzzle, these: SeatSet, tick: Tick) -> bool {
        let answers = self.answers.iter().map(|&id| puzzle.answer(id));
        let about = answers.filter(|it| it.ticks.contains(&tick));
        about.fold(these, |unplaced, it| unplaced - it.everyone).is_empty()
    }
}

/// What follows from one answer or two. Where one of the two is enough, a finding cites it alone.
pub(super) fn deduce(puzzle: &Puzzle, picked: &[AnswerId]) -> Vec<Finding> {
    let alone = |&id: &AnswerId| conclude(puzzle, &[id], &[]);
    let mut findings: Vec<_> = picked.iter().filter_map(alone).collect();
    if picked.len() == 2 {
        findings.extend(conclude(puzzle, picked, &findings));
    }
    if findings.iter().any(Finding::is_lie) {
        findings.retain(Finding::is_lie);
    }
    findings
}

/// Every finding that there is, the plainest first.
pub(super) fn all_findings(puzzle: &Puzzle) -> Vec<Finding> {
    let ids = puzzle.answer_ids();
    let mut findings: Vec<_> = ids.clone().filter_map(|id| conclude(puzzle, &[id], &[])).collect();
    let singles = findings.clone();
    for (one, other) in
        ids.clone().flat_map(|one| ids.clone().skip(one.0 + 1).map(move |other| (one, other)))
    {
        let parts = singles.iter().filter(|it| it.answers == [one] || it.answers == [other]);
        findings.extend(conclude(puzzle, &[one, other], &parts.cloned().collect::<Vec<_>>()));
    }
    findings.sort_by_key(|it| {
        (!it.is_lie(), it.is_indirect(puzzle), it.speakers.len(), it.answers.len())
    });
    findings
}

/// What takes all of these answers, given what follows from `parts` of them.
fn conclude(puzzle: &Puzzle, answers: &[AnswerId], parts: &[Finding]) -> Option<Finding> {
    let mut open = puzzle.suspects - puzzle.speakers(answers);
    for part in parts {
        let Conclusion::Alibi(cleared) = part.conclusion else { return None };
        open = open - cleared;
    }
    let assumed = Assumptions::trusting(puzzle, answers);
    let deaths: Vec<_> = assumed.deaths().collect();
    let conclusion = if deaths.is_empty() {
        let pair = <[AnswerId; 2]>::try_from(answers).ok();
        let conflict = pair.and_then(|pair| conflict(puzzle, pair.map(|id| puzzle.answer(id))));
        Conclusion::Lie(conflict.unwrap_or(Conflict::NoDeath))
    } else {
        let is_cleared = |&who: &SeatId| !deaths.iter().any(|&death| assumed.can_kill(who, death));
        Conclusion::Alibi(
            Some(open.iter().filter(is_cleared).collect()).filter(|it: &SeatSet| !it.is_empty())?,
        )
    };
    Some(Finding { answers: answers.to_vec(), speakers: puzzle.speakers(answers), conclusion })
}

fn conflict(puzzle: &Puzzle, [one, other]: [&Answer; 2]) -> Option<Conflict> {
    // A conflict is easiest to follow when it is about one of the speakers.
    let speakers: SeatSet = [one.speaker, other.speaker].into_iter().flatten().collect();
    let choose = |among: SeatSet| (among & speakers).first().or(among.first());
    let in_both = one.everyone & other.everyone;
    if let Some(tick) = one.ticks.clone().find(|tick| other.ticks.contains(tick)) {
        return Some(match one.room == other.room {
            true => {
                Conflict::LeftOut { who: choose((one.everyone | other.everyone) - in_both)?, tick }
            }
            false => Conflict::TwoRooms { who: choose(in_both)?, tick },
        });
    }
    let ticks = match one.ticks.end() < other.ticks.start() {
        true => [*one.ticks.end(), *other.ticks.start()],
        false => [*one.ticks.start(), *other.ticks.end()],
    };
    let doors = Tick::from(puzzle.map.distance(one.room, other.room));
    let who = choose(in_both).filter(|_| doors > ticks[0].abs_diff(ticks[1]))?;
    Some(Conflict::TooFar { who, ticks })
}
