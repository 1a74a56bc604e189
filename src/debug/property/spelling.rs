//! Refusing the names in a property that nothing defines: such a property would hold by mistake.

use std::sync::Arc;

use super::built_names::BuiltNames;
use super::evaluate::joins_arguments;
use super::formula::{Formula, Kind, Question};
use super::kinds::{NameKind, NameKinds};
use crate::agentspeak::agent::performatives;
use crate::agentspeak::code::Program;
use crate::agentspeak::environment::world;
use crate::agentspeak::fault::{ErrorKind, Failure};
use crate::agentspeak::stdlib;
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Form, Location, Symbol, Term};
use crate::debug::names::{Bare, Names, collect, known, literals, notice, undefined_among};
use crate::debug::pattern::leaves;
use crate::debug::phrases::is_internal;
use crate::debug::target::{FactKind, TargetState};
use crate::files::{Diagnostic, did_you_mean};

/// How many programs that agents may load later are read for their names.
const MAX_PROGRAMS: usize = 1_000;

/// The atoms that the interpreter makes, besides performatives and kinds of error: an unanswered
/// question, two sources, the states of a goal, and the answers of `.type`.
const VALUES: &str = "timeout self percept pending executing waiting suspended resumed achieved dropped failed finished \
    number atom string list set map queue literal structure plan rule ground free";

pub(super) struct Spelling<'t> {
    target: &'t TargetState,
    pub facts: Vec<FactKind>,
    names: Names,
    kinds: NameKinds,
    built: BuiltNames,
    agents: Vec<&'static str>,
}

impl<'t> Spelling<'t> {
    pub fn of(target: &'t TargetState) -> Self {
        let facts = target.fact_kinds();
        let mut names: Names =
            target.agents().into_iter().flat_map(|it| known(target, it)).collect();
        let everyone = target.minds().into_iter().flat_map(System::agents);
        let agents: Vec<_> = everyone.map(|(_, agent)| agent.name().as_str()).collect();
        let values = facts.iter().flat_map(|fact| &fact.arguments).flatten().map(|it| it.as_str());
        names.extend(values.chain(agents.iter().copied()).map(|name| (name, 0)));
        let mut kinds = NameKinds::declared(target.declarations());
        if target.minds().is_some_and(|it| it.platform().world().is_some()) {
            for name in [world::AGENT, world::ARGUMENTS] {
                names.insert((name, 1));
                kinds.add_literal(&Term::atom(name), NameKind::Belief);
            }
        }
        let mut built = BuiltNames::default();
        for system in target.minds().into_iter() {
            collect_programs(system, &mut names, &mut kinds, &mut built);
        }
        Self { target, facts, names, kinds, built, agents }
    }

    pub fn mentions(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.names.iter().any(|(name, _)| is_wanted(name))
    }

    pub fn check(&self, formula: &Formula) -> Result<(), Diagnostic> {
        self.check_annotations(&formula.term)?;
        formula.leaves().into_iter().try_for_each(|leaf| match &leaf.kind {
            Kind::About(Question::Sends, parts) => {
                self.check_agent(&parts[0])?;
                self.check_agent(&parts[1])?;
                if parts[2].as_atom().is_none_or(|it| !self.names.contains(&(it.as_str(), 0))) {
                    check_among(&parts[2], "performative", performatives())?;
                }
                self.check_literals(&parts[3], Bare::AnyArguments)
            }
            Kind::About(question, parts) => {
                self.check_agent(&parts[0])?;
                let is_proved = *question == Question::Believes;
                let bare = if is_proved { Bare::NoArguments } else { Bare::AnyArguments };
                self.check_literals(&parts[1], bare)?;
                let kind = match question {
                    Question::Believes => NameKind::Belief,
                    Question::Does => NameKind::Action,
                    // The step that failed stands in for the goal of an intention that has none.
                    Question::Fails => return Ok(()),
                    _ => NameKind::Goal,
                };
                let mut used = Vec::new();
                literals(&parts[1], &mut used);
                used.retain(|literal| {
                    literal.name().is_none_or(|it| !self.built.contains(it.as_str(), &self.names))
                });
                used.into_iter().try_for_each(|literal| self.kinds.check(literal, kind))?;
                if kind == NameKind::Action { self.check_action(&parts[1]) } else { Ok(()) }
            }
            Kind::Fact(name) => {
                let kinds = self.facts.iter().filter(|fact| fact.name == *name);
                let mut places = kinds.flat_map(|fact| &fact.arguments).zip(leaf.term.args());
                places.try_for_each(|(atoms, written)| match &atoms[..] {
                    [] => {
                        self.check_literals(written, Bare::NoArguments)?;
                        self.check_action(&Term::structure("say", [written.clone()]))
                    }
                    _ => {
                        let what = format!("value for `{name}`");
                        check_among(written, &what, atoms.iter().map(|it| it.as_str()))
                    }
                })
            }
            // An atom that is compared is a value, which some program or the target must have.
            _ if matches!(leaf.term.as_form(), Some(Form::Relation(_))) => {
                let is_name =
                    |it: &&Term| it.as_atom().is_some_and(|it| !is_built_in_value(it.as_str()));
                let mut atoms = leaf.term.args().iter().filter(is_name);
                atoms.try_for_each(|atom| self.check_literals(atom, Bare::NoArguments))
            }
            _ => Ok(()),
        })
    }

