//! `motive play`: a human takes a seat among the bots.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::Outcome;
use super::appearance::Appearance;
use super::scenario::OverrideFlags;
use super::seats::SeatFlags;
use crate::arena::{self, OutsideSeats, Overrides, Seating, inspect};
use crate::files::{Diagnostic, Diagnostics, shell_path};
use crate::game::Role;
use crate::launch;
use crate::launch::recordings;
use crate::process::Stderr;
use crate::tui::{self, Play};

/// Take a seat among the bots, as crewmate or impostor
#[derive(clap::Args)]
#[command(after_help = "Examples:
  motive play
  motive play --as impostor --map skiff --players 5 --level easy
  motive play classic --as crewmate --impostors methodical:3,rl_impostor:1
  motive play --resume")]
pub(super) struct Args {
    /// A built-in scenario, or the path of one
    #[arg(default_value = "inquest")]
    scenario: String,
    /// Your role
    #[arg(long = "as", value_name = "ROLE", default_value = "random")]
    side: Side,
    /// How well your opponents play, in inquest and voyage
    #[arg(long, default_value = "normal")]
    level: Level,
    /// How many play, you included, from 4 to 15 [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=15))]
    players: Option<u8>,
    /// The seed that decides the game [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Carry on with a saved game [default: the latest unfinished one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "side", "level", "players", "seed", "OverrideFlags"])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    appearance: Appearance,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    seats: SeatFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Crewmate,
    Impostor,
    Random,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Level {
    /// Against weak bots; in inquest the notebook points out arguments
    Easy,
    /// The scenario's own line-up
    Normal,
    /// Against strong bots; in voyage those on your side are weak
    Hard,
}

impl From<Level> for arena::Level {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Normal => Self::Normal,
            Level::Hard => Self::Hard,
        }
    }
}

pub(super) fn run(args: Args) -> Outcome {
    let outside = args.seats.seats(Stderr::Hide)?;
    let play = match args.resume {
        Some(path) => resume(path, &outside)?,
        None => {
            let role = match args.side {
                Side::Crewmate => Some(Role::Crewmate),
                Side::Impostor => Some(Role::Impostor),
                Side::Random => None,
            };
            let level = args.level.into();
            let overrides = Overrides { outside: outside.clone(), ..args.overrides.into() };
            let players = args.players.map(usize::from);
            let seed = args.seed.unwrap_or_else(launch::new_seed);
            let play = Play::start(
                Seating { scenario: args.scenario, overrides, role, level, players },
                seed,
            )?;
            outside.start_all()?;
            play
        }
    };
    tui::run(play, &args.appearance)?;
    Ok(ExitCode::SUCCESS)
}

fn resume(path: Option<PathBuf>, outside: &OutsideSeats) -> Result<Play, Diagnostics> {
    let open = |path: PathBuf| {
        let (mut recording, path) = (super::progress::replay(&path)?.0, shell_path(&path));
        recording.programs = Arc::new(outside.clone());
        if let Some(game) = inspect::simulation(&recording).filter(|_| recording.has_human()) {
            game.outside_seats().try_for_each(|seat| outside.start(game.agent_name_of(seat)))?;
        }
        Play::resume(&recording).ok_or_else(|| {
            let error = match &recording.notices[..] {
                [] => Diagnostic::error(format!("no human has a game to finish in `{path}`")),
                notices => Diagnostic::error(format!("cannot carry on with `{path}`"))
                    .note(notices.join("\n")),
            };
            error.hint(format!("to watch it: motive replay {path}")).into()
        })
    };
    if let Some(path) = path {
        return open(path);
    }
    let mut first_failure = None;
    for saved in recordings().into_iter().filter(|saved| !saved.finished) {
        match open(saved.path) {
            Ok(play) => return Ok(play),
            Err(errors) => _ = first_failure.get_or_insert(errors),
        }
    }
    let nothing = Diagnostic::error("there is no unfinished game to resume");
    Err(first_failure.unwrap_or(nothing.hint("start one with: motive play").into()))
}
