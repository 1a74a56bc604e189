//! The flags that put other programs in seats.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::output;
use crate::arena::{OutsideSeats, SeatCommand};
use crate::files::Diagnostic;
use crate::process::Stderr;

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Other programs")]
pub(super) struct SeatFlags {
    /// Make NAME an agent that COMMAND plays over JSON Lines, for a line-up to name. May be repeated
    #[arg(long = "seat", value_name = "NAME=COMMAND")]
    seats: Vec<SeatCommand>,
    /// How long a program has for each choice [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "seats", value_parser = seconds)]
    seat_timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|it| (0.001..=MAX_TIMEOUT_SECONDS).contains(it));
    let mistake = || format!("give a number of seconds from 0.001 to {MAX_TIMEOUT_SECONDS}");
    seconds.map(Duration::from_secs_f64).ok_or_else(mistake)
}

impl SeatFlags {
    pub fn seats(&self, stderr: Stderr) -> Result<OutsideSeats, Diagnostic> {
        let timeout = self.seat_timeout.unwrap_or(OutsideSeats::DEFAULT_TIMEOUT);
        OutsideSeats::new(&self.seats, timeout, stderr)
    }

    /// Unless more threads are asked for, one process plays every game, in order.
    pub fn jobs(&self, asked: Option<NonZeroUsize>) -> Option<NonZeroUsize> {
        asked.or((!self.seats.is_empty()).then_some(NonZeroUsize::MIN))
    }
}

pub(super) fn warn_of_lost_choices(seats: &OutsideSeats) {
    for (name, counts) in seats.counts().into_iter().filter(|(_, counts)| counts.lost() > 0) {
        output::show(&[Diagnostic::warning(format!("{name} {counts}"))]);
    }
}
