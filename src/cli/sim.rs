//! `motive sim`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use super::scenario::OverrideFlags;
use super::seats::SeatFlags;
use super::{Outcome, output, progress};
use crate::arena::{Level, Overrides, Scenario, Seating};
use crate::files::{Diagnostic, Library, printable};
use crate::game::Role;
use crate::lab::{Batch, MAX_GAMES, Totals, grouped};
use crate::process::Stderr;

const EXAMPLES: &str = "\
Examples:
  motive sim classic --games 20000
  motive sim classic --impostors methodical:3,rl_impostor:1 --json
  motive sim classic --crew my_bot.asl --skill 0.4
  motive sim inquest --transcript --seed 7
  motive sim classic --seat mine='python3 bot.py' --impostors mine
  motive sim classic --find 'action kill if state(found2orMore)'";

/// Play many games with no interface, and print how they ended
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in scenario or a path
    #[arg(default_value = "classic")]
    scenario: String,
    /// How many games to play [default: 1000, or 1 with --record or --transcript]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// The seed of the first game; those of the others follow from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to play on; the results do not depend on it [default: one for each core, or 1 with --seat]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Save the first game, for `motive replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Count the games in which a breakpoint fires, and print the command that opens one
    #[arg(long, value_name = "BREAKPOINT", allow_hyphen_values = true, conflicts_with_all = ["record", "check"])]
    find: Option<String>,
    /// Check the game's invariants after every choice, and fail at the first breach
    #[arg(long)]
    check: bool,
    /// Show what the bots print and are warned of, each line after the seed of its game
    #[arg(long, conflicts_with_all = ["json", "find"])]
    print: bool,
    /// Show each game's kills, meetings and votes, with the lies marked
    #[arg(long, conflicts_with_all = ["json", "find"])]
    transcript: bool,
    /// Also show how often each agent's side won in each role, and its lies and votes
    #[arg(long, conflicts_with = "find")]
    by_agent: bool,
    /// How many play, with the impostors and settings that `motive play` gives that many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=15), conflicts_with = "crew_size")]
    players: Option<u8>,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    seats: SeatFlags,
}

pub(super) fn run(args: Args) -> Outcome {
    let (outside, jobs) = (args.seats.seats(Stderr::Inherit)?, args.seats.jobs(args.jobs));
    let mut overrides = Overrides { outside, ..args.overrides.into() };
    if let Some(players) = args.players {
        let (scenario, players) = (args.scenario.clone(), Some(players.into()));
        let seating = Seating {
            scenario,
            overrides,
            role: Some(Role::Crewmate),
            level: Level::Normal,
            players,
        };
        overrides = seating.resolve(args.seed)?.0;
    }
    let mut library = Library::new();
    let scenario = Scenario::load(&mut library, &args.scenario, &overrides)?;
    output::show(&scenario.warnings);

    overrides.outside.check_seated()?;
    let games =
        args.games.unwrap_or(if args.record.is_some() || args.transcript { 1 } else { 1000 });
    let batch = Batch {
        library: &library,
        scenario: &args.scenario,
        overrides: &overrides,
        seed: args.seed,
        games,
        checked: args.check,
        prints_output: args.print,
        prints_transcript: args.transcript,
        record: args.record.as_deref(),
        printer: &|line| output::print(line),
    };
    if let Some(breakpoint) = &args.find {
        let found = progress::watch(games, |progress| batch.find(breakpoint, jobs, progress))?;
        if args.json { output::print_json(&found) } else { output::print(found) }?;
        return Ok(ExitCode::SUCCESS);
    }
    let totals = progress::watch(games, |progress| batch.play(jobs, progress))?;
    if args.json {
        output::print_json(&totals)?;
    } else {
        let (name, rules) = (printable(&scenario.name), if games == 1 { "game" } else { "games" });
        output::print(format_args!("{name} · {} {rules} · seed {}", grouped(games), args.seed))?;
        let [crew, impostors] =
            [Role::Crewmate, Role::Impostor].map(|role| scenario.side_in_words(role));
        output::print(format_args!("crew: {crew} · impostors: {impostors}\n\n{totals}"))?;
        if args.by_agent {
            output::print(format_args!("\n{}", totals.by_agent()))?;
        }
    }
    flag_stalls(&totals, &overrides);

    Ok(ExitCode::SUCCESS)
}

fn flag_stalls(totals: &Totals, overrides: &Overrides) {
    for (bot, stalls) in &totals.stalls {
        let watch = crate::lab::command("watch", &totals.scenario, overrides);
        let title = match totals.outside.get(bot) {
            Some(counts) => format!("{bot} {counts}"),
            None => format!("{bot} lost {} turns", grouped(stalls.turns)),
        };
        output::show(&[Diagnostic::warning(title)
            .note(format!("the first time, {}", stalls.reason))
            .hint(format!("see it with `{watch} --seed {}`", stalls.seed))]);
    }
}
