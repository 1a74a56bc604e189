//! The plans and rules that tests reach.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::conventions::{TEST, is_library_plan, is_marked};
use super::file::TestFile;
use crate::agentspeak::code::{Item, Plan};
use crate::agentspeak::term::{Form, Location, Symbol, Term};
use crate::agentspeak::trace::{AgentId, Record, Trace};

/// A plan is reached when it is chosen, and a rule when a call matches its head.
#[derive(Default)]
pub(crate) struct Coverage {
    /// What the users' files hold, by line.
    written: BTreeMap<Location, Vec<Clause>>,
}

struct Clause {
    term: Term,
    /// A sub-plan is compiled with the values that its variables then have.
    is_sub_plan: bool,
    is_reached: bool,
}

#[derive(Serialize)]
pub(crate) struct CoverageReport {
    pub plans: Count,
    pub rules: Count,
    pub unreached: Vec<Unreached>,
}

#[derive(Default, Serialize)]
pub(crate) struct Count {
    pub reached: usize,
    pub total: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Unreached {
    pub file: &'static str,
    pub line: u32,
    pub kind: &'static str,
    /// A plan's label and trigger, or a rule's head.
    pub head: String,
}

fn trigger(plan: &Term) -> Option<(Form, &Term)> {
    let trigger = plan.args().get(1)?;
    Some((trigger.as_form()?, trigger.args().first()?))
}

fn sub_plans<'t>(code: &'t Term, found: &mut Vec<&'t Term>) {
    let is_list_of_them = code.name().is_some_and(|name| name.as_str() == ".sub_plans");
    for part in code.args() {
        if is_list_of_them {
            found.extend(part.items());
            part.items().for_each(|plan| sub_plans(plan, found));
        } else if code.as_form().is_some() {
            sub_plans(part, found);
        }
    }
}

impl Coverage {
    /// Adds what a file holds and includes, except for tests and built-in files.
    pub fn add_file(&mut self, file: &TestFile) {
        let own = file.library.sources().filter(|it| !it.is_built_in());
        let own: BTreeSet<_> = own.map(|it| it.name()).collect();
        let programs = file.project.programs.iter().enumerate();
        let programs = programs.filter(|(index, _)| Some(*index) != file.project.world());
        for item in programs.flat_map(|(_, program)| &program.items) {
            let (Item::Plan(term) | Item::Belief(term, _)) = item else { continue };
            if !own.contains(term.location().file.as_str()) {
                continue;
            }
            let is_test = |plan: Plan| is_marked(&plan, TEST) || is_library_plan(&plan);
            if !Plan::compile(term).is_ok_and(is_test) {
                let mut inner = Vec::new();
                sub_plans(term, &mut inner);
                self.add(term, false);
                inner.into_iter().for_each(|plan| self.add(plan, true));
            }
        }
    }

    fn add(&mut self, term: &Term, is_sub_plan: bool) {
        let line = self.written.entry(term.location()).or_default();
        if line.iter().all(|it| it.term != *term) {
            line.push(Clause { term: term.clone(), is_sub_plan, is_reached: false });
        }
    }

    fn reach(&mut self, term: &Term) {
        let Some(line) = self.written.get_mut(&term.location()) else { return };
        let event = |plan: &Term| trigger(plan).map(|(kind, literal)| (kind, literal.predicate()));
        let is_like = |it: &Clause| it.is_sub_plan && event(&it.term) == event(term);
        let found = match line.len() {
            1 => Some(0),
            _ => line.iter().position(|it| it.term == *term).or(line.iter().position(is_like)),
        };
        found.into_iter().for_each(|index| line[index].is_reached = true);
    }

    pub(super) fn note_plans(&mut self, records: &[(AgentId, Record)]) {
        for (_, record) in records {
            if let Record::Selected(selection) = record
                && let Some(chosen) = selection.chosen
            {
                self.reach(&selection.candidates[chosen].plan.term);
            }
        }
    }

    pub(super) fn note_rules(&mut self, trace: &Trace) {
        trace.called_rules().for_each(|rule| self.reach(rule));
    }

    pub fn report(&self) -> CoverageReport {
        let (mut plans, mut rules, mut unreached) =
            (Count::default(), Count::default(), Vec::new());
        for (at, line) in &self.written {
            for Clause { term, is_reached, .. } in line {
                let (count, kind, head) = match trigger(term) {
                    Some((Form::Trigger(kind), literal)) if term.as_form() == Some(Form::Plan) => {
                        let name = term.args()[0].name().filter(|it| *it != Symbol::UNDEFINED);
                        let label = name.map(|it| format!("@{it} ")).unwrap_or_default();
                        (&mut plans, "plan", format!("{label}{}{literal:#.200}", kind.prefix()))
                    }
                    _ => (&mut rules, "rule", format!("{:#.200}", term.args()[0])),
                };
                count.total += 1;
                count.reached += usize::from(*is_reached);
                if !is_reached {
                    unreached.push(Unreached { file: at.file.as_str(), line: at.line, kind, head });
                }
            }
        }
        unreached.sort();
        CoverageReport { plans, rules, unreached }
    }
}
