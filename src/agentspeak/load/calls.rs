//! Warns, once for each, of the internal actions that a program calls and that do not exist.

use std::collections::BTreeSet;

use super::Written;
use super::scope::Functions;
use super::stand_ins::{called_packages, stood_in_for};
use crate::agentspeak::stdlib;
use crate::agentspeak::syntax::ast::{Clause, Literal};
use crate::agentspeak::syntax::walk::{Role, walk};
use crate::agentspeak::term::MathFunction;
use crate::files::{Diagnostic, counted, suggest};

/// The actions of Jason's library that need what an agent may not touch.
const LEFT_OUT: &[&str] = &[".save_agent", ".list_files"];

/// Enough to show that a program was written for another library.
const MAX_REPORTED: usize = 100;

pub(super) fn check(program: &[Written], functions: &Functions, warnings: &mut Vec<Diagnostic>) {
    let mut reported = BTreeSet::new();
    let (mut rules, mut plans) = (BTreeSet::new(), BTreeSet::new());
    let called = called_packages(program);
    for written in program {
        let Some(head) = stood_in_for(&written.clause) else { continue };
        let name = head.name.text.as_str();
        let is_plan = matches!(written.clause, Clause::Plan(_));
        if is_plan { &mut plans } else { &mut rules }.insert((name, head.args.len()));
        let is_meant = |package| called.contains(package) || written.source.stem() == package;
        if !is_plan && !stdlib::java_package(name).is_some_and(is_meant) {
            let warning = Diagnostic::warning(format!(
                "`{name}` stands in for a Java action, but nothing calls it"
            ));
            let hint = "if these are two clauses, leave a space after the full stop";
            warnings.push(warning.at(&written.source, head.name.span.range()).hint(hint));
        }
    }
    for written in program {
        walk(&written.clause, &mut |call, role| {
            let signature = (call.name.text.as_str(), call.args.len());
            let is_stood_in_for =
                rules.contains(&signature) || role != Role::Query && plans.contains(&signature);
            let is_call = call.is_internal_action()
                && !is_stood_in_for
                && functions.provider(&call.name.text, call.args.len()).is_none()
                && reported.len() < MAX_REPORTED;
            if let Some(warning) = is_call.then(|| warning_for(call, role)).flatten()
                && reported.insert(warning.title.clone())
            {
                warnings.push(warning.at(&written.source, call.name.span.range()));
            }
        });
    }
}

fn warning_for(call: &Literal, role: Role) -> Option<Diagnostic> {
    let (name, arity) = (call.name.text.as_str(), call.args.len());
    let warning = |title: String, hint: &str| Some(Diagnostic::warning(title).hint(hint));
    let miscounted = format!("`{name}` cannot take {}", counted(arity, "argument"));
    if let Some(function) = MathFunction::named(name) {
        return warning(miscounted, "see the table of functions in the language reference")
            .filter(|_| !function.takes(arity));
    }
    // Elsewhere a dotted name may be mere data, such as a file name.
    let is_called = matches!(role, Role::Query | Role::Step(_));
    if !is_called && !name.starts_with("math.") {
        return None;
    }
    if let Some(action) = stdlib::find(name.into()) {
        let hint = match (*action.arity.start(), *action.arity.end()) {
            (least, usize::MAX) => format!("it takes at least {least}"),
            (least, most) if least == most => format!("it takes {least}"),
            (least, most) => format!("it takes from {least} to {most}"),
        };
        return warning(miscounted, &hint).filter(|_| !action.arity.contains(&arity));
    }
    let known =
        stdlib::all().map(|action| action.name).chain(MathFunction::all().map(MathFunction::name));
    let unknown = format!("there is no internal action `{name}`");

    match suggest(name, known) {
        _ if LEFT_OUT.contains(&name) => warning(
            format!("`{name}` needs the file system, so it will fail"),
            "agents cannot touch files",
        ),
        _ if let Some(package) = stdlib::java_package(name) => {
            let clause = if role == Role::Query { "a rule" } else { "a rule or a plan" };
            warning(
                format!("`{name}` is a Java action, which cannot run here, so it will fail"),
                &format!(
                    "{clause} for `{name}/{arity}` can stand in for it: write one here, or in `{package}.asl`"
                ),
            )
        }
        Some(near) => warning(unknown, &format!("did you mean `{near}`?")),
        None => warning(unknown, "the language reference lists them all"),
    }
}
