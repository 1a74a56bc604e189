//! Where a case comes from, and its entries in the player's record.

use std::time::Duration;

use chrono::{NaiveDate, Utc};

use crate::case::{Code, Investigation, LESSONS, Lesson, Outcome};
use crate::record::{self, CaseName, FinishedCase, PlayerRecord, UnfinishedCase};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Generated { code: Code, daily: Option<NaiveDate> },
    Lesson(&'static Lesson),
}

impl Origin {
    /// The cases that were left half done and that this release can open, the latest first.
    pub(crate) fn unfinished(record: &PlayerRecord) -> impl Iterator<Item = Self> {
        record.unfinished_cases.iter().rev().filter_map(|case| match &case.name {
            CaseName::Code(text) => {
                let code = text.parse().ok().filter(|it: &Code| it.is_current())?;
                Some(Self::Generated { code, daily: case.daily })
            }
            CaseName::First(number) => {
                LESSONS.iter().find(|it| it.number == *number).map(Self::Lesson)
            }
        })
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Generated { daily: Some(date), code } => {
                format!("Daily case {date} ({})", code.grade.name())
            }
            Self::Generated { code, .. } => format!("Case {code} ({})", code.grade.name()),
            Self::Lesson(lesson) => format!("First case {}: {}", lesson.number, lesson.title),
        }
    }

    pub(super) fn command(self) -> String {
        match self {
            Self::Generated { code, .. } => format!("motive case {code}"),
            Self::Lesson(lesson) => format!("motive case --first {}", lesson.number),
        }
    }

    pub(super) fn name(self) -> CaseName {
        match self {
            Self::Generated { code, .. } => CaseName::Code(code.to_string()),
            Self::Lesson(lesson) => CaseName::First(lesson.number),
        }
    }

    /// Gives any warning about the record.
    pub(super) fn save(self, investigation: &Investigation, time: Duration) -> Option<String> {
        let daily = match self {
            Self::Generated { daily, .. } => daily,
            Self::Lesson(_) => None,
        };
        let (progress, seconds) = (investigation.progress(), time.as_secs() as u32);
        let case = UnfinishedCase { name: self.name(), daily, seconds, progress };
        record::update(|record| record.note_unfinished(case)).warning
    }

    /// Gives whether the case had been finished before, and any warning about the record.
    /// `sitting` is the time since the player last took it up.
    pub(super) fn finish(
        self,
        investigation: &Investigation,
        sitting: Duration,
    ) -> (bool, Option<String>) {
        let Investigation { hints, dead_ends, wrong_answers, outcome, .. } = *investigation;
        let (solved, mut is_repeat) = (outcome == Some(Outcome::Solved), false);
        // A streak takes no case from another day, but a sitting may run past midnight.
        let days = (Utc::now() - sitting).date_naive()..=Utc::now().date_naive();
        let saved = record::update(|record| {
            record.forget_unfinished(&self.name());
            match self {
                Self::Generated { code, daily } => {
                    is_repeat = !record.note_case(FinishedCase {
                        code: code.to_string(),
                        grade: code.grade.name().into(),
                        solved,
                        hints,
                        dead_ends,
                        wrong_answers,
                        daily: daily.filter(|date| days.contains(date)),
                    })
                }
                Self::Lesson(lesson) => record.first_cases.extend(solved.then_some(lesson.number)),
            }
        });
        (is_repeat, saved.warning)
    }
}
