//! Whose turn it is to speak.

use std::collections::VecDeque;

use crate::game::{Line, LineNumber, SeatId, SeatSet, VoyageRules};

/// Free replies that one player gets to another at a meeting, so that a quarrel ends.
const MAX_REPLIES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Floor {
    /// The living, the caller first.
    order: Vec<SeatId>,
    rounds: u8,
    max_lines: LineNumber,
    is_open: bool,
    /// From 1.
    round: u8,
    /// Those who have yet to have this round's turn.
    waiting: VecDeque<SeatId>,
    /// The free replies that are owed, and the line that earned each.
    owed: VecDeque<(SeatId, LineNumber)>,
    /// Who has been given a free reply, and to whom.
    granted: Vec<(SeatId, SeatId)>,
    /// Those who have passed since the last line.
    passed: SeatSet,
}

/// A turn to speak.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub speaker: SeatId,
    pub round: u8,
    pub reply_to: Option<LineNumber>,
}

impl Floor {
    pub fn new(order: Vec<SeatId>, rules: &VoyageRules) -> Self {
        let mut floor = Self {
            order,
            rounds: rules.rounds,
            max_lines: rules.max_lines,
            is_open: rules.open_floor,
            round: 0,
            waiting: VecDeque::new(),
            owed: VecDeque::new(),
            granted: Vec::new(),
            passed: SeatSet::EMPTY,
        };
        floor.find_speaker();
        floor
    }

    pub fn order(&self) -> &[SeatId] {
        &self.order
    }

    /// `None` once the talk is over.
    pub fn turn(&self) -> Option<Turn> {
        let reply = self.owed.front().map(|&(speaker, line)| (speaker, Some(line)));
        let (speaker, reply_to) = reply.or(self.waiting.front().map(|&speaker| (speaker, None)))?;
        Some(Turn { speaker, round: self.round, reply_to })
    }

    /// Ends the current turn, in which this line was said or else nothing.
    pub fn end_turn(&mut self, said: Option<&Line>) {
        let speaker = self.owed.pop_front().map(|owed| owed.0).or_else(|| self.waiting.pop_front());
        match (said, speaker) {
            (Some(line), _) => self.hear(line),
            (None, Some(speaker)) if self.is_open => self.passed = self.passed.with(speaker),
            (None, _) => {}
        }
        self.find_speaker();
    }

    fn hear(&mut self, line: &Line) {
        let is_capped = self.max_lines > 0 && line.number >= self.max_lines;
        if self.is_open && (!is_capped || line.number == self.max_lines) {
            self.passed = SeatSet::EMPTY;
            for who in line.statement.addressees().without(line.speaker).iter() {
                let earlier = self.granted.iter().filter(|&&it| it == (who, line.speaker)).count();
                let is_owed = self.owed.iter().any(|owed| owed.0 == who);
                if self.order.contains(&who) && earlier < MAX_REPLIES && !is_owed {
                    self.granted.push((who, line.speaker));
                    self.owed.push_back((who, line.number));
                }
            }
            // Those who are named can follow the matter up while it is fresh.
            let named = line.statement.named() - line.statement.addressees();
            self.waiting.make_contiguous().sort_by_key(|&seat| !named.contains(seat));
        }
        if is_capped {
            self.rounds = self.round;
            self.waiting.clear();
        }
    }

    /// Skips those who have heard nothing since they passed. An owed reply may yet give them cause.
    fn find_speaker(&mut self) {
        while self.owed.is_empty() {
            match self.waiting.front() {
                Some(&seat) if self.passed.contains(seat) => drop(self.waiting.pop_front()),
                None if self.round < self.rounds => {
                    self.round += 1;
                    self.waiting.extend(&self.order);
                }
                _ => return,
            }
        }
    }
}
