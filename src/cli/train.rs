//! `motive train`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use color_eyre::eyre::eyre;

use super::appearance::Appearance;
use super::scenario::OverrideFlags;
use super::seats::{SeatFlags, warn_of_lost_choices};
use super::{Outcome, output, progress};
use crate::agentspeak::system::OutputKind;
use crate::arena::policy::{CurvePoint, Policy};
use crate::arena::{OutsideSeats, Overrides, Trainer, TrainingOptions, unused_policy_path};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, printable, save, shell_path};
use crate::lab::{Chart, Page, TextKind, TrainingFiles, grouped};
use crate::learn::{Algorithm, Fraction, Method, Schedule, parse_ban, parse_lesson};
use crate::process::Stderr;
use crate::signals;
use crate::tui::{self, Training};

/// Each line of a bot's is warned of once, up to this many lines.
const MOST_WARNINGS: usize = 10;

const EXAMPLES: &str = "\
A RATE is a number from 0 to 1, or a fall over the training: 0.7..0.2 is a straight line,
exp:0.1..0.001 is exponential, and 0.7..0.2/2000 arrives after 2000 games.

Examples:
  motive train rl_impostor --out mine.ron
  motive sim --impostors methodical:3,rl_impostor@mine.ron:1
  motive train rl_impostor --teacher shield --watch
  motive train --resume mine.ron --games 8000";

