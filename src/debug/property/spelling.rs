//! Refusing the names in a property that nothing defines: such a property would hold by mistake.

use std::sync::Arc;

use super::formula::{Formula, Kind, Question};
use crate::agentspeak::agent::performatives;
use crate::agentspeak::code::Program;
use crate::agentspeak::stdlib;
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Form, Location, Symbol, Term};
use crate::debug::names::{Bare, Names, collect, known, undefined_among};
use crate::debug::target::{FactKind, TargetState};
use crate::files::{Diagnostic, did_you_mean};

/// How many programs that agents may load later are read for their names.
const MAX_PROGRAMS: usize = 1_000;

pub(super) struct Spelling {
    pub facts: Vec<FactKind>,
    names: Names,
    agents: Vec<&'static str>,
}

impl Spelling {
    pub fn of(target: &TargetState) -> Self {
        let facts = target.fact_kinds();
        let mut names: Names =
            target.agents().into_iter().flat_map(|it| known(target, it)).collect();
        let everyone = target.minds().into_iter().flat_map(System::agents);
        let agents: Vec<_> = everyone.map(|(_, agent)| agent.name().as_str()).collect();
        let values = facts.iter().flat_map(|fact| &fact.arguments).flatten().map(|it| it.as_str());
        names.extend(values.chain(agents.iter().copied()).map(|name| (name, 0)));
        target.minds().into_iter().for_each(|system| collect_programs(system, &mut names));
        Self { facts, names, agents }
    }

    pub fn check(&self, formula: &Formula) -> Result<(), Diagnostic> {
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
                self.check_literals(&parts[1], bare)
            }
            Kind::Fact(name) => {
                let kinds = self.facts.iter().filter(|fact| fact.name == *name);
                let mut places = kinds.flat_map(|fact| &fact.arguments).zip(leaf.term.args());
                places.try_for_each(|(atoms, written)| match &atoms[..] {
                    [] => self.check_literals(written, Bare::NoArguments),
                    _ => {
                        let what = format!("value for `{name}`");
                        check_among(written, &what, atoms.iter().map(|it| it.as_str()))
                    }
                })
            }
            // An atom that is compared is a value, which some program or the target must have.
            _ if matches!(leaf.term.as_form(), Some(Form::Relation(_))) => {
                let mut atoms = leaf.term.args().iter().filter(|it| it.as_atom().is_some());
                atoms.try_for_each(|atom| self.check_literals(atom, Bare::NoArguments))
            }
            _ => Ok(()),
        })
    }

    /// An agent that is created later can have any name.
    fn check_agent(&self, written: &Term) -> Result<(), Diagnostic> {
        if self.names.iter().any(|(name, _)| matches!(*name, ".create_agent" | ".clone")) {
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
        let notice = undefined_among(&self.names, formula, bare).into_iter().next();
        notice.map_or(Ok(()), |notice| Err(Diagnostic::error(notice)))
    }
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
fn collect_programs(system: &System, names: &mut Names) {
    let mut programs: Vec<Arc<Program>> = Vec::new();
    let add = |programs: &mut Vec<Arc<Program>>, new: Arc<Program>| {
        if programs.len() < MAX_PROGRAMS && !programs.iter().any(|it| Arc::ptr_eq(it, &new)) {
            programs.push(new);
        }
    };
    system.agents().for_each(|(_, agent)| add(&mut programs, Arc::clone(agent.program())));
    let mut next = 0;
    while let Some(program) = programs.get(next).cloned() {
        program.goals().iter().for_each(|(goal, _)| collect(goal, names));
        program.beliefs().iter().for_each(|clause| collect(&clause.term(), names));
        for plan in program.plans().iter() {
            plan.term.args()[1..].iter().for_each(|code| collect(code, names));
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
