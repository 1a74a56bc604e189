//! Lists. Most of these take strings too.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use super::arguments::{count, integer, is_free, items, joined, not_a, pay_for, text, tuple};
use super::collections::Collection;
use super::{ANY, InternalAction, Outcome, query, regex};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{MAX_TERM_SIZE, Term, TermError};

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".member", 2..=2, member),
    query(".length", 2..=2, |context, args| match length(context, &args[0]) {
        Some(length) => context.answer(&args[1], count(length)),
        None => Ok(Answer::No),
    }),
    query(".empty", 1..=1, |context, args| {
        Ok((args[0].as_cons().is_none() && length(context, &args[0]) == Some(0)).into())
    }),
    query(".nth", 3..=3, nth),
    query(".range", 3..=4, range),
    query(".concat", 1..=ANY, concat),
    query(".delete", 3..=4, delete),
    query(".reverse", 2..=2, |context, args| {
        pay_for(context, args)?;
        let reversed = match &args[0] {
            Term::String(text) => Term::string(text.chars().rev().collect::<String>()),
            list if list.is_list() => list
                .items()
                .fold(list.list_end().clone(), |rest, item| Term::cons(item.clone(), rest)),
            other => return Err(not_a("a list or a string", other)),
        };
        context.answer(&args[1], reversed)
    }),
    query(".sort", 2..=2, |context, args| {
        let mut sorted = items(context, &args[0])?;
        context
            .spend_fuel((sorted.len() * (1 + sorted.len().max(1).ilog2() as usize / 4)) as u64)?;
        sorted.sort();
        context.answer(&args[1], Term::list(sorted))
    }),
    query(".min", 2..=3, |context, args| extreme(context, args, Ordering::is_lt)),
    query(".max", 2..=3, |context, args| extreme(context, args, Ordering::is_gt)),
    query(".prefix", 2..=2, |context, args| {
        slices(context, args, |all, lengths| {
            lengths.rev().filter(move |&it| it <= all).map(|end| 0..end)
        })
    }),
    query(".suffix", 2..=2, |context, args| {
        slices(context, args, |all, lengths| {
            lengths.rev().filter_map(move |it| Some(all.checked_sub(it)?..all))
        })
    }),
    query(".sublist", 2..=2, |context, args| {
        slices(context, args, |all, lengths| {
            let (least, most) = lengths.into_inner();
            let from = move |start: usize| {
                (start + least.max(1)..=all.min(start + most)).rev().map(move |end| start..end)
            };
            (0..all).flat_map(from).chain((least == 0).then_some(0..0))
        })
    }),
    query(".union", 3..=3, |context, args| as_sets(context, args, |a, b| a | b)),
    query(".intersection", 3..=3, |context, args| as_sets(context, args, |a, b| a & b)),
    query(".difference", 3..=3, |context, args| as_sets(context, args, |a, b| a - b)),
];

fn member(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    if let Some(Collection::Set(members)) = context.platform.stores.collections.get(&args[1])
        && args[0].is_ground()
    {
        return Ok(members.contains(&args[0]).into());
    }
    if !args[1].is_list() {
        return Ok(Answer::each(&args[0], items(context, &args[1])?));
    }
    let mut rest = args[1].clone();
    let members = std::iter::from_fn(move || {
        let (first, others) =
            rest.as_cons().map(|(first, others)| (first.clone(), others.clone()))?;
        rest = others;
        Some(first)
    });
    Ok(Answer::each(&args[0], members))
}

fn length(context: &Context<'_>, term: &Term) -> Option<usize> {
    match term {
        Term::String(text) => Some(text.chars().count()),
        Term::Collection(_) => context.platform.stores.collections.get(term).map(|it| it.len()),
        _ => term.is_list().then(|| term.items().count()),
    }
}

/// A list or a string, taken apart.
enum Sequence {
    Items(Vec<Term>),
    Characters(Vec<char>),
}

impl Sequence {
    fn of(term: &Term) -> Result<Self, Fault> {
        match term {
            Term::String(text) => Ok(Self::Characters(text.chars().collect())),
            _ if term.is_list() => Ok(Self::Items(term.items().cloned().collect())),
            _ => Err(not_a("a list or a string", term)),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Items(items) => items.len(),
            Self::Characters(characters) => characters.len(),
        }
    }

    fn element(&self, index: usize) -> Term {
        match self {
            Self::Items(items) => items[index].clone(),
            Self::Characters(characters) => Term::string(characters[index]),
        }
    }

    /// A term of the same kind, with the elements at these places.
    fn select(&self, places: impl DoubleEndedIterator<Item = usize>) -> Term {
        match self {
            Self::Items(items) => Term::list(places.map(|index| items[index].clone())),
            Self::Characters(all) => {
                Term::string(places.map(|index| all[index]).collect::<String>())
            }
        }
    }
}

fn nth(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (index, whole, element) = (&args[0], &args[1], &args[2]);
    if is_free(index) {
        pay_for(context, args)?;
        let sequence = Sequence::of(whole)?;
        let pairs =
            (0..sequence.len()).map(move |index| tuple([count(index), sequence.element(index)]));
        return Ok(Answer::each(&tuple([index.clone(), element.clone()]), pairs));
    }
    let place = usize::try_from(integer(index)?).unwrap_or(usize::MAX);
    let found = match whole {
        Term::String(text) => text.chars().nth(place).map(Term::string),
        _ if whole.is_list() => whole.items().nth(place).cloned(),
        _ => return Err(not_a("a list or a string", whole)),
    };
    let missing = || Fault::bad_argument(format!("there is no element {index}, counting from 0"));
    context.answer(element, found.ok_or_else(missing)?)
}

