//! Strings. A term that is not one stands for its printed text.

use super::arguments::{count, integer, is_free, new_names, pay_for, text, tuple};
use super::regex::replace;
use super::{InternalAction, Outcome, query};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::load::{parse_code, parse_term};
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::Term;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".substring", 2..=4, substring),
    query(".replace", 4..=4, |context, args| {
        let [whole, pattern, replacement] =
            [0, 1, 2].map(|index| text(context.platform, &args[index]));
        let replaced = replace(context, &whole?, &pattern?, &replacement?)?;
        context.answer(&args[3], Term::string(replaced))
    }),
    query(".lower_case", 2..=2, |context, args| convert(context, args, str::to_lowercase)),
    query(".upper_case", 2..=2, |context, args| convert(context, args, str::to_uppercase)),
    query(".term2string", 2..=2, term2string),
];

fn convert(context: &mut Context<'_>, args: &[Term], change: fn(&str) -> String) -> Outcome {
    pay_for(context, args)?;
    let changed = change(&text(context.platform, &args[0])?);
    context.answer(&args[1], Term::string(changed))
}

fn substring(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    pay_for(context, args)?;
    // The text to cut may come before the variable for the part, or after it.
    let is_turned = args.len() > 2 && is_free(&args[1]) && !is_free(&args[0]);
    let (part, whole) = if is_turned { (&args[1], &args[0]) } else { (&args[0], &args[1]) };
    let whole = text(context.platform, whole)?.into_owned();
    if is_free(part) && args.len() > 2 {
        let length = whole.chars().count() as i64;
        let (start, end) = (integer(&args[2])?, args.get(3).map_or(Ok(length), integer)?);
        if start < 0 || start > end || end > length {
            return Err(Fault::bad_argument(format!(
                "{start} to {end} is not within 0 to {length}"
            )));
        }
        let cut: String = whole.chars().take(end as usize).skip(start as usize).collect();
        return context.answer(part, Term::string(cut));
    }
    let part = text(context.platform, &args[0])?.into_owned();
    if args.len() == 2 {
        return Ok((!is_free(&args[0]) && whole.contains(&part)).into());
    }
    let (wanted, length) = (args.len() - 2, part.chars().count());
    let (mut offset, mut index) = (0, 0);
    let places = std::iter::from_fn(move || {
        let found = offset + whole[offset..].find(&part)?;
        let start = index + whole[offset..found].chars().count();
        (offset, index) = (found + whole[found..].chars().next()?.len_utf8(), start + 1);
        Some(tuple([start, (start + length).saturating_sub(1)].map(count).into_iter().take(wanted)))
    });
    Ok(Answer::each(&tuple(args[2..].iter().cloned()), places))
}

fn term2string(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    match args {
        [Term::Var(_), Term::Var(_)] => Ok(Answer::Yes),
        [term @ Term::Var(_), source] => {
            let source = text(context.platform, source)?;
            let source = new_names(&source)?;
            context.spend_fuel(source.len() as u64)?;
            let read = parse_term(source).or_else(|_| parse_code(source));
            // Like Jason, this takes whatever is not a term for the name of an atom.
            let read = read
                .ok()
                .filter(|_| !source.trim().is_empty())
                .unwrap_or_else(|| Term::atom(source));
            let read = context.bindings.import(read.evaluated()?)?;
            let mut variables = Vec::new();
            read.for_each_variable(&mut |var| variables.push(var));
            for var in variables {
                if let Some(own) =
                    context.mind.step_variable(context.slot, context.site, var.name())
                {
                    context.bindings.unify(Term::Var(var).at(0), own.at(0))?;
                }
            }
            context.answer(term, read)
        }
        _ => {
            pay_for(context, args)?;
            let printed = match &args[0] {
                Term::String(_) => args[0].to_string(),
                other => text(context.platform, other)?.into_owned(),
            };
            context.answer(&args[1], Term::string(printed))
        }
    }
}
