//! `motive case`: a murder to solve.

use std::process::ExitCode;

use chrono::{NaiveDate, Utc};

use super::appearance::Appearance;
use super::{Outcome, output};
use crate::case::{self, Case, LESSONS};
use crate::launch;
use crate::tui::{self, CaseMenu, CaseScreen, Opened};

/// Solve a murder in five minutes, from a game that bots played
#[derive(clap::Args)]
#[command(after_help = "\
With no options, it lists the five first cases, today's and the three grades.

Examples:
  motive case
  motive case --daily
  motive case --grade hard
  motive case --seed 42 --json")]
pub(super) struct Args {
    /// The code of a case, as a shared line gives it
    #[arg(conflicts_with_all = ["daily", "seed", "grade", "first"])]
    code: Option<String>,
    /// The case that everyone gets for a date, written as 2027-01-31 [default: today, in UTC]
    #[arg(long, value_name = "DATE", conflicts_with_all = ["seed", "grade", "first"])]
    daily: Option<Option<NaiveDate>>,
    /// The seed that decides the case [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long the shortest proof is [default: the seed decides]
    #[arg(long)]
    grade: Option<Grade>,
    /// One of the five first cases, which teach the game and the debugger
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5), conflicts_with_all = ["seed", "grade", "json"])]
    first: Option<u8>,
    /// Print the case with its solution, and do not play it
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    appearance: Appearance,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Grade {
    /// Two steps
    Easy,
    /// Three steps
    Medium,
    /// Four to six steps
    Hard,
}

pub(super) fn run(args: Args) -> Outcome {
    let daily = args.daily.map(|date| date.unwrap_or_else(|| Utc::now().date_naive()));
    let case = if let Some(code) = &args.code {
        Case::open(code.parse()?)?
    } else if let Some((grade, seed)) = daily.map(case::daily_seed) {
        Case::generate(grade, seed)?
    } else if args.json || args.seed.is_some() || args.grade.is_some() {
        let seed = args.seed.unwrap_or_else(launch::new_seed);
        let grade = match args.grade {
            Some(Grade::Easy) => case::Grade::Easy,
            Some(Grade::Medium) => case::Grade::Medium,
            Some(Grade::Hard) => case::Grade::Hard,
            None => case::Grade::of_seed(seed),
        };
        Case::generate(grade, seed)?
    } else {
        let lesson = LESSONS.iter().find(|it| Some(it.number) == args.first);
        match lesson.map(tui::open_lesson).transpose()? {
            Some(Opened::Case(screen)) => tui::run(*screen, &args.appearance)?,
            Some(Opened::Quiz(screen)) => tui::run(*screen, &args.appearance)?,
            None => tui::run(CaseMenu::new(), &args.appearance)?,
        }
        return Ok(ExitCode::SUCCESS);
    };
    if args.json {
        output::print_json(&case.to_json())?;
    } else {
        tui::run(CaseScreen::new(case, daily), &args.appearance)?;
    }
    Ok(ExitCode::SUCCESS)
}
