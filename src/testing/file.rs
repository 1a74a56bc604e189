//! A file of tests, compiled.

use std::path::Path;
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::run::TestRun;
use crate::agentspeak::code::{Item, Plan, Program};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::load::extend;
use crate::agentspeak::project::{LoadedAgents, Project, is_project};
use crate::agentspeak::term::{Location, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::Trace;
use crate::arena::{Overrides, Scenario, ScriptedSeat};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, did_you_mean};

/// The initial goal with which the library runs every test in one agent, under `motive run`.
const RUN_ALL: &str = "run_tests";
/// The belief that makes a file's tests those of a bot, and names their scenario.
const GAME: &str = "test_game";
/// The belief that names the player that the bot is.
const SEAT: &str = "test_seat";
const DEFAULT_SEAT: &str = "blue";
/// The annotation of a plan that counts as an assertion, and fails at the line that called it.
pub(super) const ASSERTION: &str = "assertion";
/// The annotation of a plan that only fails at the line that called it.
const HELPER: &str = "test_helper";

#[derive(Clone)]
pub(crate) struct Test {
    pub name: String,
    pub goal: Term,
    pub at: Location,
}

pub(crate) struct TestFile {
    pub tests: Vec<Test>,
    pub warnings: Diagnostics,
    pub(super) library: Library,
    pub(super) project: Project,
    agents: LoadedAgents,
    game: Option<Arc<Scenario>>,
}

pub(super) fn is_marked(plan: &Plan, annotation: &str) -> bool {
    plan.label.as_ref().is_some_and(|label| label.annotation(Symbol::new(annotation)).is_some())
}

pub(super) fn is_library_plan(plan: &Plan) -> bool {
    is_marked(plan, ASSERTION) || is_marked(plan, HELPER)
}

/// The `.asl` files in a folder, in order of name. `inc`, `lib` and hidden folders are passed over.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<String>, Diagnostic> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "inc" || name == "lib")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|cause| {
            Diagnostic::error(format!("cannot search `{}`: {cause}", folder.display()))
        })?;
        let path = entry.path().to_string_lossy();
        if Kind::of_name(&path) == Some(Kind::Agent) && !entry.path().is_dir() {
            files.push(path.strip_prefix("./").unwrap_or(&path).to_owned());
        }
    }
    Ok(files)
}

/// Marks the code on a line.
pub(super) fn locate(library: &Library, diagnostic: Diagnostic, at: Location) -> Diagnostic {
    let Some(source) = library.sources().find(|it| it.name() == at.file.as_str()) else {
        return diagnostic;
    };
    let (line, span) = (source.line(at.line as usize), source.line_span(at.line as usize));
    diagnostic.at(source, span.end - line.trim_start().len()..span.end)
}

fn setting<'p>(program: &'p Program, name: &str) -> Option<(&'p Term, Location)> {
    let mut facts = program.facts().filter(|(fact, _)| fact.name() == Some(Symbol::new(name)));
    facts.find_map(|(fact, at)| Some((fact.args().first()?, at)))
}

impl TestFile {
    /// `world` is the file of an environment in AgentSpeak.
    pub fn load(
        library: &mut Library,
        path: &str,
        world: Option<&str>,
    ) -> Result<Self, Diagnostics> {
        if is_project(path) {
            let error = Diagnostic::error(format!("`{path}` is a project, not a file of tests"));
            return Err(error.hint("give the .asl files, or their folder").into());
        }
        library.open(Kind::Agent, path)?;
        let environment = world.map(|it| EnvironmentChoice::World(it.into())).unwrap_or_default();
        let mut project = Project::read_in(library, &[path], &environment);
        let runs_all =
            |it: &Item| matches!(it, Item::Goal(goal, _) if *goal == Term::atom(RUN_ALL));
        project.programs.iter_mut().for_each(|program| program.items.retain(|it| !runs_all(it)));
        let mut agents = project.load_agents(library)?;
        let mut warnings = std::mem::take(&mut agents.warnings);
        let (mut tests, mut game) = (Vec::new(), None);
        // A file that is also the world has no agent.
        if let Some((name, program)) = agents.agents.first_mut() {
            tests = find_tests(library, program, &mut warnings);
            if let Some((scenario, at)) = setting(program, GAME) {
                let scenario = load_game(library, &project.programs[0].source, scenario, at)?;
                let default = Term::atom(DEFAULT_SEAT);
                let (seat, at) = setting(program, SEAT).unwrap_or((&default, at));
                ScriptedSeat::check_name(&scenario, seat).map_err(|it| locate(library, it, at))?;
                (*name, game, agents.world) = (seat.to_string(), Some(Arc::new(scenario)), None);
            }
        }
        Ok(Self { tests, warnings, library: library.clone(), project, agents, game })
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.project.programs[0].source
    }

    pub fn test(&self, name: &str) -> Result<&Test, Diagnostic> {
        self.tests.iter().find(|test| test.name == name).ok_or_else(|| {
            Diagnostic::error(format!("`{}` has no test called `{name}`", self.source().name()))
                .hint(did_you_mean(name, self.tests.iter().map(|test| &test.name)))
        })
    }

    /// A fresh agent, whose last initial goal is the test.
    pub fn start(&self, test: &Test, seed: u64, trace: &mut Trace) -> Result<TestRun, Diagnostics> {
        let mut agents = self.agents.clone();
        let program = &mut agents.agents[0].1;
        let goal = vec![Item::Goal(test.goal.clone(), test.at)];
        *program = extend(&self.library, Program::clone(program), goal)?;
        let (mut system, _) = self.project.start_loaded(agents, &self.library, seed, trace)?;
        // Jason's test manager opens `./src/test/…`, and its tests compare `code_src` with that.
        if self.source().name().starts_with("src/test/") {
            system.platform_mut().source_prefix = "./";
        }
        Ok(TestRun::new(system, Arc::clone(self.source()), self.game.clone(), trace))
    }
}

fn find_tests(library: &Library, program: &Program, warnings: &mut Diagnostics) -> Vec<Test> {
    let mut tests = indexmap::IndexMap::new();
    for plan in program.plans().iter().filter(|plan| is_marked(plan, "test")) {
        let goal = plan.trigger.detached();
        let name = format!("{:#}", goal.without_annotations());
        let warning = if plan.kind != TriggerKind::Achieve || goal.functor().is_none() {
            Diagnostic::warning("this plan is not run as a test")
                .hint("a test is a plan for a goal, such as `+!adds_up`")
        } else if tests.contains_key(&name) {
            Diagnostic::warning(format!("two tests are called `{name}`, and only one is run"))
                .hint("rename one of them")
        } else {
            tests.insert(name.clone(), Test { name, goal, at: plan.at });
            continue;
        };
        warnings.push(locate(library, warning, plan.at));
    }
    tests.into_values().collect()
}

fn load_game(
    library: &mut Library,
    file: &Source,
    scenario: &Term,
    at: Location,
) -> Result<Scenario, Diagnostics> {
    let written = scenario.as_str().map_or_else(|| scenario.to_string(), String::from);
    let from = library.sources().find(|it| it.name() == at.file.as_str()).map(|it| &**it);
    let reference = from.unwrap_or(file).resolve(&written);
    library.open(Kind::Scenario, &reference).map_err(|error| locate(library, error, at))?;
    Scenario::load(library, &reference, &Overrides::default())
}
