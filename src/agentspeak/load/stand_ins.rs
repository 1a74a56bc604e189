//! Rules and plans that stand in for Java internal actions, and the files that hold them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::loader::{Loader, Written};
use super::scope::Namespaces;
use crate::agentspeak::stdlib::java_package;
use crate::agentspeak::syntax::ast::{Clause, Literal};
use crate::agentspeak::syntax::parse_file;
use crate::agentspeak::syntax::walk::{Role, walk};
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::{Kind, Source};

/// The Java action that a clause stands in for.
pub(super) fn stood_in_for(clause: &Clause) -> Option<&Literal> {
    let head = match clause {
        Clause::Belief(fact) => fact,
        Clause::Rule(rule) => &rule.head,
        Clause::Plan(plan) if plan.trigger.kind == TriggerKind::Achieve => &plan.trigger.literal,
        _ => return None,
    };
    java_package(&head.name.text).map(|_| head)
}

/// The packages of the Java actions that some clauses call.
pub(super) fn called_packages(clauses: &[Written]) -> BTreeSet<&str> {
    let mut packages = BTreeSet::new();
    for written in clauses {
        walk(&written.clause, &mut |call, role| {
            if matches!(role, Role::Query | Role::Step(StepKind::Do)) {
                packages.extend(java_package(&call.name.text));
            }
        });
    }
    packages
}

impl Loader<'_> {
    /// Includes `maths.asl` in a program that calls `maths.gcd`, if that file has stand-ins.
    pub(super) fn include_stand_ins(&mut self, program: &Source) {
        let (mut searched, mut read) = (BTreeSet::new(), 0);
        while read < self.written.len() {
            let called = called_packages(&self.written[read..]).into_iter().map(String::from);
            let packages: Vec<_> = called.filter(|it| searched.insert(it.clone())).collect();
            read = self.written.len();
            for package in packages {
                if let Some(source) = self.find_stand_ins(&package, program) {
                    self.file(&source, Namespaces::default());
                }
            }
        }
    }

    /// A file of the package's name may be no more than an agent of that name.
    fn find_stand_ins(&mut self, package: &str, program: &Source) -> Option<Arc<Source>> {
        let file = format!("{package}.asl");
        let in_project = self.mode.folders.iter().map(|folder| (format!("{folder}/{file}"), None));
        let mut places = [(file.clone(), Some(program))].into_iter().chain(in_project);
        let found = places
            .find_map(|(path, from)| self.library.find(Kind::Agent, &path, from).transpose())?;
        let source = found.map_err(|error| self.diagnostics.push(error)).ok()?;
        let parsed = parse_file(source.text());
        let mut heads = parsed.tree.iter().filter_map(stood_in_for);
        // The mistake may be in the only stand-in.
        let is_wanted = heads.any(|head| java_package(&head.name.text) == Some(package))
            || parsed.problems.iter().any(|problem| problem.is_error);
        let is_read = self.written.iter().any(|it| it.source.name() == source.name());
        (is_wanted && !is_read).then_some(source)
    }
}
