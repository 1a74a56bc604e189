//! Matching what a user or an author wrote against what happened, by variable name.

use std::cell::Cell;

use super::pattern;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, Var};
use crate::agentspeak::trace::Named;
use crate::files::suggest;

/// The bindings under which `term` is a case of `pattern`. A bare name stands for a literal of any
/// arity, so `kill` matches `kill(red)`.
pub(super) fn loosely(pattern: &Term, term: &Term) -> Option<Named> {
    match pattern {
        Term::Atom(_) => (pattern.functor() == term.functor()).then(Vec::new),
        _ => exactly(pattern, term),
    }
}

/// The bindings under which `term` is a case of `pattern`, whose annotations it must have too.
/// A variable or a sum in `term` is not known yet, and may match anything.
pub(super) fn exactly(pattern: &Term, term: &Term) -> Option<Named> {
    let mut bindings = Vec::new();
    bind(pattern, term, &mut bindings).then_some(bindings)
}

/// The bindings that turned a step as it was written into the step as it ran.
pub(super) fn across(written: &Term, ran: &Term) -> Option<Named> {
    exactly(written.args().first()?, ran.args().first()?)
}

/// Whether two literals would be of one predicate, but for an argument or a slip in the name.
pub(super) fn is_near_miss(one: &Term, other: &Term) -> bool {
    let is_alike = |(a, b): (Symbol, Symbol)| a == b || suggest(a.as_str(), [b.as_str()]).is_some();
    one.predicate() != other.predicate() && one.name().zip(other.name()).is_some_and(is_alike)
}

/// The parts of a conjunction, or else the formula itself.
pub(super) fn conjuncts(formula: &Term) -> &[Term] {
    match formula.as_form() {
        Some(Form::And) => formula.args(),
        _ => std::slice::from_ref(formula),
    }
}

/// Whether `tried` could be the conjunct `test` with values filled in.
pub(super) fn is_case_of(test: &Term, tried: &Term) -> bool {
    let fits = |(part, value)| exactly(part, value).is_some();
    test.as_form() == tried.as_form()
        && match test.as_form() {
            Some(_) => test.args().iter().zip(tried.args()).all(fits),
            None => fits((test, tried)),
        }
}

fn bind(mut pattern: &Term, mut term: &Term, bindings: &mut Named) -> bool {
    while let (Some((wanted, more)), Some((found, rest))) = (pattern.as_cons(), term.as_cons()) {
        if !bind_argument(wanted, found, bindings) {
            return false;
        }
        (pattern, term) = (more, rest);
    }
    let is_open = |term: &Term| term.as_form().is_some_and(|_| !term.is_settled());
    match (pattern, term) {
        (_, Term::Var(_)) => true,
        (Term::Var(var), _) if var.is_ignored() => true,
        (Term::Var(var), _) => match value(bindings, var.name()) {
            Some(bound) => bound == term || !bound.is_ground() || !term.is_ground(),
            None => {
                bindings.push((var.name(), term.clone()));
                true
            }
        },
        _ if is_open(pattern) || is_open(term) => true,
        _ if pattern.functor().is_none() => pattern == term,
        _ => {
            pattern.predicate() == term.predicate()
                && pattern
                    .args()
                    .iter()
                    .zip(term.args())
                    .all(|(a, b)| bind_argument(a, b, bindings))
                && has_annotations(pattern.annotations(), term, bindings)
        }
    }
}

/// In an argument such as `X[urgent]`, the variable stands for the rest of the term. At the top of
/// a trigger it stays open, since an event gains annotations that its step does not show.
fn bind_argument(pattern: &Term, term: &Term, bindings: &mut Named) -> bool {
    match (pattern.as_form(), pattern.args()) {
        (Some(Form::Annotated), [variable, wanted])
            if term.functor().is_some() || term.is_ground() =>
        {
            bind(variable, &term.without_annotations(), bindings)
                && has_annotations(wanted, term, bindings)
        }
        _ => bind(pattern, term, bindings),
    }
}

fn has_annotations(wanted: &Term, term: &Term, bindings: &mut Named) -> bool {
    wanted.items().all(|it| term.annotations().items().any(|found| attempt(it, found, bindings)))
}

fn attempt(pattern: &Term, term: &Term, bindings: &mut Named) -> bool {
    let before = bindings.len();
    let matched = bind(pattern, term, bindings);
    if !matched {
        bindings.truncate(before);
    }
    matched
}

pub(super) fn value(bindings: &[(Symbol, Term)], name: Symbol) -> Option<&Term> {
    bindings.iter().find(|(bound, _)| *bound == name).map(|(_, value)| value)
}

