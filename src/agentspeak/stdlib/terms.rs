//! The types and annotations of terms.

use super::arguments::{is_free, not_a, pay_for};
use super::{InternalAction, Outcome, query};
use crate::agentspeak::code::is_internal_action;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{Form, Symbol, Term};

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".atom", 1..=1, |_, args| Ok(is_atom(&args[0]).into())),
    query(".literal", 1..=1, |_, args| Ok(is_literal(&args[0]).into())),
    query(".structure", 1..=1, |_, args| Ok(is_structure(&args[0]).into())),
    query(".list", 1..=1, |_, args| Ok(args[0].is_list().into())),
    query(".number", 1..=1, |_, args| Ok(args[0].as_number().is_some().into())),
    query(".string", 1..=1, |_, args| Ok(args[0].as_str().is_some().into())),
    query(".ground", 1..=1, |_, args| Ok(args[0].is_ground().into())),
    query(".internal_action", 1..=1, |_, args| Ok(is_internal_action(&args[0]).into())),
    query(".type", 2..=2, types),
    query(".copy_term", 2..=2, copy),
    query(".rename_apart", 2..=2, copy),
    query(".add_annot", 3..=3, |context, args| {
        pay_for(context, args)?;
        context.answer(&args[2], each_literal(&args[0], &|it| it.annotated([args[1].clone()])))
    }),
    query(".add_nested_source", 3..=3, |context, args| {
        if is_free(&args[1]) {
            return Err(not_a("a source", &args[1]));
        }
        pay_for(context, args)?;
        let nested = each_literal(&args[0], &|literal| {
            let (sources, others) = split_sources(literal);
            let source =
                Term::structure(Symbol::SOURCE, [args[1].clone()]).with_annotations(sources);
            literal.with_annotations(Term::cons(source, others))
        });
        context.answer(&args[2], nested)
    }),
    query(".remove_source_annot", 2..=2, |context, args| {
        pay_for(context, args)?;
        context.answer(
            &args[1],
            each_literal(&args[0], &|it| it.with_annotations(split_sources(it).1)),
        )
    }),
];

fn is_atom(term: &Term) -> bool {
    term.functor().is_some_and(|functor| !functor.negated)
        && term.args().is_empty()
        && !term.is_annotated()
}

/// Formulas and code count, but not arithmetic or a variable with annotations.
fn is_literal(term: &Term) -> bool {
    term.functor().is_some() || term.as_form().is_some_and(|form| !form.reduces())
}

fn is_structure(term: &Term) -> bool {
    term.is_list() || is_literal(term) && !is_atom(term)
}

fn types(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let term = &args[0];
    let collection = context.platform.stores.collections.get(term).map(|it| it.kind());
    let tests = [
        ("number", term.as_number().is_some()),
        ("atom", is_atom(term)),
        ("string", term.as_str().is_some()),
        ("list", term.is_list()),
        (collection.unwrap_or_default(), collection.is_some()),
        ("literal", is_literal(term)),
        ("structure", is_structure(term)),
        ("plan", matches!(term.as_form(), Some(Form::Plan | Form::Body))),
        ("rule", term.as_form() == Some(Form::Rule)),
        ("ground", term.is_ground()),
        ("free", is_free(term)),
    ];
    let passed = tests.into_iter().filter(|&(_, holds)| holds);
    Ok(Answer::each(&args[1], passed.map(|(name, _)| Term::atom(name))))
}

fn copy(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let copy = context.bindings.import(args[0].detached())?;
    context.answer(&args[1], copy)
}

/// Changes a literal, or every literal in a list.
fn each_literal(term: &Term, change: &impl Fn(&Term) -> Term) -> Term {
    if term.is_list() {
        Term::list(term.items().map(|item| each_literal(item, change)).collect::<Vec<_>>())
    } else {
        change(term)
    }
}

/// The `source` annotations and the others, as two lists.
pub(super) fn split_sources(literal: &Term) -> (Term, Term) {
    let annotations = literal.annotations().items().cloned();
    let (sources, others): (Vec<_>, Vec<_>) =
        annotations.partition(|it| it.name() == Some(Symbol::SOURCE));
    (Term::list(sources), Term::list(others))
}
