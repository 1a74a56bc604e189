//! Refusing a variable that is compared, or calculated with, before it has a value.

use super::gathering::Gathering;
use crate::agentspeak::term::{Form, Relation, Symbol, Term};
use crate::files::Diagnostic;

/// Adds the variables that the formula gives a value.
pub(super) fn check_variables(formula: &Term, bound: &mut Vec<Symbol>) -> Result<(), Diagnostic> {
    let mut names = variables(formula);
    let needed = match (formula.as_form(), formula.args()) {
        (Some(Form::And), parts) => {
            return parts.iter().try_for_each(|it| check_variables(it, bound));
        }
        (Some(Form::Not), [inner]) => return check_variables(inner, &mut bound.clone()),
        (Some(Form::Or), parts) => {
            for part in parts {
                let mut own = bound.clone();
                check_variables(part, &mut own)?;
                names.retain(|name| own.contains(name));
            }
            Vec::new()
        }
        (None, [agent, belief]) if formula.name() == Some("believes".into()) => {
            bound.extend(variables(agent));
            return check_variables(belief, bound);
        }
        (None, [.., result]) if let Some((_, inner)) = Gathering::of(formula) => {
            check_variables(inner, &mut bound.clone())?;
            names = variables(result);
            Vec::new()
        }
        (Some(Form::Relation(Relation::Unify)), [Term::Var(_), Term::Var(_)]) => {
            if !names.iter().any(|name| bound.contains(name)) {
                names.clear();
            }
            Vec::new()
        }
        (Some(Form::Relation(Relation::Unify | Relation::Univ)) | None, _) => calculated(formula),
        (Some(Form::Relation(_)), _) => operands(formula),
        _ => Vec::new(),
    };
    if let Some(free) = needed.iter().find(|name| !bound.contains(name)) {
        return Err(Diagnostic::error(format!("`{free}` has no value in `{formula:#}`"))
            .hint("an earlier part, outside any `not`, must give it one"));
    }
    bound.extend(names.into_iter().filter(|name| *name != Symbol::ANONYMOUS));
    Ok(())
}

pub(super) fn variables(term: &Term) -> Vec<Symbol> {
    let mut names = Vec::new();
    term.for_each_variable(&mut |var| names.push(var.name()));
    names
}

/// Its variables, but for those of a formula that it counts the answers of.
fn operands(term: &Term) -> Vec<Symbol> {
    match term.as_form() {
        Some(_) => term.args().iter().flat_map(operands).collect(),
        None if term.name() == Some(Symbol::COUNT) => Vec::new(),
        None => variables(term),
    }
}

/// The variables in its arithmetic.
pub(super) fn calculated(term: &Term) -> Vec<Symbol> {
    match term.as_form() {
        Some(form) if form.is_numeric() || form == Form::ValueOf => operands(term),
        _ if term.is_list() => term.items().flat_map(calculated).collect(),
        _ => term.args().iter().chain([term.annotations()]).flat_map(calculated).collect(),
    }
}
