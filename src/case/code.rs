//! What names a case: a grade and a seed, with enough to tell if they no longer give the same one.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate, Weekday};

use crate::files::{Diagnostic, printable};

/// Raise it whenever a grade and a seed would give a different case.
pub(super) const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The length of the shortest proof.
    pub(crate) fn steps(self) -> RangeInclusive<usize> {
        match self {
            Self::Easy => 2..=2,
            Self::Medium => 3..=3,
            Self::Hard => 4..=6,
        }
    }

    /// The grade of a seed that is given none.
    pub(crate) fn of_seed(seed: u64) -> Self {
        Self::ALL[(seed % 3) as usize]
    }

    fn letter(self) -> char {
        char::from(self.name().as_bytes()[0]).to_ascii_uppercase()
    }
}

/// The grade and the seed of a date's case. The week starts easy and ends hard.
pub(crate) fn daily_seed(date: NaiveDate) -> (Grade, u64) {
    let grade = match date.weekday() {
        Weekday::Mon | Weekday::Tue => Grade::Easy,
        Weekday::Wed | Weekday::Thu | Weekday::Fri => Grade::Medium,
        Weekday::Sat | Weekday::Sun => Grade::Hard,
    };
    (
        grade,
        u64::from(date.year().unsigned_abs()) * 10_000 + u64::from(date.month() * 100 + date.day()),
    )
}

/// Written as `1E-42-74B506`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    pub(super) version: u32,
    pub grade: Grade,
    pub seed: u64,
    pub(super) fingerprint: u32,
}

/// FNV-1a, folded to 24 bits. It is written out because a library's hash may change.
pub(super) fn fingerprint(numbers: impl Iterator<Item = u32>) -> u32 {
    let bytes = numbers.flat_map(u32::to_le_bytes);
    let hash = bytes
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (hash >> 24 ^ hash) & 0x00ff_ffff
}

impl Code {
    /// Whether it is from this release's generator.
    pub(crate) fn is_current(self) -> bool {
        self.version == VERSION
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}-{}-{:06X}", self.version, self.grade.letter(), self.seed, self.fingerprint)
    }
}

impl FromStr for Code {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let read = |text: &str| {
            let [head, seed, check] = text.split('-').collect::<Vec<_>>()[..] else { return None };
            let (grade, version) = Grade::ALL
                .into_iter()
                .find_map(|it| Some((it, head.strip_suffix(it.letter())?)))?;
            let fingerprint = u32::from_str_radix(check, 16).ok().filter(|_| check.len() == 6)?;
            Some(Self {
                version: version.parse().ok()?,
                grade,
                seed: seed.parse().ok()?,
                fingerprint,
            })
        };
        read(&text.trim().to_ascii_uppercase()).ok_or_else(|| {
            Diagnostic::error(format!("`{}` is not the code of a case", printable(text)))
                .hint("a code looks like 1E-42-74B506. To pick a case by a number, use --seed")
        })
    }
}
