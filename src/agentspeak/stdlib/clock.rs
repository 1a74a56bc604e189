//! The date and time, by the virtual clock.

use std::time::Duration;

use super::arguments::tuple;
use super::{InternalAction, Outcome, query};
use crate::agentspeak::solve::Context;
use crate::agentspeak::system::Unlisted;
use crate::agentspeak::term::Term;

const NEW_YEAR_2000: Duration = Duration::from_secs(946_684_800);
const SECONDS_A_DAY: u64 = 86_400;

pub(super) const ACTIONS: &[InternalAction] = &[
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
        let days = since_1970(context).as_secs() / SECONDS_A_DAY;
        answer_all(context, args, &civil_date(days))
    }),
    query(".nano_time", 1..=1, |context, args| {
        let now = read_clock(context);
        context.answer(&args[0], Term::number(now.as_nanos() as f64))
    }),
    query("system.time", 1..=1, |context, args| {
        let now = since_1970(context);
        context.answer(&args[0], Term::number(now.as_millis() as f64))
    }),
];

fn read_clock(context: &mut Context<'_>) -> Duration {
    context.platform.note_unlisted(Unlisted::Clock, context.site.at);
    context.platform.now()
}

fn since_1970(context: &mut Context<'_>) -> Duration {
    context.platform.stores.epoch.unwrap_or(NEW_YEAR_2000).saturating_add(read_clock(context))
}

fn answer_all(context: &mut Context<'_>, args: &[Term], values: &[u64]) -> Outcome {
    let values = values.iter().take(args.len()).map(|&value| Term::number(value as f64));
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
