//! `motive check`: finds what is wrong with files, without running them.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use serde_json::json;

use super::seats::SeatFlags;
use super::{Outcome, output};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::lint::{Vocabulary, lint};
use crate::agentspeak::load::{Mode, load_program, read};
use crate::agentspeak::project::{Project, example_project, is_project};
use crate::agentspeak::syntax::project::parse_project;
use crate::arena::{self, OutsideSeats, Overrides, Policy, Rewards, Scenario};
use crate::files::{
    Diagnostic, Diagnostics, Kind, Label, Library, Source, counted, files_under, has_extension,
    stored_kind,
};
use crate::game::Map;
use crate::lab::{Changes, Lab};
use crate::process::Stderr;

/// Report errors and likely mistakes in agents, projects, maps and other files
#[derive(clap::Args)]
#[command(after_help = "\
Agents that are checked together may tell each other beliefs. The exit code is 1 if there is an
error, and 0 if there are only warnings. --seat makes a name known, and starts no program.

Examples:
  motive check my_bot.asl
  motive check buyer.asl seller.asl
  motive check market.mas2j my_ship.ron")]
pub(super) struct Args {
    /// .asl, .mas2j, .jcm or .ron files, or folders to search for them
    #[arg(required = true, value_name = "FILE|DIR")]
    files: Vec<String>,
    /// The agents' world. A file among the agents that looks like a world is taken for it
    #[arg(long, value_name = "FILE")]
    environment: Option<String>,
    /// Only parse: follow no includes, and look for no likely mistakes
    #[arg(long)]
    syntax: bool,
    /// Print one JSON object, with every error and warning
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seats: SeatFlags,
}

/// A diagnostic with its first place. Lines and columns count from 1.
pub(super) fn as_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let label = diagnostic.labels.first();
    let at = |end: fn(&Label) -> usize| {
        let (source, offset) = label.map(|it| (&it.source, end(it)))?;
        let before = source.text().get(..offset)?;
        Some((source.line_of(offset), before.rsplit('\n').next()?.chars().count() + 1))
    };
    let (start, end) = (at(|it| it.span.start), at(|it| it.span.end));
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.title,
        "file": label.map(|it| it.source.name()),
        "line": start.map(|it| it.0), "column": start.map(|it| it.1),
        "end_line": end.map(|it| it.0), "end_column": end.map(|it| it.1),
        "notes": diagnostic.notes, "hint": diagnostic.hint,
    })
}

/// The files that a path stands for. The agents beside or below a project are checked with it.
fn files_of(library: &mut Library, path: &str) -> Result<Vec<String>, Diagnostic> {
    if !Path::new(path).is_dir() || example_project(library, path).is_some() {
        return Ok(vec![path.to_owned()]);
    }
    let is_agent = |file: &str| Kind::of_name(file) == Some(Kind::Agent);
    let is_wanted = |file: &str| is_agent(file) || is_project(file) || has_extension(file, "ron");
    let mut files = files_under(Path::new(path), is_wanted)?;
    let projects = files.iter().filter(|file| is_project(file));
    let folders: Vec<_> =
        projects.filter_map(|it| Some(Path::new(it).parent()?.to_owned())).collect();
    files.retain(|file| {
        !is_agent(file) || folders.iter().all(|it| !Path::new(file).starts_with(it))
    });
    match files.is_empty() {
        true => Err(Diagnostic::error(format!("`{path}` has no file to check"))),
        false => Ok(files),
    }
}

