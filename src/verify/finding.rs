//! The verdict on one property, as text and as JSON.

use std::fmt;

use serde::Serialize;

use crate::debug::{Arisen, Moment, Property, Tick, Vacuity};
use crate::files::{grouped, printable};
use crate::lab::Estimate;

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    property: String,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub(super) assumes: Option<Assumption>,
    pub(super) vacuous: Option<Vacuity>,
    pub(super) sample: Option<SampleCounts>,
    pub(super) search: Option<SearchCounts>,
    /// Why the verdict is no stronger.
    pub(super) notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub(crate) enum Verdict {
    Proved,
    HoldsToDepth { depth: u64 },
    NotSeen { runs: u64 },
    Fails { counter_example: Box<CounterExample> },
}

/// What a search of a program with timers takes for granted. A run's clock creeps instead.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Assumption {
    ReasoningTakesNoTime,
    TimePassesInJumps,
}

#[derive(Debug, Serialize)]
pub(super) struct SampleCounts {
    pub runs: u64,
    pub failures: u64,
    pub rate: Estimate,
    /// The runs in which the premise arose, or each part of a `never A & B` did.
    pub with_premise: u64,
    pub cut_off: u64,
    /// Those of them that were cut off because bots ran out of fuel.
    pub out_of_fuel: u64,
    /// Those of them that were still waiting for something that must come.
    pub undecided: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct SearchCounts {
    pub states: u64,
    pub transitions: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct CounterExample {
    pub(super) text: String,
    pub(super) seed: u64,
    /// As `--schedule` takes it. A game has none.
    pub(super) schedule: Option<String>,
    pub(super) tick: Option<Tick>,
    pub(super) moment: Moment,
    /// The steps after `moment` and up to this one repeat for ever.
    pub(super) repeats_until: Option<Moment>,
    pub(super) last_steps: Vec<(Moment, String)>,
    /// These open that moment: in the interface, and without it.
    pub(super) watch: String,
    pub(super) debug: String,
}

impl Finding {
    pub(super) fn new(property: &Property, verdict: Verdict, arisen: Arisen) -> Self {
        Self {
            property: property.text().to_owned(),
            vacuous: property.vacuity(arisen).filter(|_| !matches!(verdict, Verdict::Fails { .. })),
            verdict,
            assumes: None,
            sample: None,
            search: None,
            notes: Vec::new(),
        }
    }
}

fn runs(count: u64) -> String {
    format!("{} {}", grouped(count), if count == 1 { "run" } else { "runs" })
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  ", printable(&self.property))?;
        match &self.verdict {
            Verdict::Proved => f.write_str("proved")?,
            Verdict::HoldsToDepth { depth } => write!(f, "holds to depth {}", grouped(*depth))?,
            Verdict::NotSeen { runs: count } => write!(f, "not seen in {}", runs(*count))?,
            Verdict::Fails { .. } => f.write_str("fails")?,
        }
        f.write_str(match self.assumes {
            Some(Assumption::ReasoningTakesNoTime) => " if reasoning takes no time",
            Some(Assumption::TimePassesInJumps) => " if the clock only jumps from timer to timer",
            None => "",
        })?;
        if let Some(SampleCounts { runs: count, failures, rate, .. }) = self.sample {
            let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
            if failures > 0 {
                write!(f, " in {} of {}", grouped(failures), runs(count))?;
            }
            write!(f, ": {value:.2}%, 95% interval [{low:.2}, {high:.2}]")?;
        }
        if let Some(SearchCounts { states, transitions }) = self.search {
            write!(f, " ({} states, {} transitions)", grouped(states), grouped(transitions))?;
        }
        if let Some(vacuity) = &self.vacuous {
            write!(f, "\n  vacuous: {vacuity}")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n  note: {}", printable(note)))?;
        match &self.verdict {
            Verdict::Fails { counter_example } => write!(f, "{counter_example}"),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for CounterExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moment, text) = (self.moment.0, printable(&self.text));
        match (self.repeats_until, self.tick) {
            (Some(last), _) => {
                write!(f, "\n  Moments {} to {} can repeat for ever: {text}", moment + 1, last.0)?
            }
            (None, Some(tick)) => write!(f, "\n  Seed {}, tick {tick}: {text}", self.seed)?,
            (None, None) => write!(f, "\n  At moment {moment}: {text}")?,
        }
        for (moment, step) in &self.last_steps {
            write!(f, "\n  {:>6} {}", moment.0, printable(step))?;
        }
        let (watch, debug) = (printable(&self.watch), printable(&self.debug));
        write!(f, "\n  Open that moment with either of:\n    {watch}\n    {debug}")
    }
}
