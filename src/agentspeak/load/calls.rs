//! Warns, once for each, of the internal actions that a program calls and that do not exist.

use std::collections::BTreeSet;

use super::Written;
use super::scope::Functions;
use crate::agentspeak::stdlib;
use crate::agentspeak::syntax::ast::Literal;
use crate::agentspeak::syntax::walk::{Role, walk};
use crate::agentspeak::term::MathFunction;
use crate::files::{Diagnostic, counted, suggest};

/// The actions of Jason's library that need what an agent may not touch.
const LEFT_OUT: &[&str] = &[".save_agent", ".list_files"];

/// Enough to show that a program was written for another library.
const MAX_REPORTED: usize = 100;

pub(super) fn check(program: &[Written], functions: &Functions, warnings: &mut Vec<Diagnostic>) {
    let mut reported = BTreeSet::new();
    for written in program {
        walk(&written.clause, &mut |call, role| {
            let is_call = call.is_internal_action()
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
    let is_packaged = !name.starts_with('.') && !name.starts_with("math.");
    match suggest(name, known) {
        _ if LEFT_OUT.contains(&name) => warning(
            format!("`{name}` needs the file system, so it will fail"),
            "agents cannot touch files",
        ),
        _ if is_packaged => warning(
            format!("`{name}` is a Java action, which cannot run here, so it will fail"),
            "write it as a rule or a plan",
        ),
        Some(near) => warning(unknown, &format!("did you mean `{near}`?")),
        None => warning(unknown, "the language reference lists them all"),
    }
}
