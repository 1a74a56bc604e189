//! An AgentSpeak system with no game, run for the numbers that its agents report.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;

use indexmap::IndexMap;

use super::experiment::Column;
use super::file::Setup;
use super::stats::Sample;
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::environment::{End, EnvironmentChoice, EnvironmentProcess, Remote, Runner};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::project::Project;
use crate::agentspeak::system::{Loader, System};
use crate::agentspeak::term::{Location, Symbol, Term};
use crate::agentspeak::trace::Trace;
use crate::files::{Diagnostic, Diagnostics, Library, shell_path, shell_word};
use crate::learn::names;

/// The reasoning cycles, of all its agents, in which a run must end.
const MAX_CYCLES: u64 = 20_000_000;

pub(super) struct PlainSystem {
    agents: Vec<(Symbol, Arc<Program>)>,
    world: Option<Arc<Program>>,
    environment: EnvironmentChoice,
    /// It is started for the first run, and serves the others too.
    process: RefCell<Option<Box<EnvironmentProcess>>>,
    loader: Option<Arc<Loader>>,
    question: Term,
    beliefs: Vec<Term>,
    /// The command that opens a run, without its `--seed`. None can if the row changes the agents.
    pub opens_with: Option<String>,
}

impl PlainSystem {
    /// Each of the row's beliefs replaces the initial facts of its predicate, and any earlier one of them.
    pub fn load(
        library: &mut Library,
        files: &[String],
        environment: EnvironmentChoice,
        setup: &Setup,
    ) -> Result<Self, Diagnostics> {
        let mut given = IndexMap::new();
        for text in &setup.beliefs {
            let belief = parse_term(text)?;
            let predicate = belief
                .predicate()
                .ok_or_else(|| Diagnostic::error(format!("`{text}` is not a belief")))?;
            given.insert(predicate, belief);
        }
        let mut items: Vec<_> =
            given.values().map(|it| Item::Belief(it.clone(), Location::NOWHERE)).collect();
        for setting in &setup.deliberation {
            let directive = Term::structure("deliberation", [parse_term(setting)?]);
            items.push(Item::Directive(directive, Location::NOWHERE));
        }
        let project = Project::read_in(library, files, &environment);
        let (system, _) = project.start(library, 0, &mut Trace::off())?;
        let (mut agents, mut world) = (Vec::new(), None);
        for (id, agent) in system.agents() {
            let is_world = system.platform().world() == Some(id);
            let items = if is_world { &items[..given.len()] } else { &items };
            let bare =
                given.keys().copied().fold(Program::clone(agent.program()), Program::without);
            let program =
                bare.with(items.to_vec()).map_err(|cause| Diagnostic::error(cause.message))?;
            match is_world {
                true => world = Some(Arc::new(program)),
                false => agents.push((agent.name(), Arc::new(program))),
            }
        }
        let opens_with = items.is_empty().then(|| {
            let flags = environment.flags();
            let flags = flags.iter().map(|word| shell_word(word).into_owned());
            let words: Vec<_> = files.iter().map(shell_path).chain(flags).collect();
            format!("motive run {} --debug", words.join(" "))
        });
        Ok(Self {
            opens_with,
            beliefs: given.into_values().collect(),
            agents,
            world,
            environment,
            process: RefCell::default(),
            loader: system.platform().loader.clone(),
            question: parse_term(&format!("{}(Name, Value)", names::MEASURE))?,
        })
    }

    pub fn measured(&self, seed: u64, columns: &[Column]) -> Result<Vec<Option<f64>>, Diagnostics> {
        let system = self.run(seed)?;
        let answers = system
            .agents()
            .flat_map(|(agent, _)| system.query(agent, &self.question).unwrap_or_default());
        let mut samples = vec![Sample::default(); columns.len()];
        for answer in answers {
            if let [(_, name), (_, value)] = &answer[..]
                && let Some(value) = value.as_number()
                && let name = name.as_str().map_or_else(|| name.to_string(), String::from)
                && let Some(column) = columns.iter().position(|column| column.name == name)
            {
                samples[column].add(value);
            }
        }
        Ok(samples
            .iter()
            .map(|sample| Some(sample.mean()?.value).filter(|mean| mean.is_finite()))
            .collect())
    }

    /// As `motive run` would, but silently.
    fn run(&self, seed: u64) -> Result<System, Diagnostic> {
        let (mut system, mut trace) = (System::new(seed), Trace::off());
        system.platform_mut().loader.clone_from(&self.loader);
        for (name, program) in &self.agents {
            system
                .add_agent(*name, Arc::clone(program), &mut trace)
                .map_err(|fault| Diagnostic::error(fault.to_string()))?;
        }
        if let Some(world) = &self.world {
            system
                .add_world(Arc::clone(world), &mut trace)
                .map_err(|fault| Diagnostic::error(fault.to_string()))?;
        }
        let mut process = self.process.borrow_mut();
        if process.is_none() {
            *process = self.environment.start_process()?.map(Box::new);
        }
        let (mut runner, mut cycles) = (Runner::new(system), 0);
        let end = runner.run_unobserved(
            process.as_deref_mut().map(|it| (it, Remote::with_beliefs(seed, self.beliefs.clone()))),
            #[inline(always)]
            |system, _| {
                if system.has_output() {
                    system.take_output();
                }
                cycles += 1;
                if cycles == MAX_CYCLES {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        if end.map_err(|error| error.note(format!("in the run with seed {seed}")))?
            != End::Interrupted(())
        {
            return Ok(runner.system);
        }
        Err(Diagnostic::error(format!(
            "with seed {seed} the system was still running after {MAX_CYCLES} cycles"
        ))
        .hint("end each run with .stopMAS, or leave its agents nothing to do"))
    }
}