    /// Those at any depth of a term.
    fn check_annotations(&self, term: &Term) -> Result<(), Diagnostic> {
        if term.is_list() {
            return term.items().try_for_each(|item| self.check_annotations(item));
        }
        let annotations = match (term.as_form(), term.args()) {
            (Some(Form::Annotated), [_, annotations]) => annotations,
            _ => term.annotations(),
        };
        for annotation in annotations.items() {
            match (annotation.name().map_or("", Symbol::as_str), annotation.args()) {
                ("source", [Term::Atom(who)]) if !self.mentions(|it| it == who.as_str()) => {
                    if !is_built_in_value(who.as_str()) {
                        self.check_agent(&Term::Atom(*who))?;
                    }
                }
                ("source", [_]) => {}
                (name, [_]) if Failure::ANNOTATIONS.contains(&name) => {}
                _ => self.check_literals(annotation, Bare::NoArguments)?,
            }
        }
        term.args().iter().try_for_each(|part| self.check_annotations(part))
    }

    /// The arguments of a game's actions are its players, rooms and the like.
    fn check_action(&self, action: &Term) -> Result<(), Diagnostic> {
        let (Some(name), arity @ 1..) = (action.name(), action.args().len()) else { return Ok(()) };
        if is_internal(action) {
            let is_called = self.mentions(|it| it == name.as_str());
            let is_checked = is_called && !(arity == 1 && joins_arguments(name));
            return match notice(&self.names, action, false).filter(|_| is_checked) {
                Some(notice) => Err(Diagnostic::error(notice)
                    .hint(format!("a bare `{name}` stands for any arguments"))),
                None => Ok(()),
            };
        }
        let declared = self.target.declarations().actions.unwrap_or_default();
        if !declared.contains(&(name.as_str(), arity))
            || self.target.describe_action(action).is_some()
        {
            return Ok(());
        }
        let known = || self.names.iter().filter(|it| it.1 == 0).map(|it| it.0);
        let mut atoms = leaves(action).into_iter().filter(|it| it.as_atom().is_some());
        atoms.try_for_each(|atom| check_among(&atom, "player, room or other value", known()))
    }

    /// An agent that is created later can have any name.
    fn check_agent(&self, written: &Term) -> Result<(), Diagnostic> {
        if self.mentions(|name| matches!(name, ".create_agent" | ".clone")) {
            return Ok(());
        }
        check_among(written, "agent", self.agents.iter().copied())
    }

    fn check_literals(&self, formula: &Term, bare: Bare) -> Result<(), Diagnostic> {
        let is_unknown =
            |name: &str, _: &[Term]| name.starts_with('.') && stdlib::find(name.into()).is_none();
        if formula.has_call(&is_unknown) {
            let title = format!("`{formula:#}` calls an internal action that does not exist");
            return Err(Diagnostic::error(title));
        }
        let mut names = Names::new();
        collect(formula, &mut names);
        names.retain(|(name, _)| self.built.contains(name, &self.names));
        names.extend(&self.names);
        match undefined_among(&names, formula, bare).into_iter().next().map(Diagnostic::error) {
            Some(error) if self.built.is_open() => Err(error.hint(
                "if a program builds the name as it runs, declare it there, as in `made(_) :- false.`",
            )),
            error => error.map_or(Ok(()), Err),
        }
    }
}

fn is_built_in_value(name: &str) -> bool {
    let errors = ErrorKind::ALL.map(ErrorKind::name);
    VALUES.split(' ').chain(errors).chain(performatives()).any(|it| it == name)
}

fn check_among(
    written: &Term,
    what: &str,
    names: impl Iterator<Item = &'static str>,
) -> Result<(), Diagnostic> {
    let names: Vec<_> = names.collect();
    match written {
        Term::Var(_) => Ok(()),
        Term::Atom(name) if names.contains(&name.as_str()) => Ok(()),
        _ => Err(Diagnostic::error(format!("there is no {what} called `{written}`"))
            .hint(did_you_mean(&written.to_string(), names))),
    }
}

/// The names in the agents' initial goals, and in the programs that they create or include later.
fn collect_programs(
    system: &System,
    names: &mut Names,
    kinds: &mut NameKinds,
    built: &mut BuiltNames,
) {
    let mut programs: Vec<Arc<Program>> = Vec::new();
    let add = |programs: &mut Vec<Arc<Program>>, new: Arc<Program>| {
        if programs.len() < MAX_PROGRAMS && !programs.iter().any(|it| Arc::ptr_eq(it, &new)) {
            programs.push(new);
        }
    };
    system.agents().for_each(|(_, agent)| add(&mut programs, Arc::clone(agent.program())));
    system.agents().for_each(|(_, it)| kinds.add_code(it.mind().beliefs(), it.mind().plans()));
    let mut next = 0;
    while let Some(program) = programs.get(next).cloned() {
        for (goal, _) in program.goals() {
            collect(goal, names);
            kinds.add_literal(goal, NameKind::Goal);
        }
        kinds.add_code(program.beliefs(), program.plans());
        let mut read = |code: &Term| {
            collect(code, names);
            built.add(code);
        };
        program.beliefs().iter().for_each(|clause| read(&clause.term()));
        for plan in program.plans().iter() {
            plan.term.args()[1..].iter().for_each(&mut read);
            for loaded in loaded_by(&plan.term, plan.at, system) {
                add(&mut programs, loaded);
            }
        }
        next += 1;
    }
}

fn loaded_by(code: &Term, at: Location, system: &System) -> Vec<Arc<Program>> {
    match (code.name().map_or("", Symbol::as_str), code.args()) {
        (".create_agent", [_, file, ..]) | (".include", [file, ..]) => {
            let named = system.platform().loader.as_ref().zip(file.as_str());
            named
                .and_then(|(load, file)| load(file, Symbol::DEFAULT, at).ok())
                .into_iter()
                .collect()
        }
        _ if code.is_list() => Vec::new(),
        (_, parts) => parts.iter().flat_map(|part| loaded_by(part, at, system)).collect(),
    }
}
