//! `motive test`: unit tests of agents.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use serde_json::json;

use super::appearance::Appearance;
use super::submissions::{self, Filter, Submitted};
use super::{Outcome, output};
use crate::files::{
    self, Diagnostic, Diagnostics, Kind, Library, counted, did_you_mean, printable, printable_lines,
};
use crate::testing::{
    self, Coverage, CoverageReport, FileReport, MAX_CYCLES, Setup, Status, TestFile, TestReport,
    Totals, judge,
};
use crate::tui::{self, Watch};
use crate::{debug, launch};

/// How many of the last lines that a failed test printed are shown.
const LINES_SHOWN: usize = 10;

/// Run the @[test] plans of AgentSpeak files, each in a fresh agent
#[derive(clap::Args)]
#[command(after_help = "\
The exit code is 1 if a test fails, if a file does not load, or if there is no test.

Examples:
  motive test my_bots
  motive test tests --coverage --junit results.xml
  motive test marking.asl --agent class/* --role crewmate
  motive test my_tests.asl --test votes_for_a_killer --debug")]
pub(super) struct Args {
    /// .asl files, or folders to search for them
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<String>,
    /// Run only the tests of this name
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    /// Test these submissions, each a file or a folder, in place of a program that the tests include
    #[arg(long = "agent", value_name = "SUBMISSION", num_args = 1..)]
    agents: Vec<String>,
    /// Test only the submissions' bots for this role
    #[arg(long, requires = "agents", value_parser = ["crewmate", "impostor"])]
    role: Option<String>,
    /// Test only the submissions' bots in a file of this name
    #[arg(long, value_name = "FILE", requires = "agents")]
    program: Option<String>,
    /// List the plans and rules that no test reached
    #[arg(long)]
    coverage: bool,
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print one JSON object, with every test
    #[arg(long)]
    json: bool,
    /// Show all that each test prints, even if it passes
    #[arg(long, conflicts_with = "json")]
    print: bool,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fail a test that has not ended after this many reasoning cycles
    #[arg(long, value_name = "N", default_value_t = MAX_CYCLES, value_parser = clap::value_parser!(u64).range(1..))]
    max_cycles: u64,
    /// A world in AgentSpeak, which each test gets afresh
    #[arg(long, value_name = "FILE")]
    environment: Option<String>,
    /// Open one test in the debugger: where it fails, or else at its start
    #[arg(long, requires = "test", conflicts_with_all = ["coverage", "junit", "json", "print"])]
    debug: bool,
    /// A console command for the debugger to run first; give -x once for each
    #[arg(short = 'x', long = "execute", value_name = "COMMAND", requires = "debug")]
    commands: Vec<String>,
    #[command(flatten)]
    appearance: Appearance,
}

impl Args {
    fn setup(&self) -> Setup {
        Setup { world: self.environment.clone(), agent: None }
    }

    fn filter(&self) -> Filter<'_> {
        Filter { role: self.role.as_deref(), program: self.program.as_deref() }
    }

    fn is_chosen(&self, test: &str) -> bool {
        self.test.as_deref().is_none_or(|it| it == test)
    }

    /// The verdict stands even if nobody reads the report.
    fn say(&self, text: String) {
        drop((!self.json).then(|| output::print(text)));
    }
}

/// The results so far.
struct Runs<'a> {
    args: &'a Args,
    reports: Vec<FileReport>,
    coverage: Option<Coverage>,
}

impl Runs<'_> {
    fn refuse(&mut self, file: &str, agent: Option<&str>, errors: Diagnostics) {
        // A file that many include is blamed once.
        let is_old = |it: &Diagnostic| self.reports.iter().any(|old| old.errors.contains(it));
        let new = errors.iter().filter(|it| it.labels.is_empty() || !is_old(it));
        output::show(&new.cloned().collect::<Vec<_>>());
        output::note(format_args!("{} does not load\n", printable(agent.unwrap_or(file))));
        let (file, agent) = (file.to_owned(), agent.map(String::from));
        self.reports.push(FileReport { file, agent, errors, tests: Vec::new() });
    }

    fn run_file(
        &mut self,
        (path, file): (&str, &TestFile),
        agent: Option<&str>,
        setup: &Setup,
    ) -> Result<(), Diagnostics> {
        let (args, agent, errors) = (self.args, agent.map(String::from), Diagnostics::default());
        let mut report = FileReport { file: path.to_owned(), agent, errors, tests: Vec::new() };
        args.say(printable(&report.title()).into_owned());
        for test in file.tests.iter().filter(|test| args.is_chosen(&test.name)) {
            let (started, limits) = (Instant::now(), (args.seed, args.max_cycles));
            let verdict = judge(file, test, limits, self.coverage.as_mut())?;
            let command = |verb: &str| testing::command(verb, (path, &test.name), setup, limits);
            let test = TestReport::new(&report, test, verdict, started.elapsed(), command);
            args.say(status_line(&test, args.print));
            report.tests.push(test);
        }
        self.reports.push(report);
        Ok(())
    }

    fn run_agent(&mut self, path: &str, submitted: &Submitted) -> Result<(), Diagnostics> {
        let name = Some(submitted.name.as_str());
        let loaded = submitted.agent.clone().and_then(|agent| {
            let setup = Setup { agent: Some(agent), ..self.args.setup() };
            Ok((TestFile::load(&mut Library::new(), path, &setup)?, setup))
        });
        match loaded {
            Ok((file, setup)) => {
                let more = submitted.warnings.iter().filter(|it| !file.warnings.contains(it));
                output::show(&file.warnings.iter().chain(more).cloned().collect::<Vec<_>>());
                self.coverage.iter_mut().for_each(|coverage| coverage.add_file(&file));
                self.run_file((path, &file), name, &setup)?;
            }
            Err(errors) => self.refuse(path, name, errors),
        }
        Ok(())
    }
}

pub(super) fn run(args: Args) -> Outcome {
    let coverage = args.coverage.then(Coverage::default);
    let (mut files, mut runs) = (Vec::new(), Runs { args: &args, reports: Vec::new(), coverage });
    for (path, is_named) in paths(&args.paths)? {
        let mut library = Library::new();
        match TestFile::load(&mut library, &path, &args.setup()) {
            Ok(file) => files.push((path, file)),
            // A folder may hold programs that only load as part of another.
            Err(_) if !is_named && !may_have_tests(&mut library, &path) => {}
            Err(errors) => runs.refuse(&path, None, errors),
        }
    }
    let has_chosen = |file: &TestFile| file.tests.iter().any(|test| args.is_chosen(&test.name));
    let chosen: Vec<_> = files.iter().filter(|(_, file)| has_chosen(file)).collect();
    if chosen.is_empty() && runs.reports.is_empty() {
        files.iter().for_each(|(_, file)| output::show(&file.warnings));
        output::show(&[no_test(&args, &files)]);
    }
    if args.debug {
        return chosen.first().map_or(Ok(ExitCode::FAILURE), |(path, _)| open(path, &args));
    }

    let mut marks = Vec::new();
    if args.agents.is_empty() {
        if let Some(coverage) = &mut runs.coverage {
            files.iter().for_each(|(_, file)| coverage.add_file(file));
        }
        for (path, file) in chosen {
            output::show(&file.warnings);
            runs.run_file((path, file), None, &args.setup())?;
        }
    } else if !chosen.is_empty() {
        // That is the tester's mistake, and no submission's.
        chosen.iter().try_for_each(|(_, file)| file.check_has_no_bot())?;
        for submitted in args.agents.iter().flat_map(|path| args.filter().agents(path)) {
            let first = runs.reports.len();
            chosen.iter().try_for_each(|(path, _)| runs.run_agent(path, &submitted))?;
            marks.push(submitted.mark(&runs.reports[first..]));
        }
    }

    let (Runs { reports, coverage, .. }, say) = (runs, |text| args.say(text));
    let (totals, coverage) = (Totals::of(&reports), coverage.map(|it| it.report()));
    let tests = reports.iter().flat_map(|report| &report.tests);
    tests.clone().filter_map(failure_text).for_each(say);
    coverage.iter().map(coverage_text).for_each(say);
    if marks.len() > 1 {
        say(submissions::table(&marks));
    }
    if !reports.is_empty() {
        let is_one_each = reports.len() == marks.len();
        say(summary(&totals, if is_one_each { "submission" } else { "file" }));
    }
    if args.json {
        let errors = reports.iter().flat_map(|it| it.errors.iter()).filter(|it| it.is_error());
        let errors: Vec<_> = errors.map(super::check::as_json).collect();
        let tests: Vec<_> = tests.collect();
        let _ = output::print_json(&json!({
            "success": totals.is_success(), "totals": totals, "tests": tests, "errors": errors, "coverage": coverage,
            "agents": marks,
        }));
    }
    if let Some(path) = &args.junit {
        files::save(path, testing::junit(&reports)?)?;
    }
    Ok(if totals.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each file once, and whether it was named itself.
fn paths(given: &[String]) -> Result<indexmap::IndexMap<String, bool>, Diagnostic> {
    let mut paths = indexmap::IndexMap::new();
    for path in given {
        if Path::new(path).is_dir() {
            for file in
                files::files_under(Path::new(path), |it| Kind::of_name(it) == Some(Kind::Agent))?
            {
                paths.entry(file).or_insert(false);
            }
        } else {
            paths.insert(path.strip_prefix("./").unwrap_or(path).to_owned(), true);
        }
    }
    Ok(paths)
}

fn may_have_tests(library: &mut Library, path: &str) -> bool {
    library.open(Kind::Agent, path).map_or(true, |source| source.text().contains("test"))
}

fn no_test(args: &Args, files: &[(String, TestFile)]) -> Diagnostic {
    let places = args.paths.join("`, `");
    let mut names = files.iter().flat_map(|(_, file)| &file.tests).map(|it| &it.name).peekable();
    match (&args.test, names.peek().is_some()) {
        (Some(name), true) => {
            Diagnostic::error(format!("there is no test called `{name}` in `{places}`"))
                .hint(did_you_mean(name, names))
        }
        _ => Diagnostic::error(format!("there is no test in `{places}`"))
            .hint("a test is a plan such as `@[test] +!adds_up <- !assert_equals(4, 2 + 2).`"),
    }
}

fn open(path: &str, args: &Args) -> Outcome {
    let (name, limits) = (args.test.as_deref().unwrap_or_default(), (args.seed, args.max_cycles));
    let agent = match &args.agents[..] {
        [] => None,
        [only] => Some(args.filter().only_agent(only)?),
        _ => return Err(Diagnostic::error("--debug opens a test of one submission").into()),
    };
    let mut session = launch::test(path, name, Setup { agent, ..args.setup() }, limits)?;
    args.commands.iter().try_for_each(|command| debug::execute(&mut session, command).map(drop))?;
    tui::run(Watch::new(session), &args.appearance)?;
    Ok(ExitCode::SUCCESS)
}

fn status_line(test: &TestReport, shows_output: bool) -> String {
    let (word, remark) = match test.status {
        Status::Passed => ("ok", ""),
        Status::Unchecked => ("ok", " (it made no assertion)"),
        Status::Failed => ("FAILED", ""),
    };
    let printed = test.output.iter().filter(|_| shows_output);
    let printed: String =
        printed.map(|it| format!("\n          {}", printable_lines(it))).collect();
    format!("  {word:<7} {}{remark}{printed}", printable(&test.name))
}

fn failure_text(test: &TestReport) -> Option<String> {
    let failure = test.failure.as_ref()?;
    let mut error = failure.diagnostic.clone();
    let agent = test.agent.as_ref().map(|agent| format!(" for {agent}"));
    error.title = format!("`{}` failed{}", test.name, agent.unwrap_or_default());
    match failure.expected.as_ref().zip(failure.got.as_ref()) {
        Some((expected, got)) => {
            error = error.note(format!("expected: {expected}")).note(format!("got:      {got}"));
        }
        None => error.title += &format!(": {}", failure.message),
    }
    if !test.output.is_empty() {
        let last = &test.output[test.output.len().saturating_sub(LINES_SHOWN)..];
        error = error.note(format!("its last output:\n{}", last.join("\n")));
    }
    Some(format!(
        "\n{}\nOpen that moment, in the console or on the screen:\n  {}\n  {}",
        error.render(output::styling(&io::stdout())),
        failure.console_command,
        failure.command
    ))
}

fn coverage_text(CoverageReport { plans, rules, unreached }: &CoverageReport) -> String {
    let mut text = format!(
        "\nThe tests reached {} of {} and {} of {}.{}",
        plans.reached,
        counted(plans.total, "plan"),
        rules.reached,
        counted(rules.total, "rule"),
        if unreached.is_empty() { "" } else { " They did not reach:" }
    );
    for it in unreached {
        text += "\n  ";
        text += &printable(&format!("{}:{}  {} {}", it.file, it.line, it.kind, it.head));
    }
    text
}

/// `loaded` is what an error is counted for.
fn summary(totals: &Totals, loaded: &str) -> String {
    let mut line = format!(
        "\n{}: {} passed, {} failed",
        counted(totals.tests(), "test"),
        totals.passed,
        totals.failed
    );
    if totals.unchecked > 0 {
        line += &format!(", {} made no assertion", totals.unchecked);
    }
    if totals.errors > 0 {
        line += &format!("; {} did not load", counted(totals.errors, loaded));
    }
    line
}