fn range(_: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (first, last, step) =
        (integer(&args[1])?, integer(&args[2])?, args.get(3).map_or(Ok(1), integer)?);
    if step == 0 {
        return Err(not_a("a whole step other than 0", &args[3]));
    }
    let within = if step > 0 { first..=last } else { last..=first };
    if !is_free(&args[0]) {
        return Ok(within.contains(&integer(&args[0])?).into());
    }
    let all = std::iter::successors(Some(first), move |value| value.checked_add(step));
    let values = all.take_while(move |value| within.contains(value));
    Ok(Answer::each(&args[0], values.map(|value| Term::number(value as f64))))
}

fn concat(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (parts, result) = (&args[..args.len() - 1], &args[args.len() - 1]);
    if !parts.first().is_some_and(Term::is_list) {
        let unquoted = |part: &Term| {
            let name = part
                .as_atom()
                .and_then(|name| name.as_str().strip_prefix('\'')?.strip_suffix('\''));
            name.map_or_else(|| part.clone(), Term::string)
        };
        let text = joined(context.platform, &parts.iter().map(unquoted).collect::<Vec<_>>())?;
        context.spend_fuel(text.len() as u64 / 32)?;
        return match result {
            Term::Atom(name) => Ok((name.as_str() == text).into()),
            _ => context.answer(result, Term::string(text)),
        };
    }
    if let Some(other) = parts.iter().find(|part| !part.is_list()) {
        return Err(not_a("a list", other));
    }
    if parts.iter().map(|part| u64::from(part.size())).sum::<u64>() > u64::from(MAX_TERM_SIZE) {
        return Err(TermError::TooLarge.into());
    }
    // The last list is shared, not copied.
    let join = |rest: Term, part: &Term| {
        Term::list_with_tail(part.items().cloned().collect::<Vec<_>>(), rest)
    };
    let (earlier, last) = (&parts[..parts.len() - 1], &parts[parts.len() - 1]);
    pay_for(context, earlier)?;
    context.answer(result, earlier.iter().rfold(last.clone(), join))
}

fn delete(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (whole, result) = (&args[args.len() - 2], &args[args.len() - 1]);
    pay_for(context, args)?;
    let places = match args {
        [start, end, _, _] => integer(start)?..integer(end)?,
        [index @ Term::Number(_), ..] => integer(index)?..integer(index)?.saturating_add(1),
        _ => {
            let rest = without(context, &args[0], whole)?;
            return context.answer(result, rest);
        }
    };
    let sequence = Sequence::of(whole)?;
    context.answer(
        result,
        sequence.select((0..sequence.len()).filter(|&at| !places.contains(&(at as i64)))),
    )
}

/// As in Jason, the first element that matches fixes the variables of `pattern` for the others.
fn without(context: &mut Context<'_>, pattern: &Term, whole: &Term) -> Result<Term, Fault> {
    if let Some(pattern) = pattern.as_str()
        && (whole.as_str().is_some() || whole.functor().is_some())
    {
        let whole = text(context.platform, whole)?;
        return regex::replace(context, &whole, pattern, "").map(Term::string);
    }
    let (start, mut kept) = (context.bindings.mark(), Vec::new());
    for item in items(context, whole)? {
        if !context.bindings.try_unify(pattern.at(0), item.at(0))? {
            kept.push(item);
        }
    }
    context.bindings.undo(start);
    Ok(Term::list(kept))
}

fn extreme(context: &mut Context<'_>, args: &[Term], wins: impl Fn(Ordering) -> bool) -> Outcome {
    let best = if args[0].is_list() {
        args[0]
            .items()
            .reduce(|best, next| if wins(next.cmp_with_nan_as_tie(best)) { next } else { best })
            .cloned()
    } else {
        let all = items(context, &args[0])?.into_iter();
        all.reduce(|best, next| if wins(next.cmp_with_nan_as_tie(&best)) { next } else { best })
    };
    best.map_or(Ok(Answer::No), |best| context.answer(&args[1], best))
}

/// One answer for each slice of the second argument that unifies with the first. `ranges` is given
/// the length of the whole, and the lengths that a slice could have.
fn slices<R>(
    context: &mut Context<'_>,
    args: &[Term],
    ranges: fn(usize, RangeInclusive<usize>) -> R,
) -> Outcome
where
    R: Iterator<Item = Range<usize>> + 'static,
{
    pay_for(context, args)?;
    let sequence = Sequence::of(&args[1])?;
    let lengths = if is_free(args[0].list_end()) {
        0..=sequence.len()
    } else {
        Sequence::of(&args[0]).map(|pattern| pattern.len()..=pattern.len())?
    };
    Ok(Answer::each(
        &args[0],
        ranges(sequence.len(), lengths).map(move |range| sequence.select(range)),
    ))
}

type Set = BTreeSet<Term>;

fn as_sets(context: &mut Context<'_>, args: &[Term], combine: fn(&Set, &Set) -> Set) -> Outcome {
    let mut set = |list| items(context, list).map(Set::from_iter);
    let combined = combine(&set(&args[0])?, &set(&args[1])?);
    context.spend_fuel(combined.len() as u64)?;
    context.answer(&args[2], Term::list(combined))
}