pub(super) fn run(mut args: Args) -> Outcome {
    let mut library = Library::new();
    let files = args.files.iter().map(|path| files_of(&mut library, path));
    args.files = files.collect::<Result<Vec<_>, _>>()?.concat();
    let (stored, programs): (Vec<_>, Vec<_>) =
        args.files.iter().partition(|path| has_extension(path, "ron"));
    let (projects, agents): (Vec<_>, Vec<_>) = programs
        .iter()
        .copied()
        .partition(|path| is_project(path) || example_project(&mut library, path).is_some());

    let mut found = Diagnostics::default();
    if args.syntax {
        programs
            .iter()
            .copied()
            .chain(&args.environment)
            .for_each(|path| found.extend(syntax(&mut library, path).unwrap_or_else(Into::into)));
    } else {
        let world = args.environment.as_deref();
        if !agents.is_empty() || projects.is_empty() {
            found.extend(system(&mut library, &agents, world));
        }
        projects.iter().for_each(|path| found.extend(system(&mut library, &[path], world)));
    }
    let outside = args.seats.seats(Stderr::Inherit)?;
    for path in stored {
        found.extend(stored_file(&mut library, path, &outside).unwrap_or_else(|errors| errors));
    }
    found.extend(library.take_warnings());

    let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let code = if errors > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    if args.json {
        let diagnostics: Vec<_> = found.iter().map(as_json).collect();
        output::print_json(&json!({
            "files": args.files, "errors": errors, "warnings": found.len() - errors, "diagnostics": diagnostics,
        }))?;
        return Ok(code);
    }
    output::show(&found);
    let (files, warnings) =
        (counted(args.files.len(), "file"), counted(found.len() - errors, "warning"));
    // The verdict stands even if nobody reads the summary.
    let _ =
        output::print(format_args!("{files} checked: {}, {warnings}", counted(errors, "error")));
    Ok(code)
}

fn syntax(library: &mut Library, path: &str) -> Result<Diagnostics, Diagnostic> {
    if is_project(path) {
        let source = library.open(Kind::Project, path)?;
        let problems = parse_project(source.text()).problems;
        return Ok(problems.into_iter().map(|problem| problem.in_source(&source)).collect());
    }
    let source = library.open(Kind::Agent, path)?;
    Ok(read(library, &source, Mode { only_syntax: true, ..Mode::default() }).diagnostics)
}

fn system(library: &mut Library, paths: &[&String], world: Option<&str>) -> Diagnostics {
    // Reading takes the library's warnings, which belong to the project that is checked.
    let as_agents = Project::read(&mut library.clone(), paths);
    let world =
        world.or(as_agents.likely_world()).map(|file| EnvironmentChoice::World(file.into()));
    let project = Project::read_in(library, paths, &world.unwrap_or_default());
    let mut found =
        project.load_agents(library).map_or_else(|errors| errors, |loaded| loaded.warnings);
    let vocabulary =
        Vocabulary { is_open: project.has_unknown_environment, ..arena::lint_vocabulary() };
    found.extend(lint(&project, vocabulary));
    for source in project.programs.iter().map(|program| &program.source) {
        if let Ok(loaded) = load_program(library, source) {
            found.extend(arena::read_character(library, source, &loaded.program).1);
        }
    }
    found
}

/// Loads a RON file as whatever it says it is, and gives its warnings.
fn stored_file(
    library: &mut Library,
    path: &str,
    outside: &OutsideSeats,
) -> Result<Diagnostics, Diagnostics> {
    let source: Arc<Source> = library.open(Kind::Recording, path)?;
    match stored_kind(&source) {
        Some(Kind::Scenario) => {
            let overrides = Overrides { outside: outside.clone(), ..Overrides::default() };
            return Ok(Scenario::load(library, path, &overrides)?.warnings);
        }
        Some(Kind::Rewards) => drop(Rewards::parse(&source)?),
        Some(Kind::Policy) => drop(Policy::parse(&source)?),
        Some(Kind::Recording) => drop(super::progress::replay(path.as_ref())?),
        Some(Kind::Experiment) => drop(Lab::open_in(
            path,
            Changes::default(),
            EnvironmentChoice::Declared,
            outside.clone(),
        )?),
        Some(Kind::PlayerRecord) => drop(crate::record::parse(&source)?),
        #[cfg(feature = "host")]
        Some(Kind::Table) => crate::host::check_table(&source)?,
        Some(Kind::Shard) => {
            let unchecked =
                Diagnostic::warning(format!("`{path}` is part of an experiment's results"));
            return Ok(unchecked
                .hint("the parts are checked together, when `motive lab` merges them")
                .into());
        }
        Some(Kind::TournamentShard) => crate::lab::tournament::check_shard(&source)?,
        _ => drop(Map::parse(&source)?),
    }
    Ok(Diagnostics::default())
}
