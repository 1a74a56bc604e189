//! What the case screen shows, which its keys change and its panes read.

use std::time::Duration;

use super::origin::Origin;
use crate::case::{AnswerId, Finding, Investigation, Outcome, Puzzle, World};
use crate::game::{SeatId, SeatSet, Tick};
use crate::tui::theme::Tone;

#[derive(Clone, PartialEq)]
pub(super) enum Mode {
    Solving {
        picked: Option<AnswerId>,
    },
    /// Those named so far.
    Accusing(SeatSet),
    /// The night that an accusation did not rule out.
    Rival(World),
    Replay,
}

pub(super) struct State {
    pub origin: Origin,
    pub investigation: Investigation,
    /// A shortest one.
    pub proof: Vec<Finding>,
    pub mode: Mode,
    /// The cursor, as an index into [`Self::rows`] and a tick.
    pub row: usize,
    pub tick: Tick,
    /// The answers of the latest hint or finding.
    pub marked: Vec<AnswerId>,
    /// It takes the place of the cursor's answer until the next key.
    pub message: Option<(String, Tone)>,
    /// In the sittings that are over.
    pub time_taken: Duration,
    /// The player had finished this case before, and so knew the answer.
    pub is_repeat: bool,
}

impl State {
    pub fn puzzle(&self) -> &Puzzle {
        self.investigation.puzzle()
    }

    /// The whole night that is on show, if one is.
    pub fn world(&self) -> Option<&World> {
        match &self.mode {
            Mode::Rival(world) => Some(world),
            Mode::Replay => Some(&self.investigation.night.truth),
            Mode::Solving { .. } | Mode::Accusing(_) => None,
        }
    }

    /// The suspects, and then the camera or, in a whole night, the victim.
    pub fn rows(&self) -> Vec<Option<SeatId>> {
        let last = self.world().map(|world| world.victim);
        self.puzzle().suspects.iter().map(Some).chain([last]).collect()
    }

    pub fn who(&self) -> Option<SeatId> {
        self.rows()[self.row]
    }

    /// The one under the cursor. The victim has none.
    pub fn answer(&self) -> Option<AnswerId> {
        self.puzzle().answer_at(self.who(), self.tick)
    }

    pub fn go_to(&mut self, who: Option<SeatId>, tick: Tick) {
        self.row = self.rows().iter().position(|&it| it == who).unwrap_or(self.row);
        self.tick = tick;
    }

    /// "solved in 3:07, 9 questions, 1 hint". It names nobody and no place.
    pub fn result(&self) -> String {
        let verb = if self.investigation.outcome == Some(Outcome::Solved) {
            "solved in"
        } else {
            "given up after"
        };
        let seconds = self.time_taken.as_secs();
        format!("{verb} {}:{:02}, {}", seconds / 60, seconds % 60, self.investigation.score())
    }

    pub fn share_line(&self) -> Option<String> {
        let Origin::Generated { code, daily } = self.origin else { return None };
        let date = daily.map_or_else(String::new, |date| format!(" {date}"));
        let again = if self.is_repeat { ", not a first try" } else { "" };
        Some(format!(
            "Motive{date} ({}{again}): {}. Try it: motive case {code}",
            code.grade.name(),
            self.result()
        ))
    }
}
