//! Who plays: seats, their colours and roles, and sets of seats.
//!
//! A seat's number decides its colour, and roles are dealt to seats at random, so neither a name
//! nor a place in any list says anything about a role.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most players that one game can seat.
pub(crate) const MAX_SEATS: usize = 128;

/// No two colours share an initial, so one letter tells players apart where there is no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Colour {
    Red,
    Blue,
    Green,
    Yellow,
    Cyan,
    Orange,
    Pink,
    White,
    Violet,
    Teal,
    Lime,
    Maroon,
    Silver,
    Indigo,
    Khaki,
    Fuchsia,
}

impl Colour {
    pub(crate) const ALL: [Self; 16] = {
        use Colour::*;
        [
            Red, Blue, Green, Yellow, Cyan, Orange, Pink, White, Violet, Teal, Lime, Maroon,
            Silver, Indigo, Khaki, Fuchsia,
        ]
    };
}

/// A player. It displays as "Red"; past the sixteenth the colours repeat, as "Red2" and so on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct SeatId(u8);

impl SeatId {
    /// The seats of a game of `count` players.
    pub(crate) fn all(count: usize) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..count.min(MAX_SEATS) as u8).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn colour(self) -> Colour {
        Colour::ALL[self.index() % Colour::ALL.len()]
    }

    /// The name that agents know this player by: `red`.
    pub(crate) fn atom(self) -> String {
        self.to_string().to_lowercase()
    }
}

impl fmt::Display for SeatId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.index() / Colour::ALL.len() {
            0 => f.pad(&format!("{:?}", self.colour())),
            repeat => f.pad(&format!("{:?}{}", self.colour(), repeat + 1)),
        }
    }
}

impl fmt::Debug for SeatId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for SeatId {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all(MAX_SEATS)
            .find(|seat| seat.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("{name:?} is not a player's colour"))
    }
}

impl TryFrom<String> for SeatId {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<SeatId> for String {
    fn from(seat: SeatId) -> Self {
        seat.atom()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Role {
    Crewmate,
    Impostor,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Crewmate => "crewmate",
            Self::Impostor => "impostor",
        }
    }

    pub(crate) fn with_article(self) -> &'static str {
        match self {
            Self::Crewmate => "a crewmate",
            Self::Impostor => "an impostor",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Fate {
    Alive,
    Killed,
    Expelled,
}

/// Some of a game's seats, in seat order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<SeatId>", from = "Vec<SeatId>")]
pub(crate) struct SeatSet(u128);

impl SeatSet {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn contains(self, seat: SeatId) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    #[must_use]
    pub(crate) fn with(self, seat: SeatId) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    #[must_use]
    pub(crate) fn without(self, seat: SeatId) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn first(self) -> Option<SeatId> {
        (!self.is_empty()).then(|| SeatId(self.0.trailing_zeros() as u8))
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = SeatId> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&seat| self = self.without(seat)))
    }
}

impl std::ops::BitAnd for SeatSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::BitOr for SeatSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::Sub for SeatSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<SeatId> for SeatSet {
    fn from_iter<I: IntoIterator<Item = SeatId>>(seats: I) -> Self {
        seats.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl From<Vec<SeatId>> for SeatSet {
    fn from(seats: Vec<SeatId>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<SeatSet> for Vec<SeatId> {
    fn from(seats: SeatSet) -> Self {
        seats.iter().collect()
    }
}

impl fmt::Debug for SeatSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Some of a voyage's seats, of which there are under sixteen. It keeps a statement small.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "SeatSet")]
pub(crate) struct Group(u16);

impl Group {
    pub(crate) fn seats(self) -> SeatSet {
        SeatSet(self.0.into())
    }
}

impl From<SeatSet> for Group {
    fn from(seats: SeatSet) -> Self {
        Self(seats.0 as u16)
    }
}

impl From<Group> for SeatSet {
    fn from(group: Group) -> Self {
        group.seats()
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.seats().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seat_has_a_name_of_its_own_that_reads_back() {
        for seat in SeatId::all(MAX_SEATS) {
            assert_eq!(seat.atom().parse(), Ok(seat));
        }
        assert_eq!(SeatId(17).to_string(), "Blue2");
        assert!("mauve".parse::<SeatId>().is_err());
    }

    #[test]
    fn a_set_holds_the_first_and_the_last_seat() {
        let set: SeatSet = [SeatId(127), SeatId(0)].into_iter().collect();
        assert_eq!(Vec::from(set), [SeatId(0), SeatId(127)]);
        assert_eq!(set.without(SeatId(0)).first(), Some(SeatId(127)));
    }
}
