//! Many games of one scenario, and their totals.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::{fmt, io};

use serde::Serialize;

use super::page::{Page, grouped, interval};
use super::stats::Estimate;
use super::talk::{AgentTotals, MeetingTotals, TalkTally};
use super::transcript::transcript;
use super::workers::{Progress, in_order};
use super::{Unit, blocks};
use crate::agentspeak::system::OutputKind;
use crate::agentspeak::trace::Trace;
use crate::arena::{Overrides, ReplyCounts, Scenario, Simulation, Status, game_seed};
use crate::files::{Diagnostic, Diagnostics, Library, printable};
use crate::game::{Ending, GameEvent, Role, SeatId, Stall, Tick};
use crate::{debug, launch};

pub(crate) struct Batch<'a> {
    /// It has loaded the scenario once, so every thread reads the same texts.
    pub library: &'a Library,
    pub scenario: &'a str,
    pub overrides: &'a Overrides,
    pub seed: u64,
    /// Not 0.
    pub games: u64,
    /// Whether to check each game's invariants after every choice.
    pub checked: bool,
    /// Whether to give the printer what the bots print, and each game's transcript.
    pub prints_output: bool,
    pub prints_transcript: bool,
    /// Where to save the first game.
    pub record: Option<&'a Path>,
    /// Is given lines in the order of the games.
    pub printer: &'a (dyn Fn(&str) -> io::Result<()> + Sync),
}

/// What `motive sim --json` prints.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Totals {
    pub scenario: String,
    pub seed: u64,
    pub games: u64,
    pub impostor_wins: u64,
    pub crew_wins: u64,
    pub draws: u64,
    pub mean_ticks: f64,
    pub impostor_win_rate: Estimate,
    pub crew_win_rate: Estimate,
    /// Games by how they ended, for the endings that occurred.
    #[serde(serialize_with = "by_key")]
    pub endings: BTreeMap<Ending, u64>,
    /// Bots that lost turns by looping, failing, being refused or having nothing to do.
    pub stalls: BTreeMap<String, Stalls>,
    /// The tick of the first kill, over the games that had one.
    pub median_first_kill: Option<u64>,
    /// `None` if there was none.
    pub meetings: Option<MeetingTotals>,
    pub agents: BTreeMap<String, AgentTotals>,
    /// By the name of each outside program.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub outside: BTreeMap<String, ReplyCounts>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Stalls {
    pub turns: u64,
    /// Of the first game in which it happened.
    pub seed: u64,
    pub reason: String,
}

#[derive(Default)]
struct Tally {
    ticks: u64,
    endings: BTreeMap<Ending, u64>,
    stalls: BTreeMap<String, Stalls>,
    talk: TalkTally,
    printed: Vec<String>,
}

