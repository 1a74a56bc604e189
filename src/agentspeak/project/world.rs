//! Finding a system's world: the one that was chosen, or the one that its project names.

use std::sync::Arc;

use super::Project;
use crate::agentspeak::code::Item;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::environment::world::{ACT, ARGUMENTS, PERCEPT};
use crate::agentspeak::load::{self, Reading, parse_term};
use crate::agentspeak::syntax::ast::{Clause, Literal};
use crate::agentspeak::syntax::project::ProjectFile;
use crate::agentspeak::syntax::walk::{Role, walk};
use crate::agentspeak::term::{Location, Symbol, Term};
use crate::files::{Diagnostic, Kind, Library, Source, example_file, suggest};

/// Whether a program says both what is perceived and how actions go.
fn is_like_a_world(program: &Reading) -> bool {
    let is = |head: &Literal, name| head.name.text == name && head.args.len() == 2;
    let is_percept = |head: &Literal| head.name.text.starts_with(PERCEPT) && head.args.len() == 2;
    let mut clauses = program.written.iter().map(|written| &written.clause);
    clauses.clone().any(|it| matches!(it, Clause::Plan(plan) if is(&plan.trigger.literal, ACT)))
        && clauses.any(|it| matches!(it, Clause::Rule(rule) if is_percept(&rule.head)))
}

/// Whether what was given as a world is a command, or a file that is not AgentSpeak.
fn is_other_program(reference: &str) -> bool {
    Kind::of_name(reference).is_none() && reference.contains(['.', ' '])
}

/// The warning for a world that takes actions, but has nothing for agents to perceive.
fn lack_of_percepts(world: &Reading) -> Option<Diagnostic> {
    let (mut acts, mut shows, mut misspelt) = (false, false, None);
    for written in &world.written {
        walk(&written.clause, &mut |literal, role| {
            let name = literal.name.text.as_str();
            acts |= name == ACT;
            shows |= name == PERCEPT;
            if matches!(role, Role::Fact | Role::RuleHead) && suggest(name, [PERCEPT]).is_some() {
                misspelt.get_or_insert((&written.source, literal.span.range()));
            }
        });
    }
    if shows || !acts || !world.is_whole || world.diagnostics.has_errors() {
        return None;
    }
    let title = format!(
        "the world `{}` has no `{PERCEPT}` rule, so its agents perceive nothing",
        world.source.name()
    );
    let warning = Diagnostic::warning(title);
    Some(match misspelt {
        Some((source, span)) => warning.at(source, span).hint(format!("did you mean `{PERCEPT}`?")),
        None => warning.hint("give it facts or rules for `percept(Agent, Literal)`"),
    })
}

impl Project {
    /// The names of the agents that it starts with.
    pub fn agent_names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().flat_map(|member| &member.names).map(String::as_str)
    }
    /// An index into [`Project::programs`].
    pub fn world(&self) -> Option<usize> {
        self.world.as_ref().map(|(program, _)| *program)
    }

    /// In a system with no environment, the file of an agent that seems meant to be its world.
    pub fn likely_world(&self) -> Option<&str> {
        let programs = self.members.iter().map(|member| &self.programs[member.program]);
        let mut programs = programs.filter(|_| !self.is_environment_chosen && self.world.is_none());
        programs.find(|it| is_like_a_world(it)).map(|it| it.source.name())
    }

    pub(super) fn choose_environment(&mut self, library: &mut Library, choice: &EnvironmentChoice) {
        match choice {
            EnvironmentChoice::Declared => {
                let warning = self.likely_world().map(|file| {
                    Diagnostic::warning(format!(
                        "`{file}` looks like a world, but runs as an agent"
                    ))
                    .hint("give it with `--environment`")
                });
                self.diagnostics.extend(warning);
            }
            EnvironmentChoice::World(reference) => {
                let example = example_file(reference, "world.asl");
                let found = library.open(Kind::Agent, reference);
                match found.or_else(|error| library.open(Kind::Agent, &example.ok_or(error)?)) {
                    Ok(source) => self.set_world(library, &source, Vec::new()),
                    Err(error) if is_other_program(reference) => self.diagnostics.push(error.hint(
 "--environment takes a world in an .asl file; to run a program, give its command with `--environment-command`")),
Err(error) => self.diagnostics.push(error), }
            }
            EnvironmentChoice::Process(..) | EnvironmentChoice::Recorded(_) => {
                self.has_unknown_environment = true;
            }
        }
    }

    /// A world is no agent, even if `*.asl` named it among them.
    fn set_world(&mut self, library: &mut Library, source: &Arc<Source>, extras: Vec<Item>) {
        let program = self.add_program(library, source);
        self.members.retain(|member| member.program != program);
        self.diagnostics.extend(lack_of_percepts(&self.programs[program]));
        self.world = Some((program, extras));
    }

    pub(super) fn add_declared_environment(
        &mut self,
        library: &mut Library,
        file: &ProjectFile,
        source: &Arc<Source>,
    ) {
        for name in
            file.environment.iter().filter(|_| !self.is_environment_chosen).collect::<Vec<_>>()
        {
            let Some(arguments) = file.environment_arguments else {
                self.has_unknown_environment = true;
                self.java.add_missing_environment(name, source, None);
                continue;
            };
            let is_class = Kind::of_name(&name.value) != Some(Kind::Agent);
            let class_file = format!("{}.asl", name.value.rsplit('.').next().unwrap_or_default());
            let found = match is_class {
                true => self.find_stand_in(library, &name.value, &class_file),
                false => load::find_program(library, &self.folders, &name.value).map(Some),
            };
            match found {
                Ok(Some(world)) => {
                    if is_class {
                        self.java.add_stand_in(name, source, &world);
                    }
                    let line = source.line_of(name.span.start) as u32;
                    let at = Location { file: Symbol::new(source.name()), line };
                    let belief = arguments_belief(&source.text()[arguments.range()]);
                    self.set_world(
                        library,
                        &world,
                        Vec::from_iter(belief.map(|it| Item::Belief(it, at))),
                    );
                }
                Ok(None) => {
                    self.has_unknown_environment = true;
                    self.java.add_missing_environment(name, source, Some(&class_file));
                }
                Err(error) => self.diagnostics.push(error.at(source, name.span.range())),
            }
        }
    }

    /// `mine.Shaft` is stood in for by `Shaft.asl` or `mine/Shaft.asl`, unless that is an agent.
    fn find_stand_in(
        &self,
        library: &mut Library,
        class: &str,
        file: &str,
    ) -> Result<Option<Arc<Source>>, Diagnostic> {
        let in_package = format!("{}.asl", class.replace('.', "/"));
        // Some file systems ignore case.
        let is_agent = |found: &Source| {
            self.programs.iter().any(|it| it.source.name().eq_ignore_ascii_case(found.name()))
        };
        for folder in &self.folders {
            for path in [file, &in_package] {
                let found = library.find(Kind::Agent, &format!("{folder}/{path}"), None)?;
                if let Some(found) = found.filter(|it| !is_agent(it)) {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}

/// `(3, yes)` gives `arguments([3, yes])`.
fn arguments_belief(written: &str) -> Option<Term> {
    let inside = written.split_once('(')?.1.strip_suffix(')')?;
    parse_term(&format!("{ARGUMENTS}([{inside}])")).ok()
}
