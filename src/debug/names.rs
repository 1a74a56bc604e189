//! Warnings about names that a user types and nothing defines.

use std::collections::BTreeSet;

use super::mind;
use super::target::TargetState;
use crate::agentspeak::term::{Form, Term};
use crate::agentspeak::trace::AgentId;
use crate::files::{counted, suggest};

pub(crate) type Names = BTreeSet<(&'static str, usize)>;

/// Every name and arity in an agent's beliefs and plans, and those that the target declares.
pub(super) fn known(target: &TargetState, agent: AgentId) -> Names {
    let declared = target.declarations();
    let mut names: Names =
        declared.percepts.iter().chain(declared.actions.unwrap_or(&[])).copied().collect();
    names.extend(declared.statements);
    if let Some(mind) = mind::agent(target, agent).map(|it| it.mind()) {
        mind.beliefs().iter().for_each(|clause| collect(&clause.term(), &mut names));
        // A plan's first part is its label.
        mind.plans()
            .iter()
            .flat_map(|it| &it.term.args()[1..])
            .for_each(|it| collect(it, &mut names));
    }
    names
}

pub(super) fn collect(code: &Term, names: &mut Names) {
    if code.is_list() {
        return code.items().for_each(|item| collect(item, names));
    }
    names.extend(code.name().map(|name| (name.as_str(), code.args().len())));
    code.args().iter().chain(code.annotations().items()).for_each(|part| collect(part, names));
}

/// How a name that stands alone is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bare {
    NoArguments,
    AnyArguments,
}

/// A sentence for each name in `formula` that none of `agents` has, with a suggestion.
pub(super) fn undefined(
    target: &TargetState,
    agents: &[AgentId],
    formula: &Term,
    bare: Bare,
) -> Vec<String> {
    let mut known: Names = agents.iter().flat_map(|agent| known(target, *agent)).collect();
    let everyone = target.minds().into_iter().flat_map(|minds| minds.agents());
    known.extend(everyone.map(|(_, agent)| (agent.name().as_str(), 0)));
    if target.minds().is_some() { undefined_among(&known, formula, bare) } else { Vec::new() }
}

pub(crate) fn undefined_among(known: &Names, formula: &Term, bare: Bare) -> Vec<String> {
    let mut used = Vec::new();
    literals(formula, &mut used);
    let mut notices = Vec::new();
    for literal in used {
        let is_any = bare == Bare::AnyArguments && literal.args().is_empty();
        notices.extend(notice(known, literal, is_any));
        notices.extend(literal.args().iter().filter_map(|it| misspelt_value(known, it)));
    }
    notices.dedup();
    notices
}

pub(super) fn notice(known: &Names, literal: &Term, has_any_arity: bool) -> Option<String> {
    let (name, arity) = (literal.name()?.as_str(), literal.args().len());
    let mut arities = known.iter().filter(|it| it.0 == name).map(|it| it.1);
    match arities.clone().min_by_key(|it| it.abs_diff(arity)) {
        _ if arities.any(|it| has_any_arity || it == arity) => None,
        Some(other) => Some(format!(
            "Nothing defines `{name}` with {}: it has {other}.",
            counted(arity, "argument")
        )),
        None => Some(match suggest(name, known.iter().map(|it| it.0)) {
            Some(near) => format!("Nothing defines `{name}`. Did you mean `{near}`?"),
            None => format!("Nothing defines `{name}`."),
        }),
    }
}

/// A value may be any term, so only one that is much like a known name is taken for a slip.
fn misspelt_value(known: &Names, value: &Term) -> Option<String> {
    let name = value.name()?.as_str();
    let alike = known.iter().filter(|it| it.1 == value.args().len()).map(|it| it.0);
    match known.iter().any(|it| it.0 == name) {
        true if !value.args().is_empty()
            && let Some(notice) = notice(known, value, false) =>
        {
            Some(notice)
        }
        false
            if name.len() > 3
                && let Some(near) = suggest(name, alike) =>
        {
            Some(format!("Nothing defines `{name}`. Did you mean `{near}`?"))
        }
        _ => value.args().iter().find_map(|inner| misspelt_value(known, inner)),
    }
}

/// The literals that a formula asks about.
pub(super) fn literals<'t>(formula: &'t Term, found: &mut Vec<&'t Term>) {
    let name = formula.name().map_or("", |name| name.as_str());
    match (formula.as_form(), name, formula.args()) {
        (Some(Form::And | Form::Or | Form::Not | Form::Step(_)), _, parts) => {
            parts.iter().for_each(|part| literals(part, found))
        }
        (_, ".findall" | ".setof", [_, inner, _]) | (_, ".count", [inner, _]) => {
            literals(inner, found)
        }
        (_, "" | "true" | "false", _) => {}
        _ if name.contains('.') || formula.is_list() => {}
        _ => found.push(formula),
    }
}
