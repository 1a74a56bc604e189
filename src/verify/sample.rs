//! Checking properties on the runs of many seeds.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::finding::{Finding, SampleCounts, Verdict};
use super::problem::Problem;
use crate::arena::game_seed;
use crate::debug::{Arisen, Breach, CutOff, Moment, Origin, Property, check_run};
use crate::files::{Diagnostics, grouped};
use crate::lab::{Estimate, Progress, blocks, in_order};

/// A bot that loops burns all its fuel at every choice, which would make a game take seconds.
const MAX_EXHAUSTIONS: usize = 3;

const UNSEEN_MINDS: &str =
    "a seat that another program plays has no beliefs, goals or messages to check";
const MAY_DIFFER: &str =
    "another program takes part, so the run repeats only if that answers as it did";

#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    pub runs: u64,
    /// A run is cut off after so many steps.
    pub depth: u64,
    pub jobs: Option<NonZeroUsize>,
}

/// How one property has fared.
#[derive(Clone, Default)]
struct Tally {
    failures: u64,
    arisen: Arisen,
    with_premise: u64,
    cut_off: u64,
    out_of_fuel: u64,
    undecided: u64,
    /// With its seed. Of equals, the first.
    shortest: Option<(u64, Breach)>,
}

impl Tally {
    fn add(&mut self, later: Self) {
        self.failures += later.failures;
        self.arisen.add(later.arisen);
        self.with_premise += later.with_premise;
        self.cut_off += later.cut_off;
        self.out_of_fuel += later.out_of_fuel;
        self.undecided += later.undecided;
        let both = self.shortest.take().into_iter().chain(later.shortest);
        self.shortest = both.min_by_key(|(_, breach)| breach.moment);
    }
}

pub(crate) fn sample(
    problem: &Problem,
    properties: &[Property],
    Sampling { runs, depth, jobs }: Sampling,
    progress: &Progress,
) -> Result<Vec<Finding>, Diagnostics> {
    let check_block = |loaded: &mut Option<Box<dyn Origin>>, block: Range<u64>| {
        let origin = match loaded {
            Some(origin) => origin,
            None => loaded.insert(problem.origin(&problem.subject)?),
        };
        let mut tallies = vec![Tally::default(); properties.len()];
        for seed in block.map(|index| game_seed(problem.seed, index)) {
            let run = problem.run(&**origin, seed, Moment(depth));
            let (monitors, cut) = check_run(run, properties, MAX_EXHAUSTIONS)?;
            for ((tally, monitor), property) in tallies.iter_mut().zip(monitors).zip(properties) {
                let cut = cut.filter(|_| monitor.breach.is_none());
                tally.add(Tally {
                    failures: monitor.breach.is_some().into(),
                    arisen: monitor.arisen,
                    with_premise: property.vacuity(monitor.arisen).is_none().into(),
                    cut_off: cut.is_some().into(),
                    out_of_fuel: (cut == Some(CutOff::Fuel)).into(),
                    undecided: monitor.is_waiting(property).into(),
                    shortest: monitor.breach.map(|breach| (seed, breach)),
                });
            }
            progress.played()?;
        }
        Ok(tallies)
    };
    let mut totals = vec![Tally::default(); properties.len()];
    in_order(jobs, blocks(runs), check_block, |tallies| {
        totals.iter_mut().zip(tallies).for_each(|(total, tally)| total.add(tally));
        Ok(())
    })?;
    let finding = |(property, tally): (&Property, Tally)| {
        let Tally { failures, arisen, with_premise, cut_off, out_of_fuel, undecided, shortest } =
            tally;
        let verdict = match shortest {
            Some((seed, breach)) => {
                let example = problem.breach(&problem.subject, seed, property, breach)?;
                Verdict::Fails { counter_example: Box::new(example) }
            }
            None => Verdict::NotSeen { runs },
        };
        let mut finding = Finding::new(property, verdict, arisen);
        let rate = Estimate::share(failures, runs);
        finding.sample = Some(SampleCounts {
            runs,
            failures,
            rate,
            with_premise,
            cut_off,
            out_of_fuel,
            undecided,
        });
        if problem.has_outside_seats && property.asks_about_minds() {
            finding.notes.push(UNSEEN_MINDS.to_owned());
        }
        if failures > 0 && problem.has_other_programs() {
            finding.notes.push(MAY_DIFFER.to_owned());
        }
        if cut_off > out_of_fuel {
            let count = grouped(cut_off - out_of_fuel);
            finding.notes.push(format!("--depth {depth} cut off {count} of the runs"));
        }
        if out_of_fuel > 0 {
            finding.notes.push(format!(
                "bots ran out of fuel {MAX_EXHAUSTIONS} times in {} of the runs, which were cut off there",
                grouped(out_of_fuel)
            ));
        }
        if let Some(note) = finding.notes.last_mut().filter(|_| undecided > 0) {
            *note += &format!(
                "; {} still waited for something, which is no failure",
                grouped(undecided)
            );
        }
        Ok(finding)
    };
    properties.iter().zip(totals).map(finding).collect()
}
