//! Turns the game that a person asks for into changes to a scenario, and a role.

use super::adapter::adapter;
use super::file::ScenarioFile;
use super::level::Level;
use super::{Overrides, Scenario, Simulation, rule_settings};
use crate::files::{Diagnostic, Diagnostics, Kind, Library};
use crate::game::{Balance, Role};

#[derive(Clone, PartialEq)]
pub(crate) struct Seating {
    pub scenario: String,
    pub overrides: Overrides,
    /// `None` draws a role, at the odds of any seat.
    pub role: Option<Role>,
    pub level: Level,
    pub players: Option<usize>,
}

impl Simulation {
    /// The level whose settings or bots a person in this role meets, or else normal. `None` in a
    /// game that has no levels.
    pub(crate) fn level(&self, role: Role) -> Option<Level> {
        let game = self.game();
        let (adapter, rules) = (adapter(game.rules()), rule_settings(*game.rules()));
        let fits = |level| match adapter.settings_for(level, role) {
            Some(settings) => Some(settings.iter().all(|setting| rules.contains(setting))),
            None => adapter.bots_for(level, role).map(|(crew, impostors)| {
                game.seats().all(|seat| {
                    let wanted = if game.role(seat) == Role::Impostor { impostors } else { crew };
                    self.spec(self.agent_of(seat)).name == wanted
                })
            }),
        };
        Some(match (fits(Level::Easy)?, fits(Level::Hard)?) {
            (true, _) => Level::Easy,
            (_, true) => Level::Hard,
            _ => Level::Normal,
        })
    }
}

impl Seating {
    /// How many of this many players are impostors.
    pub(crate) fn impostors(&self, players: usize) -> Result<usize, Diagnostics> {
        let (file, _) = ScenarioFile::parse(&Library::new().open(Kind::Scenario, &self.scenario)?)?;
        let map = self.overrides.map.as_ref().unwrap_or(&file.map);
        let listed = file.balance_for(players, map).next().map(|row| row.impostors);
        Ok(self
            .overrides
            .impostor_count
            .or(listed)
            .unwrap_or(Balance::for_players(players).impostors))
    }

    /// The overrides that give this level and number of players, and the person's role.
    pub(crate) fn resolve(&self, seed: u64) -> Result<(Overrides, Role), Diagnostics> {
        let mut overrides = self.overrides.clone();
        if let Some(players) = self.players {
            let impostors = *overrides.impostor_count.insert(self.impostors(players)?);
            overrides.crew_size = Some(players.saturating_sub(impostors));
        }
        let scenario = Scenario::load(&mut Library::new(), &self.scenario, &overrides)?;
        let adapter = adapter(&scenario.rules);
        // Settings go first, so that the user's own win.
        if self.overrides.impostor_count.is_none()
            && !scenario.has_balance
            && let Some(rule) = self.players.and_then(|players| adapter.balancing_rule(players))
        {
            overrides.set.insert(0, rule);
        }
        let role = self.role.unwrap_or_else(|| {
            let deal = Simulation::new(&scenario, seed);
            deal.game().role(deal.draw_seat(None))
        });
        if self.level == Level::Normal {
            return Ok((overrides, role));
        }
        if let Some(settings) = adapter.settings_for(self.level, role) {
            overrides.set.splice(..0, settings);
        } else {
            let (crew, impostors) = adapter.bots_for(self.level, role).ok_or_else(|| {
                Diagnostic::error(format!("the {} game has no levels", scenario.rules.name()))
                    .hint("change the odds with --skill, --crew or --impostors")
            })?;
            overrides.crew.get_or_insert(crew.to_owned());
            overrides.impostors.get_or_insert(impostors.to_owned());
        }
        Ok((overrides, role))
    }

    /// The overrides for a game with people on both sides. Each side's bots play as a person's
    /// opponents would, so that the rules tell nothing of anybody's role.
    pub(crate) fn resolve_shared(&self) -> Result<Overrides, Diagnostics> {
        let against = |role| Self { role: Some(role), ..self.clone() }.resolve(0).map(|it| it.0);
        let (impostors, crew) = (against(Role::Crewmate)?, against(Role::Impostor)?);
        let mut set = crew.set;
        set.retain(|setting| !impostors.set.contains(setting));
        set.extend(impostors.set.iter().cloned());
        Ok(Overrides { crew: crew.crew, set, ..impostors })
    }
}
