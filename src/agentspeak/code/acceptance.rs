//! The `accepts` directive, with which a program lists the only messages that may reach it.

use super::{CodeError, is_internal_action};
use crate::agentspeak::stdlib;
use crate::agentspeak::term::{Form, Location, Symbol, Term};

#[derive(Clone, Debug, Default)]
pub struct Acceptance {
    patterns: Vec<Pattern>,
}

#[derive(Clone, Debug)]
struct Pattern {
    performative: Symbol,
    content: Term,
    /// Only from an agent that plays no seat.
    is_for_teachers: bool,
}

impl Acceptance {
    /// Adds an argument of the directive.
    pub(super) fn add(&mut self, written: &Term, at: Location) -> Result<(), CodeError> {
        let is_for_teachers = *written.annotations() == Term::list([Term::atom("teacher")]);
        match (written.name(), written.args()) {
            _ if *written == Term::atom("nothing") => {}
            (Some(performative), [content]) if is_for_teachers || !written.is_annotated() => {
                let content = content.detached();
                self.patterns.push(Pattern { performative, content, is_for_teachers });
            }
            _ => {
                let message = format!(
                    "`accepts` takes `nothing`, or messages such as `tell(price(_))` and \
                     `tell(advice(_))[teacher]`, not `{written}`"
                );
                return Err(CodeError { at, message });
            }
        }
        Ok(())
    }

    /// Whether a message with this detached content is let in. Each element of a list must be.
    pub fn admits(&self, performative: Symbol, content: &Term, is_from_seat: bool) -> bool {
        let is_listed = |item: &Term| {
            self.patterns.iter().any(|pattern| {
                pattern.performative == performative
                    && !(pattern.is_for_teachers && is_from_seat)
                    && pattern.admits(item)
            })
        };
        match content.as_cons() {
            Some(_) => content.items().all(|item| is_listed(&item.detached())),
            None => is_listed(content),
        }
    }
}

impl Pattern {
    fn admits(&self, content: &Term) -> bool {
        match (content.as_form(), content.args()) {
            _ if matches!(self.content, Term::Var(_)) => true,
            // The receiver will run the rule, with all that it knows in view, and act on the answer.
            // Another player could read its percepts from that.
            (Some(Form::Rule), [head, body]) => {
                self.is_for_teachers && self.admits(head) && only_computes(head) && only_tests(body)
            }
            _ => content.functor().is_some() && self.content.matches(content),
        }
    }
}

/// Whether proving a formula can neither change anything nor pass anything on.
fn only_tests(formula: &Term) -> bool {
    match (formula.as_form(), formula.name(), formula.args()) {
        (Some(Form::And | Form::Or | Form::Not), _, parts) => parts.iter().all(only_tests),
        (Some(Form::Relation(_)), _, sides) => sides.iter().all(only_computes),
        (_, Some(Symbol::FINDALL | Symbol::SETOF), [kept, inner, _]) => {
            only_computes(kept) && only_tests(inner)
        }
        (_, Some(Symbol::COUNT), [inner, ..]) => only_tests(inner),
        (_, Some(name), args) if is_internal_action(formula) => {
            stdlib::is_pure(name, args.len()) && only_computes(formula)
        }
        (_, name, _) => name.is_some() && only_computes(formula),
    }
}

/// The same, of the functions in a term.
fn only_computes(term: &Term) -> bool {
    match (term.as_form(), term.args()) {
        (Some(Form::ValueOf), [call]) => only_tests(call),
        _ if term.is_list() => term.items().all(only_computes),
        (_, args) => args.iter().chain(term.annotations().items()).all(only_computes),
    }
}
