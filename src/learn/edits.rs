//! What a user can tell a learner, as the terms that `agents/lib/learning.asl` acts on.

use super::names::{EXT_ST_ACT, FORBIDDEN, SET_VALUE};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::Term;
use crate::files::Diagnostic;

fn from_user(belief: Term) -> Term {
    belief.annotated([Term::structure("source", [Term::atom("user")])])
}

/// The belief by which the user teaches a value.
pub(crate) fn lesson(state: Term, action: Term, value: f64) -> Term {
    from_user(EXT_ST_ACT.term([state, action, Term::number(value)]))
}

/// The belief by which the user forbids an action.
pub(crate) fn ban(state: Term, action: Term) -> Term {
    from_user(FORBIDDEN.term([state, action]))
}

/// The goal that overwrites a cell. Unlike a lesson, it leaves experience free to move the value.
pub(crate) fn set_value(state: Term, action: Term, value: f64) -> Term {
    SET_VALUE.term([state, action, Term::number(value)])
}

/// Reads `STATE,ACTION,VALUE`.
pub(crate) fn parse_lesson(text: &str) -> Result<Term, Diagnostic> {
    match &parts(text)[..] {
        [state, action, value]
            if let Some(value) = value.as_number().filter(|it| it.is_finite()) =>
        {
            Ok(lesson(state.clone(), action.clone(), value))
        }
        _ => Err(Diagnostic::error(format!("`{text}` is not a lesson"))
            .hint("write STATE,ACTION,VALUE, as in found1,kill,2")),
    }
}

/// Reads `STATE,ACTION`.
pub(crate) fn parse_ban(text: &str) -> Result<Term, Diagnostic> {
    match &parts(text)[..] {
        [state, action] => Ok(ban(state.clone(), action.clone())),
        _ => Err(Diagnostic::error(format!("`{text}` is not a cell"))
            .hint("write STATE,ACTION, as in found2orMore,kill")),
    }
}

/// A state may have commas of its own, so the text is read as a list.
fn parts(text: &str) -> Vec<Term> {
    let list = parse_term(&format!("[{text}]")).ok().and_then(|list| list.evaluated().ok());
    list.filter(Term::is_ground).unwrap_or_default().items().cloned().collect()
}
