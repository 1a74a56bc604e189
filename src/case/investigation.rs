//! A player's progress through one night.

use super::cut::Night;
use super::finding::{Finding, deduce};
use super::proof;
use super::puzzle::{AnswerId, Puzzle};
use super::world::{self, World};
use crate::files::counted;
use crate::game::SeatSet;
use crate::record::CaseProgress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Solved,
    GivenUp,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Deduction {
    New(Vec<Finding>),
    /// It follows, but the notes say as much already.
    Known(Finding),
    Nothing,
}

pub(crate) struct Investigation {
    pub night: Night,
    heard: Vec<AnswerId>,
    /// Every finding that was made, the oldest first.
    findings: Vec<Finding>,
    /// The picks that made them.
    picks: Vec<Vec<AnswerId>>,
    /// The answers of the latest hint, so that asking for it again costs nothing.
    hinted: Vec<AnswerId>,
    pub hints: u32,
    /// Picks from which nothing followed.
    pub dead_ends: u32,
    pub wrong_answers: u32,
    pub outcome: Option<Outcome>,
}

impl Investigation {
    pub(crate) fn new(night: Night) -> Self {
        let puzzle = &night.puzzle;
        let heard = puzzle.answer_ids().filter(|&id| puzzle.answer(id).speaker.is_none()).collect();
        Self {
            night,
            heard,
            findings: Vec::new(),
            picks: Vec::new(),
            hinted: Vec::new(),
            hints: 0,
            dead_ends: 0,
            wrong_answers: 0,
            outcome: None,
        }
    }

    pub(crate) fn progress(&self) -> CaseProgress {
        let places = |answers: &[AnswerId]| answers.iter().map(|id| id.0).collect();
        CaseProgress {
            asked: self.asked().map(|id| id.0).collect(),
            picks: self.picks.iter().map(|it| places(it)).collect(),
            hinted: places(&self.hinted),
            hints: self.hints,
            dead_ends: self.dead_ends,
            wrong_answers: self.wrong_answers,
        }
    }

    /// The notes are deduced again, so an edited record can put nothing false in them.
    pub(crate) fn resume(&mut self, progress: &CaseProgress) {
        let count = self.puzzle().answers.len();
        let answers = |places: &[usize]| -> Vec<_> {
            places.iter().filter(|&&at| at < count).map(|&at| AnswerId(at)).collect()
        };
        answers(&progress.asked).into_iter().for_each(|id| self.ask(id));
        progress.picks.iter().for_each(|pick| _ = self.deduce(&answers(pick)));
        self.hinted = answers(&progress.hinted);
        (self.hints, self.dead_ends, self.wrong_answers) =
            (progress.hints, progress.dead_ends, progress.wrong_answers);
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.night.puzzle
    }

    pub(crate) fn has_heard(&self, id: AnswerId) -> bool {
        self.heard.contains(&id)
    }

    pub(crate) fn ask(&mut self, id: AnswerId) {
        if !self.has_heard(id) {
            self.heard.push(id);
        }
    }

    fn asked(&self) -> impl Iterator<Item = AnswerId> {
        self.heard.iter().copied().filter(|&id| self.puzzle().answer(id).speaker.is_some())
    }

    /// The findings that no later one has made needless.
    pub(crate) fn notes(&self) -> impl Iterator<Item = &Finding> {
        let is_needed = |&(at, finding): &(usize, &Finding)| {
            !self.findings[at + 1..].iter().any(|later| later.covers(finding, self.puzzle()))
        };
        self.findings.iter().enumerate().filter(is_needed).map(|(_, finding)| finding)
    }

    /// Notes what follows from one answer or two.
    pub(crate) fn deduce(&mut self, picked: &[AnswerId]) -> Deduction {
        let is_known = |it: &Finding| self.findings.iter().any(|old| old.covers(it, self.puzzle()));
        let (mut known, new): (Vec<_>, Vec<_>) =
            deduce(self.puzzle(), picked).into_iter().partition(is_known);
        self.findings.extend(new.iter().cloned());
        match known.pop() {
            _ if !new.is_empty() => {
                self.picks.push(picked.to_vec());
                Deduction::New(new)
            }
            Some(finding) => Deduction::Known(finding),
            None => {
                self.dead_ends += 1;
                Deduction::Nothing
            }
        }
    }

    /// The next step of the shortest proof from here, whose answers are then heard, and whether it
    /// was the last hint too. There is none, and none is counted, if the notes are a proof already.
    pub(crate) fn hint(&mut self) -> Option<(Finding, bool)> {
        let rest = proof::shortest(self.puzzle(), self.night.truth.impostors, &self.findings);
        let step = rest?.into_iter().next()?;
        step.answers.iter().for_each(|&id| self.ask(id));
        let is_repeat = step.answers == self.hinted;
        self.hints += u32::from(!is_repeat);
        self.hinted.clone_from(&step.answers);
        Some((step, is_repeat))
    }

    pub(crate) fn notes_rule_out(&self, impostors: SeatSet) -> bool {
        Finding::rules_out(&self.findings, impostors)
    }

    /// Solves the case if the notes rule out all others, or else gives a night that they allow.
    /// Which night that is does not depend on the truth.
    pub(crate) fn accuse(&mut self, accused: SeatSet) -> Option<World> {
        let puzzle = self.puzzle();
        let cited: Vec<_> =
            self.findings.iter().flat_map(|it| it.answers.iter().copied()).collect();
        // A night is the more convincing if it also fits the answers that the notes were made from.
        let is_rival = |&set: &SeatSet| set != accused && !self.notes_rule_out(set);
        let rival = world::fitting(puzzle, &cited).chain(puzzle.theories()).find(is_rival);
        let Some(rival) = rival else {
            self.outcome = Some(Outcome::Solved);
            return None;
        };
        let killers = Finding::killers(&self.findings, rival);
        let world = world::imagine(puzzle, rival, killers, &[&cited[..], &self.heard].concat());
        self.wrong_answers += 1;
        world
    }

    /// How it went, in words that name nobody and no place.
    pub(crate) fn score(&self) -> String {
        let counts = [
            (self.dead_ends, "dead end"),
            (self.hints, "hint"),
            (self.wrong_answers, "failed accusation"),
        ];
        let slips = counts
            .into_iter()
            .filter(|it| it.0 > 0)
            .map(|(count, noun)| counted(count as usize, noun));
        let mut parts: Vec<_> =
            [counted(self.asked().count(), "question")].into_iter().chain(slips).collect();
        if parts.len() == 1 && self.outcome == Some(Outcome::Solved) {
            parts.push("flawless".into());
        }
        parts.join(", ")
    }
}
