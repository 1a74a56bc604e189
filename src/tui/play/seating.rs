//! From what a player asks for to a game with that player in it.

use clap::ValueEnum;

use super::Play;
use crate::arena::{Overrides, Scenario, Simulation, inspect};
use crate::debug::Input;
use crate::files::{Diagnostic, Diagnostics, Library};
use crate::game::{Role, Rules, Tick, VoyageRules};
use crate::{debug, launch};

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

/// For so many players, how many are impostors, and a kill cooldown that gives each side a chance.
/// One player more or less would otherwise all but decide a voyage.
pub(super) fn table_for(players: usize) -> (usize, Tick) {
    match players {
        ..=4 => (1, 16),
        5 => (1, 10),
        6 => (2, 32),
        7 => (2, 24),
        8 => (2, 18),
        9 => (2, 16),
        10 => (2, 9),
        11 => (3, 25),
        12 => (3, 20),
        13 => (3, 18),
        14 => (3, 13),
        _ => (4, 21),
    }
}

impl Seating {
    pub(crate) fn start(&self, seed: u64) -> Result<Play, Diagnostics> {
        let mut overrides = self.overrides.clone();
        if let Some(players) = self.players {
            let impostors = *overrides.impostor_count.get_or_insert(table_for(players).0);
            overrides.crew_size = Some(players.saturating_sub(impostors));
        }
        let scenario = Scenario::load(&mut Library::new(), &self.scenario, &overrides)?;
        if let (Some(players), Rules::Voyage(rules)) = (self.players, scenario.rules)
            && self.overrides.impostor_count.is_none()
            && rules.kill_cooldown == VoyageRules::default().kill_cooldown
        {
            // First, so that the user's own setting wins.
            overrides.set.insert(0, format!("kill_cooldown={}", table_for(players).1));
        }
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

        let mut session = launch::game(&self.scenario, &overrides, seed)?;
        let seat = inspect::simulation(&session).unwrap_or(&deal).draw_seat(Some(role));
        debug::apply(&mut session, Input::TakeSeat(inspect::agent_of(seat)))?;
        Ok(Play { seating: Some(self.clone()), ..Play::sit(session, seat, false) })
    }
}
