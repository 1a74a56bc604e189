//! Who plays whom, and what came of it. A shard holds these types as they are, so they are a file
//! format, and hold no type from outside this file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::game::Role;

/// For one pairing.
pub(crate) const MAX_GAMES: u64 = 1_000_000;

/// The role of each side.
pub(crate) const ROLES: BySide<Role> = [Role::Crewmate, Role::Impostor];

pub(super) fn side_of(role: Role) -> usize {
    usize::from(role == ROLES[1])
}

/// The games of a piece.
const BLOCK: u64 = 100;

/// The place of the scenario's own line-up among a side's contenders.
pub(super) const BASELINE: usize = 0;

/// The crew's, and then the impostors'.
pub(super) type BySide<T> = [T; 2];

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    pub seed: u64,
    /// For each pairing.
    pub games: u64,
    pub entrants: Vec<Entrant>,
    pub divisions: Vec<Division>,
    /// The names in the folder that are no submission.
    pub ignored: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entrant {
    pub name: String,
    /// The file, folder or outside seat that it came in.
    pub submission: String,
    pub file: Option<String>,
    pub policy: Option<String>,
    /// An earlier entrant with the same text.
    pub same_as: Option<String>,
    /// The whole built-in bots that it includes.
    #[serde(default)]
    pub built_in_bots: Vec<String>,
    pub warnings: Vec<String>,
    /// Why it plays no game.
    pub refusal: Option<Problem>,
}

/// Something that went wrong for an entrant.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Problem {
    pub kind: ProblemKind,
    /// How often it happened. The rest is of the first time.
    pub count: u64,
    pub text: String,
    /// Errors, with their source lines.
    pub details: Option<String>,
    /// The command that shows it.
    pub open: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ProblemKind {
    // It is not rated.
    DoesNotLoad,
    NotABot,
    OtherGame,
    OtherRole,
    ProgramFailed,
    TooManyNames,
    // It forfeits the game.
    OutOfFuel,
    OverAllowance,
    Late,
    // It loses the choice.
    Stalled,
    Illegal,
}

/// The entrants of one scenario.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Division {
    pub scenario: String,
    /// The command that opens a game, without its line-ups and seed.
    pub watch: String,
    pub is_baseline_only: bool,
    /// The line-ups of the baseline, in words.
    pub baseline: BySide<String>,
    pub sides: BySide<Vec<Contender>>,
}

/// An entrant, or else the baseline, in one role.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contender {
    pub entrant: Option<usize>,
    /// The flags that seat it, each with its value, quoted for a shell.
    pub flags: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pairing {
    pub division: usize,
    pub contenders: BySide<usize>,
}

/// The unit of work that a thread or a shard takes.
pub(super) struct Piece {
    pub pairing: Pairing,
    pub games: Range<u64>,
}

/// What a piece gave.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Played {
    /// A letter for each game, from [`Played::WINNERS`]. It ends early if an entrant is withdrawn.
    pub winners: String,
    pub sides: BySide<Conduct>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Conduct {
    pub fuel: u64,
    /// One of each kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
    /// Its quickest losses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub losses: Vec<Moment>,
}

/// A [`Problem`] in a pairing.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Incident {
    pub kind: ProblemKind,
    pub count: u64,
    pub first: Moment,
}

/// A place in a game, and what happened there.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Moment {
    pub seed: u64,
    pub tick: u32,
    /// As `goto @MOMENT` counts.
    pub step: u64,
    pub seat: Option<String>,
    pub text: String,
}

impl Problem {
    pub fn new(kind: ProblemKind, text: impl Into<String>) -> Self {
        Self { kind, count: 1, text: text.into(), details: None, open: None }
    }
}

impl ProblemKind {
    /// Whether all of the entrant's games are struck out.
    pub fn withdraws(self) -> bool {
        matches!(self, Self::ProgramFailed | Self::TooManyNames)
    }

    /// Whether the entrant's games stop counting for its opponents. Learners try illegal actions.
    pub fn is_fault(self) -> bool {
        self != Self::Illegal
    }
}

impl Played {
    /// The crew, the impostors, and a draw.
    pub const WINNERS: [char; 3] = ['c', 'i', 'd'];

    pub fn withdrawn_sides(&self) -> impl Iterator<Item = usize> {
        (0..2).filter(|&side| self.sides[side].incidents.iter().any(|it| it.kind.withdraws()))
    }
}

impl Conduct {
    pub const LOSSES_KEPT: usize = 5;

    pub fn add_incident(&mut self, incident: Incident) {
        match self.incidents.iter_mut().find(|known| known.kind == incident.kind) {
            Some(known) => known.count = known.count.saturating_add(incident.count),
            None => self.incidents.push(incident),
        }
    }

    pub fn add_loss(&mut self, loss: Moment) {
        self.losses.insert(self.losses.partition_point(|it| it.tick <= loss.tick), loss);
        self.losses.truncate(Self::LOSSES_KEPT);
    }

    pub fn absorb(&mut self, later: Self) {
        self.fuel = self.fuel.saturating_add(later.fuel);
        later.incidents.into_iter().for_each(|incident| self.add_incident(incident));
        later.losses.into_iter().for_each(|loss| self.add_loss(loss));
    }
}

impl Pairing {
    pub fn has_baseline(self) -> bool {
        self.contenders.contains(&BASELINE)
    }
}

impl Plan {
    pub fn contender(&self, pairing: Pairing, side: usize) -> &Contender {
        &self.divisions[pairing.division].sides[side][pairing.contenders[side]]
    }

    /// Those with the baseline come first. Bots of one submission never meet, since one could
    /// throw games to the other.
    fn pairings(&self) -> Vec<Pairing> {
        let mut pairings = Vec::new();
        for (division, Division { sides, is_baseline_only, .. }) in
            self.divisions.iter().enumerate()
        {
            for crew in 0..sides[0].len() {
                for impostors in 0..sides[1].len() {
                    let pairing = Pairing { division, contenders: [crew, impostors] };
                    let submission = |side| {
                        self.contender(pairing, side)
                            .entrant
                            .map(|it| &self.entrants[it].submission)
                    };
                    if pairing.has_baseline() || !is_baseline_only && submission(0) != submission(1)
                    {
                        pairings.push(pairing);
                    }
                }
            }
        }
        pairings.sort_by_key(|pairing| !pairing.has_baseline());
        pairings
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> + Send {
        let games = self.games;
        self.pairings().into_iter().flat_map(move |pairing| {
            (0..games.div_ceil(BLOCK)).map(move |block| Piece {
                pairing,
                games: block * BLOCK..games.min((block + 1) * BLOCK),
            })
        })
    }
}
