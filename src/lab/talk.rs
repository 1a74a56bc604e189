//! What a batch's meetings were like, and how each agent fared.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::conduct::{Conduct, conduct};
use crate::arena::Simulation;
use crate::files::counted;
use crate::game::{GameEvent, Role, Tick};

/// How often each value occurred.
#[derive(Default)]
struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    fn add(&mut self, value: u64, times: u64) {
        *self.0.entry(value).or_default() += times;
    }

    fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// Of two middle values, the higher.
    fn median(&self) -> Option<u64> {
        let (middle, mut passed) = (self.count() / 2, 0);
        self.0.iter().find_map(|(&value, times)| {
            passed += times;
            (passed > middle).then_some(value)
        })
    }
}

#[derive(Default)]
pub(super) struct TalkTally {
    lines: Histogram,
    first_kills: Histogram,
    arguments: u64,
    pub agents: BTreeMap<String, AgentTotals>,
}

/// The seats that an agent had in each role, and how many of them were on the winning side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct AgentTotals {
    pub crewmate_seats: u64,
    pub crewmate_wins: u64,
    pub impostor_seats: u64,
    pub impostor_wins: u64,
    #[serde(flatten)]
    pub conduct: Conduct,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct MeetingTotals {
    pub held: u64,
    pub median_lines: u64,
    pub arguments: u64,
}

impl TalkTally {
    pub fn count(&mut self, ended: &Simulation) {
        let game = ended.game();
        for record in game.meetings() {
            self.lines.add(record.lines.len() as u64, 1);
            self.arguments += record.lines.iter().filter(|it| it.unless.is_some()).count() as u64;
        }
        if let Some(kill) =
            game.log().iter().find(|it| matches!(it.event, GameEvent::Killed { .. }))
        {
            self.first_kills.add(kill.tick.into(), 1);
        }
        let winner = game.ending().and_then(|ending| ending.winner());
        for (seat, conduct) in game.seats().zip(conduct(game, Tick::MAX)) {
            let name = &ended.spec(ended.agent_of(seat)).name;
            let totals = match self.agents.get_mut(name) {
                Some(totals) => totals,
                None => self.agents.entry(name.clone()).or_default(),
            };
            totals.conduct += conduct;
            let (seats, wins) = match game.role(seat) {
                Role::Crewmate => (&mut totals.crewmate_seats, &mut totals.crewmate_wins),
                Role::Impostor => (&mut totals.impostor_seats, &mut totals.impostor_wins),
            };
            *seats += 1;
            *wins += u64::from(winner == Some(game.role(seat)));
        }
    }

    pub fn absorb(&mut self, later: Self) {
        later.lines.0.into_iter().for_each(|(value, times)| self.lines.add(value, times));
        later
            .first_kills
            .0
            .into_iter()
            .for_each(|(value, times)| self.first_kills.add(value, times));
        self.arguments += later.arguments;
        for (name, more) in later.agents {
            let totals = self.agents.entry(name).or_default();
            totals.crewmate_seats += more.crewmate_seats;
            totals.crewmate_wins += more.crewmate_wins;
            totals.impostor_seats += more.impostor_seats;
            totals.impostor_wins += more.impostor_wins;
            totals.conduct += more.conduct;
        }
    }

    pub fn meetings(&self) -> Option<MeetingTotals> {
        let (held, arguments) = (self.lines.count(), self.arguments);
        Some(MeetingTotals { held, median_lines: self.lines.median()?, arguments })
    }

    pub fn median_first_kill(&self) -> Option<u64> {
        self.first_kills.median()
    }
}

impl fmt::Display for MeetingTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The median meeting has {}", counted(self.median_lines as usize, "line"))?;
        if self.arguments > 0 {
            write!(
                f,
                ", and the mean has {:.1} arguments",
                self.arguments as f64 / self.held as f64
            )?;
        }
        f.write_str(".")
    }
}
