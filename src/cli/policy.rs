//! `motive policy`

use std::process::ExitCode;

use super::{Outcome, output};
use crate::agentspeak::load::load_program;
use crate::arena::policy::Policy;
use crate::arena::policy_csv;
use crate::files::{Kind, Library, printable};
use crate::lab::{Page, TextKind, grouped};
use crate::learn::QTable;

const EXAMPLES: &str = "\
Examples:
  motive policy rl_impostor
  motive policy mine.ron --format csv > mine.csv
  motive policy mine.ron --format beliefs > table.asl";

/// Show a trained policy, or export it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in policy or a path
    policy: String,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// States by actions, with the best action of each
    #[default]
    Table,
    /// One line for each cell
    Csv,
    /// st_act beliefs, for an agent to include
    Beliefs,
}

pub(super) fn run(args: Args) -> Outcome {
    let policy = Policy::parse(&Library::new().open(Kind::Policy, &args.policy)?)?;
    // Only the rules of the built-in library can say whether a teacher is followed.
    let mut library = Library::new();
    let rules = library.open(Kind::Agent, "builtin:agents/lib/learning/teaching.asl")?;
    let table = QTable::initial(policy.apply_to(&load_program(&mut library, &rules)?.program)?);
    match args.format {
        Format::Table => output::print_page(&page(&policy, &table))?,
        Format::Csv => output::print(policy_csv(&table)?.trim_end())?,
        Format::Beliefs => {
            for belief in policy.learned.beliefs() {
                output::print(format_args!("{}.", printable(&format!("{belief:#}"))))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn page(policy: &Policy, table: &QTable) -> Page {
    let mut page = Page::new(output::width());
    page.paragraph(
        &format!("{}, after {} games", policy.agent, grouped(policy.games.into())),
        TextKind::Heading,
    );
    page.gap();
    let titles = ["state", "best"].map(String::from).into_iter();
    let header: Vec<_> = titles.chain(table.actions.iter().map(ToString::to_string)).collect();
    let rows = table.rows.iter().map(|row| {
        let best = match row.best()[..] {
            [] => "none".into(),
            [only] => table.actions[only].to_string(),
            _ => "a tie".into(),
        };
        let cells = row.cells.iter().map(|cell| match cell {
            Some(cell) if cell.forbidden => "forbidden".into(),
            Some(cell) => format!("{}{:.3}", if cell.is_taught() { "*" } else { "" }, cell.value),
            None => String::new(),
        });
        [row.state.to_string(), best].into_iter().chain(cells).collect()
    });
    page.table(&header, &rows.collect::<Vec<_>>());
    for teacher in &table.teachers {
        let status = if teacher.is_followed {
            "followed: a * marks a taught value"
        } else {
            "no longer followed"
        };
        page.gap();
        page.paragraph(
            &format!("Trust in {} is {:.2}, and it is {status}.", teacher.name, teacher.trust),
            TextKind::Plain,
        );
    }
    page
}