impl Batch<'_> {
    pub fn play(
        &self,
        jobs: Option<NonZeroUsize>,
        progress: &Progress,
    ) -> Result<Totals, Diagnostics> {
        let play_block = |loaded: &mut Option<Scenario>, block: std::ops::Range<u64>| {
            let scenario = match loaded {
                Some(scenario) => scenario,
                None => loaded.insert(Scenario::load(
                    &mut self.library.clone(),
                    self.scenario,
                    self.overrides,
                )?),
            };
            let mut tally = Tally::default();
            for (index, seed) in block.map(|index| (index, game_seed(self.seed, index))) {
                let played = match self.checked {
                    true => scenario.play_with(seed, |simulation| run_checked(simulation, seed)),
                    false => scenario.play(seed),
                };
                let record = self.record.filter(|_| index == 0);
                let mut simulation = played.map_err(|errors| match record {
                    Some(path) => errors.note(format!(
                        "the game did not finish, so `{}` was not written",
                        path.display()
                    )),
                    None => errors,
                })?;
                if let Some(path) = record {
                    self.save(&simulation, seed, path)?;
                }
                tally.count(&simulation, seed);
                if self.prints_transcript {
                    tally.printed.extend(transcript(&simulation, seed));
                }
                if self.prints_output {
                    tally.printed.extend(printed(&mut simulation, seed));
                }
                progress.played()?;
            }
            Ok(tally)
        };
        let mut tally = Tally::default();
        in_order(jobs, blocks(self.games), play_block, |later| {
            later
                .printed
                .iter()
                .try_for_each(|line| (self.printer)(line))
                .map_err(|cause| Diagnostic::error(format!("cannot print: {cause}")))?;
            tally.absorb(later);
            Ok(())
        })?;

        let won_by = |side| {
            tally.endings.iter().filter(|(ending, _)| ending.winner() == side).map(|(_, n)| n).sum()
        };
        let (impostor_wins, crew_wins) =
            (won_by(Some(Role::Impostor)), won_by(Some(Role::Crewmate)));
        Ok(Totals {
            scenario: self.scenario.into(),
            seed: self.seed,
            games: self.games,
            impostor_wins,
            crew_wins,
            draws: won_by(None),
            mean_ticks: tally.ticks as f64 / self.games as f64,
            impostor_win_rate: Estimate::share(impostor_wins, self.games),
            crew_win_rate: Estimate::share(crew_wins, self.games),
            endings: tally.endings,
            stalls: tally.stalls,
            median_first_kill: tally.talk.median_first_kill(),
            meetings: tally.talk.meetings(),
            agents: tally.talk.agents,
            outside: self.overrides.outside.counts(),
        })
    }

    /// Runs a game again in the debugger, with the replies that it had, and saves that.
    fn save(&self, ended: &Simulation, seed: u64, path: &Path) -> Result<(), Diagnostics> {
        let mut session =
            launch::game_in(self.library.clone(), self.scenario, self.overrides, seed)?;
        session.programs = ended.replies();
        while debug::goto_tick(&mut session, Tick::MAX) == debug::Stop::Interrupted {}
        session.save(path)
    }
}

/// What the bots of a game printed and were warned of, each line after the game's seed.
fn printed(ended: &mut Simulation, seed: u64) -> Vec<String> {
    let output = ended.take_output();
    let lines = output.iter().map(|output| {
        let name = ended.system().agent(output.agent).name();
        match &output.kind {
            OutputKind::Print(text) => format!("{seed} [{name}] {}", printable(text)),
            OutputKind::Warning { text, .. } => {
                format!("{seed} [{name}] warning: {}", printable(text))
            }
        }
    });
    lines.collect()
}

fn run_checked(simulation: &mut Simulation, seed: u64) -> Result<Status, Diagnostic> {
    // The last choice may have been an outside program's.
    let (mut trace, mut has_chosen) = (Trace::off(), true);
    loop {
        if has_chosen {
            simulation.game().check_invariants().map_err(|breach| {
                Diagnostic::error(format!("the game with seed {seed} broke a rule: {breach}"))
                    .note("this is a bug in Motive")
            })?;
        }
        match simulation.status() {
            Status::Running => has_chosen = simulation.step(&mut trace).turn_ended,
            status => return Ok(status),
        }
    }
}

impl Tally {
    fn count(&mut self, ended: &Simulation, seed: u64) {
        let game = ended.game();
        self.ticks += u64::from(game.tick());
        self.talk.count(ended);
        *self.endings.entry(game.ending().unwrap_or(Ending::TickLimit)).or_default() += 1;
        for line in game.log() {
            // A learner is expected to try what makes no sense.
            if let GameEvent::Refused { seat, .. } = line.event
                && ended.spec(ended.agent_of(seat)).policy.is_some()
            {
                continue;
            }
            let Some((seat, reason)) = lost_choice(ended, &line.event) else { continue };
            let bot = ended.spec(ended.agent_of(seat)).name.clone();
            self.stalls.entry(bot).or_insert(Stalls { turns: 0, seed, reason }).turns += 1;
        }
    }

    fn absorb(&mut self, later: Self) {
        self.ticks += later.ticks;
        self.talk.absorb(later.talk);
        for (ending, games) in later.endings {
            *self.endings.entry(ending).or_default() += games;
        }
        for (bot, stalls) in later.stalls {
            self.stalls
                .entry(bot)
                .and_modify(|known| known.turns += stalls.turns)
                .or_insert(stalls);
        }
    }
}