/// `term` with each variable that has a ground binding of its name replaced.
pub(super) fn substitute(term: &Term, bindings: &[(Symbol, Term)]) -> Term {
    map_variables(term, &|var| {
        let bound = value(bindings, var.name()).filter(|value| value.is_ground());
        bound.cloned().unwrap_or(Term::Var(var))
    })
}

/// As [`substitute`], and a binding that is partly open gives its shape, with `_` for the rest.
pub(super) fn substitute_shapes(term: &Term, bindings: &[(Symbol, Term)]) -> Term {
    let unused = Cell::new(term.slot_count());
    map_variables(term, &|var| {
        let Some(shape) = value(bindings, var.name()) else { return Term::Var(var) };
        // The first blank keeps the variable's place, which so still counts as unknown.
        let own = Cell::new(Some(var.index()));
        map_variables(shape, &|_| {
            let index = own.take().unwrap_or_else(|| unused.replace(unused.get() + 1));
            Term::Var(Var::new(index, "_".into()))
        })
    })
}

/// The `body` of a clause as it stands once its `head` has matched `call`. What is still open in
/// the call stays open, apart from the clause's own variables.
pub(super) fn instantiate(head: &Term, call: &Term, body: &Term) -> Option<Term> {
    let offset = head.slot_count().max(body.slot_count());
    let call = map_variables(call, &|var| Term::Var(var.shifted(offset)));
    let bindings = exactly(head, &call)?;
    Some(map_variables(body, &|var| {
        value(&bindings, var.name()).cloned().unwrap_or(Term::Var(var))
    }))
}

/// The atoms, numbers and strings inside a term.
pub(super) fn leaves(term: &Term) -> Vec<Term> {
    let within =
        |part: &Term| if part.args().is_empty() { vec![part.clone()] } else { leaves(part) };
    match term.is_list() {
        true => term.items().flat_map(within).collect(),
        false => term.args().iter().flat_map(within).collect(),
    }
}

fn map_variables(term: &Term, replace: &dyn Fn(Var) -> Term) -> Term {
    let within = |part| map_variables(part, replace);
    match term {
        Term::Var(var) => replace(*var),
        _ if term.is_ground() => term.clone(),
        _ if term.is_list() => {
            let items: Vec<Term> = term.items().map(within).collect();
            Term::list_with_tail(items, within(term.list_end()))
        }
        Term::Node(node) => Term::rebuilt(
            node,
            node.args().iter().map(within).collect(),
            within(node.annotations()),
        ),
        _ => term.clone(),
    }
}

/// The action or internal action that a step calls.
pub(super) fn call_in(formula: &Term) -> Option<&Term> {
    let is_call = formula.as_form() == Some(Form::Step(StepKind::Do));
    formula.args().first().filter(|call| is_call && call.functor().is_some())
}

/// The bindings under which a literal in a step would be `wanted`.
pub(super) fn bound_to(written: &Term, wanted: &Term) -> Option<Named> {
    written.functor()?;
    pattern::exactly(&written.without_annotations(), wanted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agentspeak::load::parse_term;

    fn term(text: &str) -> Term {
        parse_term(text).unwrap()
    }

    #[test]
    fn an_annotated_variable_matches_only_what_has_those_annotations() {
        let pattern = term("send(_[conversation(2)])");
        assert!(loosely(&pattern, &term("send(ok[conversation(2), late])")).is_some());
        assert!(loosely(&pattern, &term("send(ok[conversation(1)])")).is_none());
        assert!(loosely(&pattern, &term("send(2)")).is_none());
        let bindings = exactly(&term("send([X[to(Y)]])"), &term("send([ok[to(bob)]])")).unwrap();
        assert_eq!(substitute(&term("[X,Y]"), &bindings).to_string(), "[ok,bob]");
    }

    #[test]
    fn a_bare_name_matches_any_arity_but_only_at_the_top() {
        assert!(loosely(&term("kill"), &term("kill(red)")).is_some());
        assert!(loosely(&term("do(kill)"), &term("do(kill(red))")).is_none());
    }

    #[test]
    fn bindings_from_arguments_and_annotations_carry_into_another_term() {
        let bindings = exactly(&term("p(X,X)[source(S)]"), &term("p(1,1)[a,source(bob)]")).unwrap();
        assert_eq!(substitute(&term("q(S,[X,Y])"), &bindings).to_string(), "q(bob,[1,Y])");
        assert!(exactly(&term("p(X,X)"), &term("p(1,2)")).is_none());
    }
}
