//! The numbers that can be taken from a finished game.

use serde::Serialize;

use super::conduct::{Conduct, conduct};
use crate::arena::Simulation;
use crate::game::{Ending, Game, GameEvent, Role, SeatId, SeatSet, Statement, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unit {
    /// Each value is 0 or 1, and their mean is shown as a percentage.
    Share,
    Number,
    /// A rating, which is shown as a whole number.
    Points,
}

impl Unit {
    pub fn digits(self, value: f64) -> String {
        match self {
            Self::Share => format!("{:.1}", 100.0 * value),
            Self::Points => format!("{}", value.round() + 0.0),
            Self::Number if value.abs() >= 1e9 => format!("{value:.3e}"),
            Self::Number if value != 0.0 && value.abs() < 0.005 => format!("{value:.4}"),
            Self::Number => format!("{value:.2}"),
        }
    }

    pub fn show(self, value: f64) -> String {
        self.digits(value) + if self == Self::Share { "%" } else { "" }
    }
}

pub(super) struct Measure {
    pub name: &'static str,
    pub unit: Unit,
    /// `None` for a game in which it has no meaning.
    take: fn(&GameUpTo<'_>) -> Option<f64>,
    /// Whether it can be taken for one agent's seats, as `lies_told:bruno`.
    pub is_by_agent: bool,
}

/// A game as it stood at the end of some tick.
struct GameUpTo<'a> {
    game: &'a Game,
    until: Tick,
    /// Those whom a measure by agent counts.
    seats: SeatSet,
}

const fn share(name: &'static str, take: fn(&GameUpTo<'_>) -> Option<f64>) -> Measure {
    Measure { name, unit: Unit::Share, take, is_by_agent: false }
}

const fn number(name: &'static str, take: fn(&GameUpTo<'_>) -> Option<f64>) -> Measure {
    Measure { name, unit: Unit::Number, take, is_by_agent: false }
}

const fn by_agent(name: &'static str, take: fn(&GameUpTo<'_>) -> Option<f64>) -> Measure {
    Measure { is_by_agent: true, ..number(name, take) }
}

pub(super) static MEASURES: [Measure; 28] = [
    share("impostor_wins", |it| Some(it.ended_for(Some(Role::Impostor)).into())),
    share("crew_wins", |it| Some(it.ended_for(Some(Role::Crewmate)).into())),
    share("draws", |it| Some(it.ended_for(None).into())),
    share("wins_without_loss", |it| {
        it.ended_for(Some(Role::Impostor)).then(|| (it.lost(Role::Impostor) == 0.0).into())
    }),
    number("ticks", |it| Some(it.game.tick().min(it.until).into())),
    number("kills", |it| Some(it.count(|event| matches!(event, GameEvent::Killed { .. })))),
    number("first_kill", |it| {
        it.events()
            .find(|(_, event)| matches!(event, GameEvent::Killed { .. }))
            .map(|(tick, _)| tick.into())
    }),
    number("crew_left", |it| Some(it.seated(Role::Crewmate) - it.lost(Role::Crewmate))),
    number("impostors_left", |it| Some(it.seated(Role::Impostor) - it.lost(Role::Impostor))),
    number("impostors_lost", |it| Some(it.lost(Role::Impostor))),
    number("work_left", |it| {
        let done = it.count(|event| {
            matches!(event, GameEvent::Repaired { .. } | GameEvent::Finished { .. })
        });
        Some(f64::from(it.game.progress().total) - done)
    }),
    number("reports", |it| {
        Some(it.count(|event| {
            matches!(event, GameEvent::Accused { .. } | GameEvent::MeetingCalled { .. })
        }))
    }),
    number("meltdowns", |it| Some(it.count(|event| *event == GameEvent::Ended(Ending::Meltdown)))),
    share("two_meetings", |it| {
        Some((it.count(|event| matches!(event, GameEvent::MeetingCalled { .. })) >= 2.0).into())
    }),
    number("ballots", |it| Some(it.ballots().count() as f64)),
    number(
        "ballots_right",
        |it| Some(it.ballots().filter(|ballot| ballot.is_right).count() as f64),
    ),
    number("ballots_by_chance", |it| {
        Some(it.ballots().fold(0.0, |sum, ballot| sum + ballot.chance))
    }),
    number("meeting_lines", |it| {
        let meetings = it.count(|event| matches!(event, GameEvent::MeetingCalled { .. }));
        (meetings > 0.0)
            .then(|| it.count(|event| matches!(event, GameEvent::Said { .. })) / meetings)
    }),
    number("arguments", |it| {
        Some(
            it.count(|event| {
                matches!(event, GameEvent::Said { statement: Statement::Argue(_), .. })
            }),
        )
    }),
    by_agent("lies", |it| Some(it.conduct().lies_told as f64)),
    by_agent("lies_told", |it| Some(it.conduct().lies_told as f64)),
    by_agent("lies_caught", |it| Some(it.conduct().lies_caught as f64)),
    by_agent("catches", |it| Some(it.conduct().catches as f64)),
    by_agent("votes", |it| Some(it.conduct().votes as f64)),
    by_agent("votes_right", |it| Some(it.conduct().votes_right as f64)),
    number("clues_sought", |it| {
        Some(it.count(|event| {
            matches!(
                event,
                GameEvent::Examined { .. }
                    | GameEvent::UsedConsole { .. }
                    | GameEvent::Tagged { .. }
            )
        }))
    }),
    number("sabotage_ticks", |it| Some(it.sabotage_ticks().into())),
    by_agent("refusals", |it| {
        Some(it.count(|event| {
                matches!(*event, GameEvent::Refused { seat, .. } | GameEvent::Stalled { seat, .. } if it.seats.contains(seat))
            }))
    }),
];

