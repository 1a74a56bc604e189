//! Counting, chance and the clock. Each agent has a random stream of its own, and time is virtual.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::arguments::{integer, is_free, items, not_a, number, tuple};
use super::{InternalAction, Outcome, query};
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::Term;

const SECONDS_A_DAY: u64 = 86_400;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".range", 3..=4, range),
    query(".random", 1..=3, random),
    query("math.random", 1..=2, |context, args| {
        let scale = if let [scale, _] = args { number(scale)? } else { 1.0 };
        let drawn = context.random().random::<f64>() * scale;
        context.answer(&args[args.len() - 1], Term::Number(drawn))
    }),
    query(".shuffle", 2..=2, |context, args| {
        let mut shuffled = items(context, &args[0])?;
        shuffled.shuffle(context.random());
        context.answer(&args[1], Term::list(shuffled))
    }),
    query(".set_random_seed", 1..=1, |context, args| {
        *context.random() = Xoshiro256PlusPlus::seed_from_u64(number(&args[0])?.to_bits());
        Ok(Answer::Yes)
    }),
    query(".time", 3..=4, |context, args| {
        let now = since_1970(context);
        let seconds = now.as_secs() % SECONDS_A_DAY;
        answer_all(
            context,
            args,
            &[seconds / 3600, seconds / 60 % 60, seconds % 60, now.subsec_millis().into()],
        )
    }),
    query(".date", 3..=3, |context, args| {
        answer_all(context, args, &civil_date(since_1970(context).as_secs() / SECONDS_A_DAY))
    }),
    query(".nano_time", 1..=1, |context, args| {
        context.answer(&args[0], Term::Number(context.world.now().as_nanos() as f64))
    }),
    query("system.time", 1..=1, |context, args| {
        context.answer(&args[0], Term::Number(since_1970(context).as_millis() as f64))
    }),
];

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
    Ok(Answer::each(&args[0], values.map(|value| Term::Number(value as f64))))
}

fn random(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (options, rest) = match args {
        [options, rest @ ..] if !rest.is_empty() && !is_free(options) => {
            (Some(items(context, options)?), rest)
        }
        [_, _, _] => return Err(not_a("a list", &args[0])),
        _ => (None, args),
    };
    if options.as_ref().is_some_and(Vec::is_empty) {
        return Ok(Answer::No);
    }
    let draw = move |stream: &mut Xoshiro256PlusPlus| match &options {
        Some(options) => options[stream.random_range(0..options.len())].clone(),
        None => Term::Number(stream.random()),
    };
    let Some(times) = rest.get(1) else {
        let drawn = draw(context.random());
        return context.answer(&rest[0], drawn);
    };
    let times =
        usize::try_from(integer(times)?).ok().filter(|&times| times > 0).unwrap_or(usize::MAX);
    let mut stream = Xoshiro256PlusPlus::from_rng(context.random());
    Ok(Answer::each(&rest[0], std::iter::repeat_with(move || draw(&mut stream)).take(times)))
}

fn since_1970(context: &Context<'_>) -> Duration {
    context.world.stores.epoch.saturating_add(context.world.now())
}

fn answer_all(context: &mut Context<'_>, args: &[Term], values: &[u64]) -> Outcome {
    let values = values.iter().take(args.len()).map(|&value| Term::Number(value as f64));
    context.answer(&tuple(args.iter().cloned()), tuple(values))
}

/// The year, month and day that is so many days after 1 January 1970.
fn civil_date(days: u64) -> [u64; 3] {
    const DAYS_IN_400_YEARS: u64 = 146_097;
    let (mut year, mut days) = (1970 + days / DAYS_IN_400_YEARS * 400, days % DAYS_IN_400_YEARS);
    loop {
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let lengths = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        for (month, length) in (1..).zip(lengths) {
            if days < length {
                return [year, month, days + 1];
            }
            days -= length;
        }
        year += 1;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_follow_the_leap_years() {
        assert_eq!(
            [0, 11_016, 47_541].map(super::civil_date),
            [[1970, 1, 1], [2000, 2, 29], [2100, 3, 1]]
        );
    }
}
