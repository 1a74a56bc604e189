//! Arguments of internal actions that are written out, and cannot work.

use super::inventory::{Inventory, MAX_WARNINGS, Use};
use crate::agentspeak::agent::performatives;
use crate::agentspeak::stdlib::delay;
use crate::agentspeak::syntax::ast::{Expr, ExprKind};
use crate::agentspeak::syntax::walk::Role;
use crate::files::{Diagnostic, suggest};

/// With `has_own_performatives`, some agent handles messages itself, so any name may be meant.
pub(super) fn lint(
    inventory: &Inventory<'_>,
    has_own_performatives: bool,
    warnings: &mut Vec<Diagnostic>,
) {
    let warning = |call: &Use<'_>| {
        let (argument, (title, hint)) =
            match (call.literal.name.text.as_str(), &call.literal.args[..]) {
                (".send", [_, it, _, ..]) | (".broadcast", [it, _]) if !has_own_performatives => {
                    (it, performative(it)?)
                }
                (".wait", [it, ..]) | (".at", [_, it]) if let Some(warning) = event(it) => {
                    (it, warning)
                }
                (".at", [it, _]) => (it, time(it)?),
                _ => return None,
            };
        Some(Diagnostic::warning(title).at(call.source, argument.span.range()).hint(hint))
    };
    warnings
        .extend(inventory.uses(|role| role != Role::Data).filter_map(warning).take(MAX_WARNINGS));
}

/// A title and a hint.
type Warning = Option<(String, String)>;

fn performative(argument: &Expr) -> Warning {
    let name = argument.as_text().filter(|&name| performatives().all(|known| known != name))?;
    let near = suggest(name, performatives())?;
    Some((format!("`{name}` is not a performative"), format!("did you mean `{near}`?")))
}

fn event(argument: &Expr) -> Warning {
    let ExprKind::String(text) = &argument.kind else { return None };
    let text = text.trim();
    let hint = match text.parse::<f64>() {
        Ok(_) => format!("a time is a number: write `{text}` without quotes"),
        Err(_) if text.starts_with(['+', '-', '^', '{']) => return None,
        Err(_) => "an event starts with its sign, as in `{ +!goal }` or `{ +belief }`".to_owned(),
    };
    Some(("this string is not an event".to_owned(), hint))
}

fn time(argument: &Expr) -> Warning {
    let ExprKind::String(text) = &argument.kind else { return None };
    let hint = "write such as `\"now +3 s\"`; the units are `ms`, `s`, `m`, `h` and `d`";
    delay(text).is_none().then(|| ("this string is not a time".to_owned(), hint.to_owned()))
}
