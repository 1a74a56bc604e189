//! A file of tests, compiled.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::agent::TestedAgent;
use super::conventions::{
    GAME, RUN_ALL, SEAT, TEST, is_library_plan, is_marked, is_test_library, locate,
};
use super::lint;
use super::run::TestRun;
use crate::agentspeak::code::{Item, Plan, Program, Reservation};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::load::extend;
use crate::agentspeak::project::{LoadedAgents, Project, is_project};
use crate::agentspeak::term::{Location, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::Trace;
use crate::arena::{Scenario, ScriptedSeat};
use crate::files::{Diagnostic, Diagnostics, Kind, Library, Source, did_you_mean};

const DEFAULT_SEAT: &str = "blue";

#[derive(Clone)]
pub(crate) struct Test {
    pub name: String,
    pub goal: Term,
    pub at: Location,
}

/// What the tests of a file are given from outside it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// The file of an environment in AgentSpeak.
    pub world: Option<String>,
    pub agent: Option<TestedAgent>,
}

pub(crate) struct TestFile {
    pub tests: Vec<Test>,
    pub warnings: Diagnostics,
    pub(super) library: Library,
    pub(super) project: Project,
    agents: LoadedAgents,
    game: Option<Arc<Scenario>>,
    /// The files that are not the program under test, if that was given from outside.
    pub(super) testers: Option<FxHashSet<Symbol>>,
}

/// The first such belief in the first of these files that has one.
fn setting<'p>(program: &'p Program, name: &str, files: &[Symbol]) -> Option<(&'p Term, Location)> {
    let facts = || program.facts().filter(|(fact, _)| fact.name() == Some(Symbol::new(name)));
    let in_file = |&file| {
        facts()
            .filter(|(_, at)| at.file == file)
            .find_map(|(it, at)| Some((it.args().first()?, at)))
    };
    files.iter().find_map(in_file)
}

impl TestFile {
    pub fn load(library: &mut Library, path: &str, setup: &Setup) -> Result<Self, Diagnostics> {
        if is_project(path) {
            let error = Diagnostic::error(format!("`{path}` is a project, not a file of tests"));
            return Err(error.hint("give the .asl files, or their folder").into());
        }
        let own = Symbol::new(library.open(Kind::Agent, path)?.name());
        let environment = setup.world.clone().map(EnvironmentChoice::World).unwrap_or_default();
        let mut project = Project::read_in(library, &[path], &environment);
        let runs_all =
            |it: &Item| matches!(it, Item::Goal(goal, _) if *goal == Term::atom(RUN_ALL));
        project.programs.iter_mut().for_each(|program| program.items.retain(|it| !runs_all(it)));
        let stand_in = lint::other_assertions(&project);
        let mut testers = None;
        if let Some(agent) = &setup.agent {
            let files = project.programs[0].written.iter().filter(|it| !it.source.is_built_in());
            let files = files.map(|it| Symbol::new(it.source.name())).chain([own]).collect();
            agent.join(library, &mut project.programs[0], testers.insert(files))?;
        }
        let mut agents = project.load_agents(library)?;
        let mut warnings = std::mem::take(&mut agents.warnings);
        warnings.extend(stand_in);
        let (mut tests, mut game) = (Vec::new(), None);
        // A file that is also the world has no agent.
        if let Some((name, program)) = agents.agents.first_mut() {
            if let Some(agent) = &setup.agent {
                *program = agent.trained(library, program)?;
            }
            tests = find_tests(library, program, &mut warnings);
            let others = program.facts().filter(|(fact, _)| fact.name() == Some(Symbol::new(GAME)));
            let files: Vec<_> = [own].into_iter().chain(others.map(|(_, at)| at.file)).collect();
            if let Some((scenario, at)) = setting(program, GAME, &files) {
                let scenario = load_game(library, &project.programs[0].source, scenario, at)?;
                let default = Term::atom(DEFAULT_SEAT);
                let (seat, at) = setting(program, SEAT, &[own, at.file]).unwrap_or((&default, at));
                ScriptedSeat::check_name(&scenario, seat).map_err(|it| locate(library, it, at))?;
                (*name, game, agents.world) = (seat.to_string(), Some(Arc::new(scenario)), None);
            }
        }
        warnings.extend(lint::vain_denials(library, &project, game.as_deref()));
        let library = match testers {
            // What it reads as it runs is confined too.
            Some(_) => Library::of_submission(library.sources().cloned()),
            None => library.clone(),
        };
        let mut file = Self { tests, warnings, library, project, agents, game, testers };
        if let Some((_, program)) = file.agents.agents.first() {
            let shut_out =
                lint::shut_out(&file.library, program, &file.reservation(program, &file.tests));
            file.warnings.extend(shut_out);
        }
        Ok(file)
    }

    pub fn check_has_no_bot(&self) -> Result<(), Diagnostic> {
        super::agent::check_has_no_bot(&self.project.programs[0])
    }

    /// The goals of these tests and of the assertions. With an agent from outside, any goal that the
    /// tester has a plan for.
    fn reservation(&self, program: &Program, tests: &[Test]) -> Reservation {
        let mut files = self.testers.clone().unwrap_or_default();
        files.extend(tests.iter().map(|it| it.at.file).chain([Symbol::new(self.source().name())]));
        let goal_plans = || program.plans().iter().filter(|plan| plan.kind == TriggerKind::Achieve);
        let libraries =
            goal_plans().map(|plan| plan.at.file).filter(|&it| is_test_library(it)).collect();
        let is_reserved = |plan: &&Arc<Plan>| {
            is_test_library(plan.at.file)
                || files.contains(&plan.at.file)
                    && (self.testers.is_some() || is_library_plan(plan))
        };
        let goals = goal_plans().filter(is_reserved).map(|plan| &plan.trigger);
        let goals =
            goals.chain(tests.iter().map(|test| &test.goal)).filter_map(Term::predicate).collect();
        Reservation { goals, files, libraries }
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
        let reservation = Arc::new(self.reservation(program, std::slice::from_ref(test)));
        *program = extend(&self.library, Program::clone(program).reserving(reservation), goal)?;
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
    for plan in program.plans().iter().filter(|plan| is_marked(plan, TEST)) {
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
    Scenario::load_setting(library, &reference)
}