/// Train a learner by playing real games, and save its policy
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in learner or a path [default: rl_impostor]
    agent: Option<String>,
    /// A built-in scenario or a path [default: the game that the learner plays]
    #[arg(long)]
    scenario: Option<String>,
    /// The total number of games, including any played before a resume [default: 5000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The same seed and flags give the same policy [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to save the policy [default: AGENT.policy.ron, or the file that is resumed]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to write the learning curve, as CSV or as .svg [default: CSV, beside the policy]
    #[arg(long, value_name = "FILE")]
    curve: Option<PathBuf>,
    /// Carry on the training that saved this policy. Flags that are given replace its own
    #[arg(long, value_name = "POLICY", conflicts_with_all = ["scenario", "seed"])]
    resume: Option<String>,
    /// Watch it learn, and teach it, in the interface
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    learning: LearningFlags,
    #[command(flatten)]
    appearance: Appearance,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    seats: SeatFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Learning (by default, as the learner's program has it)")]
struct LearningFlags {
    /// What the learner is paid for: paper, team, or a path
    #[arg(long)]
    rewards: Option<String>,
    /// q_learning, sarsa, or sarsa_lambda, which has eligibility traces
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// The chance of a random action
    #[arg(long, value_name = "RATE")]
    epsilon: Option<Schedule>,
    /// The learning rate: how far one update moves a value
    #[arg(long, visible_alias = "alpha", value_name = "RATE")]
    learn_rate: Option<Schedule>,
    /// The discount factor: how much a reward counts for the choice before, from 0 to 1
    #[arg(long, visible_alias = "gamma", value_name = "GAMMA")]
    discount: Option<Fraction>,
    /// How much of an eligibility trace is left after a choice, from 0 to 1
    #[arg(long, visible_alias = "lambda", value_name = "LAMBDA")]
    trace_decay: Option<Fraction>,
    /// Stop following a teacher whom experience contradicts
    #[arg(long)]
    trust: bool,
    /// Teach a value, as in found1,kill,2. May be repeated
    #[arg(long, value_name = "STATE,ACTION,VALUE")]
    teach: Vec<String>,
    /// Forbid an action, as in found2orMore,kill. May be repeated
    #[arg(long, value_name = "STATE,ACTION")]
    forbid: Vec<String>,
}

pub(super) fn run(args: Args) -> Outcome {
    let outside = args.seats.seats(if args.watch { Stderr::Hide } else { Stderr::Inherit })?;
    let mut trainer = prepare(&args, outside.clone())?;
    outside.start_all()?;
    output::show(&trainer.scenario().warnings);
    // A built-in policy is resumed by its name, and has no file to go back to.
    let resumed = args.resume.as_ref().map(PathBuf::from).filter(|path| path.is_file());
    let out = args.out.or(resumed).unwrap_or_else(|| unused_policy_path(trainer.name()));
    let files = TrainingFiles::new(out, args.curve);
    if files.curve == files.policy {
        return Err(eyre!("the curve and the policy cannot be saved in the same file"));
    }
    if args.watch {
        tui::run(Training::new(trainer, Some(files))?, &args.appearance)?;
        return Ok(ExitCode::SUCCESS);
    }
    train(&mut trainer, &files)?;
    warn_of_lost_choices(&outside);

    let (name, place) = (printable(trainer.name()), files.policy.display().to_string());
    if !trainer.is_done() {
        output::note(format_args!(
            "Stopped after {} games. To carry on:",
            grouped(trainer.games().into())
        ));
        output::note(format_args!("  motive train --resume {}", shell_path(&place)));
        return Ok(ExitCode::FAILURE);
    }
    let mut page = Page::new(output::width());
    page.paragraph(
        &format!("Trained {name} over {} games", grouped(trainer.games().into())),
        TextKind::Heading,
    );
    page.gap();
    Chart::of_rewards(&name, trainer.curve()).draw(&mut page, 10);
    output::print_page(&page)?;
    output::print(format_args!(
        "\nThe policy is in {}, and the curve in {}.",
        printable(&place),
        printable(&files.curve.to_string_lossy())
    ))?;
    output::print(format_args!("  motive policy {}", shell_path(&place)))?;
    output::print(format_args!(
        "  {}",
        crate::lab::command("sim", trainer.scenario_reference(), &trainer.overrides_with(&place))
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn prepare(args: &Args, outside: OutsideSeats) -> Result<Trainer, Diagnostics> {
    let LearningFlags { algorithm, epsilon, learn_rate, discount, trace_decay, trust, .. } =
        args.learning;
    let options = TrainingOptions {
        agent: args.agent.clone(),
        scenario: args.scenario.clone(),
        overrides: Overrides { outside, ..args.overrides.clone().into() },
        rewards: args.learning.rewards.clone(),
        method: Method { algorithm, epsilon, learn_rate, discount, trace_decay, trust },
        seed: args.seed,
        games: args.games,
    };
    let mut library = Library::new();
    let earlier =
        args.resume.as_ref().map(|policy| Policy::parse(&library.open(Kind::Policy, policy)?));
    let mut trainer = Trainer::new(&mut library, options, earlier.transpose()?)?;
    let lessons = args.learning.teach.iter().map(|text| parse_lesson(text));
    for belief in lessons.chain(args.learning.forbid.iter().map(|text| parse_ban(text))) {
        trainer.teach(belief?)?;
    }
    Ok(trainer)
}

/// Plays until done, interrupted or failed, and leaves the policy and the curve saved.
fn train(trainer: &mut Trainer, files: &TrainingFiles) -> color_eyre::Result<()> {
    signals::defer_termination(|| {})?;
    let bar = progress::bar(trainer.planned_games().into()).with_position(trainer.games().into());
    // A place that cannot be written to is found out after one game, not after all of them.
    let mut saved: Option<Instant> = None;
    let (mut warned, mut failure) = (BTreeSet::new(), None);
    while !trainer.is_done() && !signals::received() {
        let mut episode = match trainer.play() {
            Ok(episode) => episode,
            Err(errors) if saved.is_none() => return Err(errors.into()),
            Err(errors) => {
                failure = (!signals::received()).then_some(errors);
                break;
            }
        };
        for said in episode.ended.take_output() {
            if let OutputKind::Warning { text, at, .. } = said.kind
                && warned.len() < MOST_WARNINGS
                && warned.insert(at)
            {
                bar.suspend(|| output::show(&[Diagnostic::warning(text).note(format!("at {at}"))]));
            }
        }
        bar.inc(1);
        if let [.., last, CurvePoint { games: 1, .. }] = trainer.curve() {
            bar.set_message(format!(
                "(won {:.0}%, ε {:.2})",
                100.0 * f64::from(last.wins) / f64::from(last.games),
                last.epsilon
            ));
        }
        match saved {
            None => save(&files.policy, trainer.policy().to_ron()?)?,
            Some(saved) if saved.elapsed() >= TrainingFiles::SAVE_EVERY => {
                files.save_policy_or_rescue(trainer)?
            }
            Some(_) => continue,
        }
        saved = Some(Instant::now());
    }
    files.save_policy_or_rescue(trainer)?;
    files.save_curve(trainer)?;
    let Some(errors) = failure else { return Ok(()) };
    let (games, place) =
        (grouped(trainer.games().into()), shell_path(files.policy.display().to_string()));
    Err(errors
        .note(format!(
            "the policy is saved in {place}, as it was after game {games}; --resume carries on"
        ))
        .into())
}
