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

/// Who plays the other side in voyage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Level {
    /// Rookies or brutes
    Easy,
    /// The scenario's own line-up
    Normal,
    /// Detectives or schemers
    Hard,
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
        let (opponents, simple, clever) = match role {
            Role::Crewmate => (&mut overrides.impostors, "brute", "schemer"),
            Role::Impostor => (&mut overrides.crew, "rookie", "detective"),
        };
        match (self.level, scenario.rules) {
            (Level::Normal, _) => {}
            (_, Rules::Classic(_)) => {
                let error = Diagnostic::error("the classic game has no levels");
                return Err(error
                    .hint("change the odds with --skill, --crew or --impostors")
                    .into());
            }
            (Level::Easy, _) => _ = opponents.get_or_insert(simple.to_owned()),
            (Level::Hard, _) => _ = opponents.get_or_insert(clever.to_owned()),
        }

        let mut session = Session::game(&self.scenario, &overrides, seed)?;
        let seat = session.simulation().unwrap_or(&deal).draw_seat(Some(role));
        session.apply(Input::TakeSeat(seat))?;
        Ok(Play { seating: Some(self.clone()), ..Play::sit(session, seat, false) })
    }
}