impl Measure {
    /// The measure that a column names, and the agent after its colon.
    pub fn named(column: &str) -> Option<(&'static Self, Option<&str>)> {
        let (name, agent) =
            column.split_once(':').map_or((column, None), |(name, agent)| (name, Some(agent)));
        Some((MEASURES.iter().find(|measure| measure.name == name)?, agent))
    }

    /// At the end of a tick, or else of the game. `None` for an agent that had no seat.
    pub fn of(&self, ended: &Simulation, agent: Option<&str>, tick: Option<Tick>) -> Option<f64> {
        let is_counted =
            |&seat: &SeatId| agent.is_none_or(|name| name == ended.agent_name_of(seat));
        let seats: SeatSet = ended.game().seats().filter(is_counted).collect();
        seats.first()?;
        (self.take)(&GameUpTo { game: ended.game(), until: tick.unwrap_or(Tick::MAX), seats })
    }
}

/// A crewmate's vote against someone.
struct Ballot {
    is_right: bool,
    /// That a vote against any other living player would have been right.
    chance: f64,
}

impl GameUpTo<'_> {
    fn conduct(&self) -> Conduct {
        let (by_seat, mut total) = (conduct(self.game, self.until), Conduct::default());
        self.seats.iter().for_each(|seat| total += by_seat[seat.index()]);
        total
    }

    fn ballots(&self) -> impl Iterator<Item = Ballot> {
        let impostors = self.game.impostors();
        let mut living: SeatSet = self.game.seats().collect();
        self.events().filter_map(move |(_, event)| match *event {
            GameEvent::Killed { victim: seat, .. } | GameEvent::Expelled { seat, .. } => {
                living = living.without(seat);
                None
            }
            GameEvent::Voted { seat, against: Some(accused) } if !impostors.contains(seat) => {
                Some(Ballot {
                    is_right: impostors.contains(accused),
                    chance: (living & impostors).len() as f64 / (living.len() - 1) as f64,
                })
            }
            _ => None,
        })
    }

    /// From each alarm until the sabotage is fixed, or else until the last tick.
    fn sabotage_ticks(&self) -> Tick {
        let (mut since, mut total) = (None, 0);
        for (tick, event) in self.events() {
            match event {
                GameEvent::Alarm { .. } => since = since.or(Some(tick)),
                GameEvent::Restored(_) => total += since.take().map_or(0, |since| tick - since),
                _ => {}
            }
        }
        total + since.map_or(0, |since| self.game.tick().min(self.until) - since)
    }

    fn events(&self) -> impl Iterator<Item = (Tick, &GameEvent)> {
        let lines = self.game.log().iter().take_while(|line| line.tick <= self.until);
        lines.map(|line| (line.tick, &line.event))
    }

    fn count(&self, is_counted: impl Fn(&GameEvent) -> bool) -> f64 {
        self.events().filter(|(_, event)| is_counted(event)).count() as f64
    }

    fn ended_for(&self, winner: Option<Role>) -> bool {
        self.game.tick() <= self.until
            && self.game.ending().is_some_and(|ending| ending.winner() == winner)
    }

    fn seated(&self, role: Role) -> f64 {
        self.game.seats().filter(|&seat| self.game.role(seat) == role).count() as f64
    }

    fn lost(&self, role: Role) -> f64 {
        self.count(|event| match *event {
            GameEvent::Killed { victim: seat, .. } | GameEvent::Expelled { seat, .. } => {
                self.game.role(seat) == role
            }
            _ => false,
        })
    }
}
