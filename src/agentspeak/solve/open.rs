//! The options for a call that leaves its predicate or its annotations open. The solver and the search
//! of a `for` share them.

use std::collections::BTreeSet;

use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Args, Form, Location, Relation, Term};

/// Whether a resolved formula is a free variable, perhaps decorated, or has a free namespace.
pub fn is_open(formula: &Term) -> bool {
    matches!(formula, Term::Var(_)) || formula.as_form().is_some_and(Form::reduces)
}

/// What a free variable means as a formula, as in `.findall(B, B[source(bob)], L)`: any belief.
pub fn any_belief(pattern: &Term, beliefs: &BeliefBase, bindings: &mut Bindings) -> Term {
    let form = |form, parts: Vec<Term>| Term::form(form, Location::NOWHERE, parts);
    let is_annotated = pattern.as_form() == Some(Form::Annotated);
    let (bare, annotations) = match pattern.args() {
        [bare, annotations] if is_annotated => (bare, annotations.clone()),
        _ => (pattern, Term::Nil),
    };
    let options = beliefs
        .predicates()
        .filter(|it| bare.reaches_namespace(it.functor.namespace))
        .map(|predicate| {
            let args: Args = (0..predicate.arity).map(|_| bindings.fresh_variable()).collect();
            let literal = Term::literal(predicate.functor, args, Term::Nil);
            // A variable on its own takes the belief with all its annotations.
            let takes_all = matches!(pattern, Term::Var(_));
            let wanted = if takes_all { bindings.fresh_variable() } else { annotations.clone() };
            let call = literal.with_annotations(wanted);
            let literal = if takes_all { call.clone() } else { literal };
            form(
                Form::And,
                vec![form(Form::Relation(Relation::Unify), vec![bare.clone(), literal]), call],
            )
        });
    form(Form::Or, options.chain([Term::FALSE]).collect())
}

/// The lists of `offered` annotations that the resolved list `wanted` may unify with. `afford` is told
/// how many are about to be made, and can refuse.
pub fn annotation_selections(
    wanted: &Term,
    offered: &Term,
    mut afford: impl FnMut(usize) -> Result<(), Fault>,
) -> Result<Vec<Term>, Fault> {
    let mut selections = vec![Term::Nil];
    for annotation in wanted.items().collect::<Vec<_>>().into_iter().rev() {
        let fits =
            |it: &&Term| annotation.predicate().is_none_or(|key| it.predicate() == Some(key));
        let options = offered.items().filter(fits);
        afford(options.clone().count() * selections.len())?;
        let extend = |first: &Term| -> Vec<Term> {
            selections.iter().map(|rest| Term::cons(first.clone(), rest.clone())).collect()
        };
        selections = options.flat_map(extend).collect();
    }
    if may_overlap(wanted) {
        keep_distinct(wanted, &mut selections);
    }
    Ok(selections)
}

/// Whether two of these annotations could match the same one of a belief.
fn may_overlap(wanted: &Term) -> bool {
    let are_alike =
        |a: &Term, b: &Term| a.predicate().zip(b.predicate()).is_none_or(|(a, b)| a == b);
    let mut all = wanted.items().enumerate();
    all.any(|(index, later)| wanted.items().take(index).any(|earlier| are_alike(earlier, later)))
}

/// `b[source(A), source(B)]` asks for two sources, and gets each pair once.
#[cold]
fn keep_distinct(wanted: &Term, selections: &mut Vec<Term>) {
    let as_set = |list: &Term| list.items().cloned().collect::<BTreeSet<_>>();
    let (pattern, size, mut seen) = (wanted.detached(), as_set(wanted).len(), BTreeSet::new());
    selections.retain(|selection| {
        let chosen = as_set(selection);
        chosen.len() == size && pattern.matches(&selection.detached()) && seen.insert(chosen)
    });
}