/// Who lost a choice by this event, if anyone did, and why.
pub(super) fn lost_choice(simulation: &Simulation, event: &GameEvent) -> Option<(SeatId, String)> {
    Some(match *event {
        GameEvent::Stalled { seat, reason: reason @ Stall::UnknownAction }
            if let Some(action) = simulation.first_unknown_action(seat) =>
        {
            (seat, format!("{reason}: `{action:#.200}`"))
        }
        GameEvent::Stalled { seat, reason } => (seat, reason.to_string()),
        GameEvent::Refused { seat, action, reason } => {
            (seat, format!("`{}` was refused: {reason}", simulation.vocabulary().term(action)))
        }
        _ => return None,
    })
}

fn by_key<S: serde::Serializer>(endings: &BTreeMap<Ending, u64>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(endings.iter().map(|(ending, games)| (ending.key(), games)))
}

fn in_words(ending: Ending) -> &'static str {
    match ending {
        Ending::CrewGone => "no crewmate left",
        Ending::Parity => "as many as the crew",
        Ending::Meltdown => "reactor meltdown",
        Ending::WorkDone => "all work done",
        Ending::ImpostorsExpelled => "no impostor left",
        Ending::TickLimit => "tick limit",
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |name: String, games: u64| {
            let share = Estimate::share(games, self.games);
            vec![name, grouped(games), Unit::Share.show(share.value), interval(share, Unit::Share)]
        };
        let sides = [
            ("Impostors win", Some(Role::Impostor), self.impostor_wins),
            ("Crew wins", Some(Role::Crewmate), self.crew_wins),
            ("Draws", None, self.draws),
        ];
        let mut rows = Vec::new();
        for (name, side, games) in sides {
            rows.push(row(name.into(), games));
            let ways = self.endings.iter().filter(|(ending, _)| ending.winner() == side);
            rows.extend(
                ways.map(|(&ending, &games)| row(format!("  {}", in_words(ending)), games)),
            );
        }
        let mut page = Page::new(usize::MAX);
        page.table(&["", "games", "share", "95% interval"].map(String::from), &rows);
        write!(f, "{page}\n\nA game lasts {:.1} ticks on average.", self.mean_ticks)?;
        if let Some(meetings) = &self.meetings {
            if let Some(tick) = self.median_first_kill {
                write!(f, " The median first kill is at tick {tick}.")?;
            }
            write!(f, "\n{meetings}")?;
        }
        Ok(())
    }
}

impl Totals {
    /// How often each agent's side won in each role, and then its lies and votes.
    pub fn by_agent(&self) -> Page {
        let cells = |wins, seats| match seats {
            0 => vec!["0".into(), "-".into()],
            _ => {
                let share = Estimate::share(wins, seats);
                vec![
                    grouped(seats),
                    format!("{} {}", Unit::Share.show(share.value), interval(share, Unit::Share)),
                ]
            }
        };
        let row = |(name, it): (&String, &AgentTotals)| {
            [
                vec![printable(name).into()],
                cells(it.crewmate_wins, it.crewmate_seats),
                cells(it.impostor_wins, it.impostor_seats),
            ]
            .concat()
        };
        let mut page = Page::new(usize::MAX);
        let header = ["", "as a crewmate", "wins", "as an impostor", "wins"].map(String::from);
        page.table(&header, &self.agents.iter().map(row).collect::<Vec<_>>());
        page.gap();
        let row = |(name, AgentTotals { conduct: it, .. }): (&String, &AgentTotals)| {
            let lies = [it.lies_told, it.lies_caught, it.catches].map(grouped);
            [vec![printable(name).into()], lies.into(), cells(it.votes_right, it.votes)].concat()
        };
        let header = ["", "lies told", "of those caught", "catches", "votes", "right"];
        page.table(&header.map(String::from), &self.agents.iter().map(row).collect::<Vec<_>>());
        page
    }
}
