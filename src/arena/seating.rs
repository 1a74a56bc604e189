//! Turns the game that a person asks for into changes to a scenario, and a role.

use super::adapter::adapter;
use super::level::Level;
use super::{Overrides, Scenario, Simulation};
use crate::files::{Diagnostic, Diagnostics, Library};
use crate::game::{Balance, Role};

#[derive(Clone)]
pub(crate) struct Seating {
    pub scenario: String,
    pub overrides: Overrides,
    /// `None` draws a role, at the odds of any seat.
    pub role: Option<Role>,
    pub level: Level,
    pub players: Option<usize>,
}

impl Seating {
    /// The overrides that give this level and number of players, and the person's role.
    pub(crate) fn resolve(&self, seed: u64) -> Result<(Overrides, Role), Diagnostics> {
        let mut overrides = self.overrides.clone();
        if let Some(players) = self.players {
            let impostors =
                *overrides.impostor_count.get_or_insert(Balance::for_players(players).impostors);
            overrides.crew_size = Some(players.saturating_sub(impostors));
        }
        let scenario = Scenario::load(&mut Library::new(), &self.scenario, &overrides)?;
        let adapter = adapter(&scenario.rules);
        if self.overrides.impostor_count.is_none()
            && let Some(rule) = self.players.and_then(|players| adapter.balancing_rule(players))
        {
            // First, so that the user's own setting wins.
            overrides.set.insert(0, rule);
        }
        let role = self.role.unwrap_or_else(|| {
            let deal = Simulation::new(&scenario, seed);
            deal.game().role(deal.draw_seat(None))
        });
        if self.level != Level::Normal {
            let (crew, impostors) = adapter.bots_for(self.level, role).ok_or_else(|| {
                Diagnostic::error(format!("the {} game has no levels", scenario.rules.name()))
                    .hint("change the odds with --skill, --crew or --impostors")
            })?;
            overrides.crew.get_or_insert(crew.to_owned());
            overrides.impostors.get_or_insert(impostors.to_owned());
        }
        Ok((overrides, role))
    }
}
