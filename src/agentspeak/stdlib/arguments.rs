//! Reading the arguments of an internal action, and handing back its results.

use std::borrow::Cow;

use super::collections::Collection;
use crate::agentspeak::agent::{Reasoner, Slot};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::load::parse_code;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::system::Platform;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::Trigger;

/// The longest string that an action makes, in bytes.
const MAX_STRING: usize = 16 << 20;

pub(super) fn check_length(bytes: usize) -> Result<(), Fault> {
    if bytes > MAX_STRING { Err(Fault::limit(MAX_STRING, "bytes in a string")) } else { Ok(()) }
}

/// `wanted` is such as "a list".
#[cold]
pub(super) fn not_a(wanted: &str, term: &Term) -> Fault {
    Fault::bad_argument(match term {
        Term::Var(var) => format!("{} is unbound, but must be {wanted}", var.name()),
        _ => format!("{term:#.80} is not {wanted}"),
    })
}

pub(super) fn is_free(term: &Term) -> bool {
    matches!(term, Term::Var(_))
}

pub(super) fn number(term: &Term) -> Result<f64, Fault> {
    term.as_number().ok_or_else(|| not_a("a number", term))
}

/// A number without its fraction.
pub(super) fn integer(term: &Term) -> Result<i64, Fault> {
    number(term).map(|number| number as i64)
}

pub(super) fn count(count: usize) -> Term {
    Term::number(count as f64)
}

pub(super) fn string(term: &Term) -> Result<&str, Fault> {
    term.as_str().ok_or_else(|| not_a("a string", term))
}

/// The fuel for copying or printing these terms.
#[inline]
pub(in crate::agentspeak) fn cost_of_copying(terms: &[Term]) -> usize {
    terms.iter().map(|term| term.size() as usize / 8 + term.as_str().map_or(0, str::len) / 32).sum()
}

/// Charges an action that goes through all of its arguments.
pub(super) fn pay_for(context: &mut Context<'_>, args: &[Term]) -> Result<(), Fault> {
    context.spend_fuel(cost_of_copying(args) as u64)
}

/// The elements of a list, set or queue.
pub(super) fn items(context: &mut Context<'_>, term: &Term) -> Result<Vec<Term>, Fault> {
    if term.is_list() {
        pay_for(context, std::slice::from_ref(term))?;
        return Ok(term.items().cloned().collect());
    }
    let members = context.platform.stores.collections.get(term).and_then(Collection::items);
    imported(context, members.ok_or_else(|| not_a("a list", term))?)
}

/// Gives each of these detached terms variables of its own.
pub(super) fn imported(
    context: &mut Context<'_>,
    terms: impl IntoIterator<Item = Term>,
) -> Result<Vec<Term>, Fault> {
    let import = |term: Term| {
        context.spend_fuel(1 + u64::from(term.size() / 8))?;
        Ok(context.bindings.import(term)?)
    };
    terms.into_iter().map(import).collect()
}

/// The elements of a list; or else the term alone.
pub(super) fn one_or_many(term: &Term) -> impl Iterator<Item = &Term> {
    (!term.is_list()).then_some(term).into_iter().chain(term.items())
}

/// A string as it is, and any other term as it prints.
pub(super) fn text<'t>(platform: &Platform, term: &'t Term) -> Result<Cow<'t, str>, Fault> {
    let text = match (term, platform.stores.collections.get(term)) {
        (Term::String(text), _) => return Ok(Cow::Borrowed(text)),
        (_, Some(collection)) => collection.text()?,
        _ => with_members(platform, term, term.to_string())?,
    };
    check_length(text.len()).map(|()| Cow::Owned(text))
}

/// Puts the members of each collection inside a term in the place of its handle.
fn with_members(platform: &Platform, term: &Term, mut text: String) -> Result<String, Fault> {
    let mut pending = if text.contains("collection(") { vec![term] } else { Vec::new() };
    let mut seen = std::collections::BTreeSet::new();
    while let Some(part) = pending.pop() {
        pending.extend(part.args().iter().chain(part.annotations().items()));
        if let Some(collection) = platform.stores.collections.get(part)
            && seen.insert(part)
        {
            let (handle, members) = (part.to_string(), collection.text()?);
            check_length(text.len() + text.matches(&handle).count() * members.len())?;
            text = text.replace(&handle, &members);
        }
    }
    Ok(text)
}

/// The texts of these terms, with nothing between them.
pub(super) fn joined(platform: &Platform, terms: &[Term]) -> Result<String, Fault> {
    terms.iter().try_fold(String::new(), |all, term| {
        let all = all + &text(platform, term)?;
        check_length(all.len()).map(|()| all)
    })
}

/// Text that is about to become a name, if there is room for more names.
pub(super) fn new_names(text: &str) -> Result<&str, Fault> {
    let full = || Fault::new(ErrorKind::LimitReached, "too many names have been made up");
    Symbol::has_room_for(text).then_some(text).ok_or_else(full)
}

/// An atom, or a string that spells one.
#[inline]
pub(super) fn name(term: &Term) -> Result<Symbol, Fault> {
    match (term.name(), term.as_str()) {
        (Some(name), _) => Ok(name),
        (_, Some(text)) => new_names(text).map(Symbol::new),
        _ => Err(not_a("a name", term)),
    }
}

/// A term in braces, or a string with the same code in it; detached.
pub(super) fn code(term: &Term) -> Result<Term, Fault> {
    let Some(text) = term.as_str() else { return Ok(term.detached()) };
    parse_code(new_names(text)?).map_err(|errors| {
        let cause = errors.iter().find(|it| it.is_error()).map_or("", |error| &error.title);
        Fault::bad_argument(format!("cannot read {term:.80}: {cause}"))
    })
}

/// What `{ +!g }` stands for. `{ +b }` is read as a body, but can be meant as an event too.
pub(super) fn as_event(term: &Term) -> Option<Trigger> {
    let (kind, holder) = match (term.as_form()?, term.args()) {
        (Form::Trigger(kind), _) => (kind, term),
        (Form::Body, [step]) => match step.as_form()? {
            Form::Step(StepKind::Add) => (TriggerKind::BeliefAdded, step),
            Form::Step(StepKind::Remove) => (TriggerKind::BeliefRemoved, step),
            _ => return None,
        },
        _ => return None,
    };
    Some(Trigger { kind, literal: holder.args().first()?.clone() })
}

/// An event in braces or in a string; detached.
pub(super) fn event(term: &Term) -> Result<Trigger, Fault> {
    as_event(&code(term)?).ok_or_else(|| not_a("an event, such as { +!goal }", term))
}

/// Several terms as one, for an action that binds several arguments at once.
pub(super) fn tuple(parts: impl IntoIterator<Item = Term>) -> Term {
    Term::structure(Symbol::ANONYMOUS, parts)
}

/// One answer for each of these detached terms that `pattern` unifies with.
pub(super) fn each_detached(
    context: &mut Context<'_>,
    pattern: &Term,
    candidates: impl IntoIterator<Item = Term>,
) -> Result<Answer, Fault> {
    Ok(Answer::each(pattern, imported(context, candidates)?))
}

/// Binds an argument of a command to its detached result.
pub(super) fn bind(
    agent: &mut Reasoner<'_>,
    slot: Slot,
    argument: &Term,
    result: Term,
) -> Result<(), Fault> {
    let bindings = agent.bindings(slot);
    let result = bindings.import(result)?;
    if bindings.try_unify(argument.at(0), result.at(0))? {
        return Ok(());
    }
    Err(Fault::new(ErrorKind::IaFailed, format!("{result:#.80} does not match {argument:#.80}")))
}
