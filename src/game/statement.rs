//! What can be said at a meeting.

use serde::Serialize;
use tinyvec::ArrayVec;

use super::{Claim, Group, RoomId, Route, SeatId, SeatSet, Tick};

/// A statement's place in its meeting, from 1. Line 0 is what everybody knows.
pub(crate) type LineNumber = u16;

/// As many claims as one line can hold.
pub(crate) type Claims = ArrayVec<[Claim; 6]>;

pub(crate) type Premises = ArrayVec<[Premise; 8]>;

/// Something said at a meeting. The game never checks it against the truth.
///
/// The first seven are the plain statements, which every voyage has. In them, "at tick T" means
/// at some moment of that tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Statement {
    WasIn {
        room: RoomId,
        tick: Tick,
    },
    Saw {
        who: SeatId,
        room: RoomId,
        tick: Tick,
    },
    SawKill {
        killer: SeatId,
        victim: SeatId,
    },
    SawVent {
        who: SeatId,
        room: RoomId,
    },
    Vouch(SeatId),
    Accuse(SeatId),
    /// "Where were you?"
    Ask {
        who: SeatId,
        tick: Tick,
    },
    Route(Route),
    AskRoute {
        who: SeatId,
        since: Tick,
    },
    Tell(Claims),
    Argue(Argument),
}

/// An accusation or a defence, with its grounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Argument {
    pub who: SeatId,
    pub ground: Ground,
    pub premises: Premises,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Ground {
    /// Two premises cannot both be true.
    Contradiction,
    /// Two premises put a player in rooms too far apart to walk between.
    TooFar,
    /// A premise could not have been seen with the lights out.
    InTheDark,
    /// Everyone but these and the speaker is ruled out of the kill.
    OnlyChance(Group),
    /// A defence: the speaker was with the player whenever the kill can have happened.
    Together,
    /// A defence: the player could not have been at the scene, even by a vent.
    OutOfReach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) enum Premise {
    /// All that a line claims.
    Line(LineNumber),
    /// It becomes a claim of the speaker's.
    Note(Claim),
    /// Whichever lines are needed. The game puts them in its place.
    #[default]
    Record,
}

impl Ground {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Contradiction => "contradiction",
            Self::TooFar | Self::OutOfReach => "too_far",
            Self::InTheDark => "in_the_dark",
            Self::OnlyChance(_) => "only_chance",
            Self::Together => "together",
        }
    }
}

impl Argument {
    pub(crate) fn is_defence(&self) -> bool {
        matches!(self.ground, Ground::Together | Ground::OutOfReach)
    }

    pub(crate) fn notes(self) -> impl Iterator<Item = Claim> {
        self.premises.into_iter().filter_map(|premise| match premise {
            Premise::Note(claim) => Some(claim),
            _ => None,
        })
    }
}

impl Statement {
    pub(crate) fn tell(claim: Claim) -> Self {
        Self::Tell([claim].into_iter().collect())
    }

    pub(crate) fn is_plain(&self) -> bool {
        !matches!(self, Self::Route(_) | Self::AskRoute { .. } | Self::Tell(_) | Self::Argue(_))
    }

    /// The claims that its speaker makes by it. A plain statement has none.
    pub(crate) fn claims(self) -> Vec<Claim> {
        match self {
            Self::Route(route) => route.stays().map(Claim::from).collect(),
            Self::Tell(claims) => claims.to_vec(),
            Self::Argue(argument) => argument.notes().collect(),
            _ => Vec::new(),
        }
    }

    /// The other player whom it is about.
    pub(crate) fn subject(self) -> Option<SeatId> {
        match self {
            Self::WasIn { .. } | Self::Route(_) => None,
            Self::Tell(claims) => claims.iter().find_map(|claim| claim.subject()),
            Self::Saw { who, .. }
            | Self::SawKill { killer: who, .. }
            | Self::SawVent { who, .. }
            | Self::Vouch(who)
            | Self::Accuse(who)
            | Self::Ask { who, .. }
            | Self::AskRoute { who, .. }
            | Self::Argue(Argument { who, .. }) => Some(who),
        }
    }

    /// Every player whom it names.
    pub(crate) fn named(self) -> SeatSet {
        let more = match self {
            Self::SawKill { victim, .. } => SeatSet::EMPTY.with(victim),
            Self::Argue(Argument { ground: Ground::OnlyChance(suspects), .. }) => suspects.seats(),
            _ => SeatSet::EMPTY,
        };
        let named = more | self.subject().into_iter().collect();
        self.claims().into_iter().fold(named, |named, claim| named | claim.named())
    }

    /// Those whom it calls impostors.
    pub(crate) fn accused(self) -> SeatSet {
        let own = match self {
            Self::SawKill { .. } | Self::SawVent { .. } | Self::Accuse(_) => self.subject(),
            Self::Argue(argument) if !argument.is_defence() => Some(argument.who),
            _ => None,
        };
        let is_charge = |it: &Claim| matches!(it, Claim::SawKill { .. } | Claim::SawVent { .. });
        let charges = self.claims().into_iter().filter(is_charge);
        charges.filter_map(Claim::subject).chain(own).collect()
    }

    /// Those whom it accuses or asks.
    pub(crate) fn addressees(self) -> SeatSet {
        match self {
            Self::Ask { who, .. } | Self::AskRoute { who, .. } => SeatSet::EMPTY.with(who),
            _ => self.accused(),
        }
    }

    /// The room of a plain statement.
    pub(crate) fn room(self) -> Option<RoomId> {
        match self {
            Self::WasIn { room, .. } | Self::Saw { room, .. } | Self::SawVent { room, .. } => {
                Some(room)
            }
            _ => None,
        }
    }

    /// The tick of a plain statement.
    pub(crate) fn tick(self) -> Option<Tick> {
        match self {
            Self::WasIn { tick, .. } | Self::Saw { tick, .. } | Self::Ask { tick, .. } => {
                Some(tick)
            }
            _ => None,
        }
    }

    /// As much of an accepted statement as plain statements can say.
    pub(crate) fn in_plain_statements(self) -> Vec<Self> {
        let mut plain = Vec::new();
        self.claims().into_iter().for_each(|claim| add_plain_statements(claim, &mut plain));
        plain.extend(match self {
            Self::Route(_) | Self::Tell(_) => None,
            Self::AskRoute { who, since } => Some(Self::Ask { who, tick: since }),
            Self::Argue(argument) if argument.is_defence() => Some(Self::Vouch(argument.who)),
            Self::Argue(argument) => Some(Self::Accuse(argument.who)),
            _ => Some(self),
        });
        plain
    }
}

fn add_plain_statements(claim: Claim, plain: &mut Vec<Statement>) {
    let (Some(room), Some((from, to))) = (claim.room(), claim.ticks()) else { return };
    let was_there =
        matches!(claim, Claim::Stay { .. } | Claim::With { .. } | Claim::Company { .. });
    match claim {
        Claim::SawKill { killer, victim, .. } => plain.push(Statement::SawKill { killer, victim }),
        Claim::SawVent { who, .. } => plain.push(Statement::SawVent { who, room }),
        Claim::SawTask { who, .. } => plain.push(Statement::Vouch(who)),
        Claim::SawBody { .. } => {}
        _ => {
            for tick in from..=to {
                plain.extend(was_there.then_some(Statement::WasIn { room, tick }));
                plain.extend(claim.named().iter().map(|who| Statement::Saw { who, room, tick }));
            }
        }
    }
}
