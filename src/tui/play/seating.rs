//! From what a player asks for to a game with that player in it.

use clap::ValueEnum;

use super::Play;
use crate::debug::Session;
use crate::files::{Diagnostic, Diagnostics, Library};
use crate::game::{Role, Rules};
use crate::sim::{Input, Overrides, Scenario, Simulation};

pub(super) const PLAYER_COUNTS: std::ops::RangeInclusive<usize> = 4..=15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Side {
    Crewmate,
    Impostor,
    Random,
}

/// Which bots play voyage with and against the human.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Level {
    /// Against simple bots
    Easy,
    /// The scenario's own line-up
    Normal,
    /// Against clever bots, with only simple ones on your side
    Hard,
}

impl Level {
    /// The crew and the impostors, for a human in this role.
    fn line_up(self, role: Role) -> Option<(&'static str, &'static str)> {
        match (self, role) {
            (Self::Normal, _) => None,
            // Detectives would catch brutes with no help from the human.
            (Self::Easy, Role::Crewmate) => Some(("rookie", "brute")),
            (Self::Easy, Role::Impostor) | (Self::Hard, Role::Crewmate) => {
                Some(("rookie", "schemer"))
            }
            (Self::Hard, Role::Impostor) => Some(("detective", "brute")),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Seating {
    pub scenario: String,
    pub overrides: Overrides,
    pub side: Side,
    pub level: Level,
    pub players: Option<usize>,
}

/// How many of so many players are impostors.
pub(super) fn impostors_among(players: usize) -> usize {
    match players {
        ..=6 => 1,
        7..=10 => 2,
        11..=14 => 3,
        _ => 4,
    }
}

impl Seating {
    pub(crate) fn start(&self, seed: u64) -> Result<Play, Diagnostics> {
        let mut overrides = self.overrides.clone();
        if let Some(players) = self.players {
            let impostors = *overrides.impostor_count.get_or_insert(impostors_among(players));
            overrides.crew_size = Some(players.saturating_sub(impostors));
        }
        let scenario = Scenario::load(&mut Library::new(), &self.scenario, &overrides)?;
        let deal = Simulation::new(&scenario, seed);
        let role = match self.side {
            Side::Crewmate => Role::Crewmate,
            Side::Impostor => Role::Impostor,
            Side::Random => deal.game().role(deal.draw_seat(None)),
        };
        if let Some((crew, impostors)) = self.level.line_up(role) {
            if matches!(scenario.rules, Rules::Classic(_)) {
                let error = Diagnostic::error("the classic game has no levels");
                return Err(error
                    .hint("change the odds with --skill, --crew or --impostors")
                    .into());
            }
            overrides.crew.get_or_insert(crew.to_owned());
            overrides.impostors.get_or_insert(impostors.to_owned());
        }

        let mut session = Session::game(&self.scenario, &overrides, seed)?;
        let seat = session.simulation().unwrap_or(&deal).draw_seat(Some(role));
        session.apply(Input::TakeSeat(seat))?;
        Ok(Play { seating: Some(self.clone()), ..Play::sit(session, seat, false) })
    }
}
