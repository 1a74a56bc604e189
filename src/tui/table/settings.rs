//! What a lobby sets: the game, the ship, the level and the timers.

use std::time::Duration;

use crate::arena::{Level, Overrides, Seating};
use crate::game::Balance;
use crate::tui::seat::{GAMES, Preset};

/// In seconds, the values that a lobby offers.
const TICK_TIMES: &[f64] = &[0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0];
const LONG_TIMES: &[f64] = &[5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 45.0, 60.0, 90.0, 120.0, 300.0];

#[derive(Clone, PartialEq)]
pub(crate) struct Settings {
    /// Its role is not used.
    pub seating: Seating,
    pub timers: Timers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timers {
    pub tick: Duration,
    /// To choose what to say.
    pub speech: Duration,
    pub vote: Duration,
    /// With no key pressed, until a bot stands in.
    pub idle: Duration,
}

impl Timers {
    pub(crate) const LIMITS: std::ops::RangeInclusive<Duration> =
        Duration::from_millis(10)..=Duration::from_secs(3600);
    /// The same in words.
    pub(crate) const RANGE: &str = "from 0.01 to 3600 seconds";

    /// How long those who are missing, or not ready, are waited for.
    pub(crate) fn patience(self) -> Duration {
        3 * self.idle
    }
}

impl Default for Settings {
    fn default() -> Self {
        let [tick, speech, vote, idle] = [2, 25, 30, 20].map(Duration::from_secs);
        let seating = Seating {
            scenario: GAMES[0].scenario.to_owned(),
            overrides: Overrides::default(),
            role: None,
            level: Level::Normal,
            players: None,
        };
        Self { seating, timers: Timers { tick, speech, vote, idle } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Game,
    Ship,
    Players,
    Level,
    Tick,
    Speech,
    Vote,
    Idle,
}

impl Field {
    pub(super) const ALL: [Self; 8] = {
        use Field::*;
        [Game, Ship, Players, Level, Tick, Speech, Vote, Idle]
    };
}

fn cycle(at: usize, by: isize, count: usize) -> usize {
    (at.cast_signed() + by.signum()).rem_euclid(count.cast_signed()).cast_unsigned()
}

fn shift(time: &mut Duration, by: isize, offered: &[f64]) {
    let mut offered = offered.iter().copied().map(Duration::from_secs_f64);
    let next = if by > 0 { offered.find(|it| it > time) } else { offered.rfind(|it| it < time) };
    *time = next.unwrap_or(*time);
}

impl Settings {
    fn game(&self) -> Option<usize> {
        GAMES.iter().position(|game| game.scenario == self.seating.scenario)
    }

    /// The host's own scenario is offered the ships of the first game.
    fn preset(&self) -> &'static Preset {
        &GAMES[self.game().unwrap_or(0)]
    }

    /// `None` for a ship of the host's own.
    fn ship(&self) -> Option<usize> {
        let preset = self.preset();
        match &self.seating.overrides.map {
            Some(map) => preset.ships.iter().position(|(name, _)| name == map),
            None => self.game().filter(|_| !preset.ships.is_empty()).map(|_| preset.default_ship),
        }
    }

    fn players(&self) -> Option<usize> {
        let overrides = &self.seating.overrides;
        let is_usual = overrides.crew_size.is_none() && overrides.impostor_count.is_none();
        let usual = self.game().filter(|_| is_usual).and_then(|game| {
            GAMES[game].ships.get(GAMES[game].default_ship).map(|&(_, players)| players)
        });
        self.seating.players.or(usual)
    }

    pub(super) fn can_change(&self, field: Field) -> bool {
        match field {
            Field::Game => self.game().is_some(),
            Field::Ship | Field::Players | Field::Level => !self.preset().ships.is_empty(),
            Field::Tick | Field::Speech | Field::Vote | Field::Idle => true,
        }
    }

    /// Moves to the next value or the previous one. It never names a file, so a guest may ask for it.
    pub(crate) fn change(&mut self, field: Field, by: isize) {
        let ships = self.preset().ships;
        match field {
            _ if !self.can_change(field) => {}
            Field::Game => {
                let game = &GAMES[cycle(self.game().unwrap_or(0), by, GAMES.len())];
                if ships.is_empty() || game.ships.is_empty() {
                    self.seating = Self::default().seating;
                }
                self.seating.scenario = game.scenario.to_owned();
            }
            Field::Ship => {
                let (name, players) = ships[self.ship().map_or(0, |at| cycle(at, by, ships.len()))];
                self.seating.overrides.map = Some(name.to_owned());
                self.seating.players = Some(players);
            }
            Field::Players => {
                let (least, most) = Balance::PLAYERS.into_inner();
                let players =
                    self.players().map_or(least, |it| it.saturating_add_signed(by.signum()));
                self.seating.players = Some(players.clamp(least, most));
            }
            Field::Level => {
                let at = Level::ALL.iter().position(|&it| it == self.seating.level).unwrap_or(0);
                self.seating.level = Level::ALL[cycle(at, by, Level::ALL.len())];
            }
            Field::Tick => shift(&mut self.timers.tick, by, TICK_TIMES),
            Field::Speech => shift(&mut self.timers.speech, by, LONG_TIMES),
            Field::Vote => shift(&mut self.timers.vote, by, LONG_TIMES),
            Field::Idle => shift(&mut self.timers.idle, by, LONG_TIMES),
        }
    }

    /// A field's name, its value and what it means. No path of the host's is among them.
    pub(super) fn describe(&self, field: Field) -> (&'static str, String, &'static str) {
        let seconds = |time: Duration| format!("{} s", time.as_secs_f32());
        let (preset, own) =
            (self.preset(), if self.game().is_some() { "its own" } else { "custom" });
        match field {
            Field::Game if self.game().is_some() => ("Game", preset.scenario.into(), preset.about),
            Field::Game => ("Game", own.into(), "a scenario of the host's"),
            Field::Ship => {
                let other = if self.seating.overrides.map.is_some() { "custom" } else { own };
                let name = self.ship().map_or(other, |at| preset.ships[at].0);
                ("Ship", name.into(), "a larger ship suits more players")
            }
            Field::Players => {
                let players = self.players().map_or(own.into(), |it| it.to_string());
                ("Players", players, "bots fill the seats that people leave")
            }
            Field::Level => {
                ("Level", self.seating.level.name().into(), "how well the bots of both sides play")
            }
            Field::Tick => ("Tick", seconds(self.timers.tick), "how long every tick lasts"),
            Field::Speech => ("Speech", seconds(self.timers.speech), "to choose what to say"),
            Field::Vote => ("Vote", seconds(self.timers.vote), "to vote"),
            Field::Idle => {
                ("Idle", seconds(self.timers.idle), "with no key, until a bot stands in")
            }
        }
    }
}
