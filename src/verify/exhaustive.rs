//! From a search to a verdict. When in doubt it gives the weaker one, and says why.

use super::finding::{CounterExample, Finding, Verdict};
use super::graph::Cycle;
use super::problem::Problem;
use super::search::{Bounds, Limit, MAX_WAYS, Outcome, Search};
use super::transition::Path;
use crate::agentspeak::system::{Choice, Movers, Schedule, Script, Unlisted};
use crate::agentspeak::term::Location;
use crate::debug::{Arisen, Moment, Property, SystemTarget, check_run};
use crate::files::{Diagnostic, Diagnostics, grouped};

/// How far the run of round robin is followed, where its creeping clock may set it apart.
const ROUND_ROBIN_STEPS: Moment = Moment(10_000);

/// `progress` is told now and then how many states have been found.
pub(crate) fn prove(
    problem: &Problem,
    start: &SystemTarget,
    property: &Property,
    mut bounds: Bounds,
    progress: &dyn Fn(u64),
) -> Result<Finding, Diagnostics> {
    let (mut keeps_ids, mut notes) = (false, Vec::new());
    loop {
        let mut search = Search::new(property, bounds, keeps_ids);
        let outcome = search.run(start, progress)?;
        let mut path = Path::new(start, bounds.has_early_timers);
        let mut arisen = search.arisen;
        let example = match &outcome {
            Outcome::NeedsIds => {
                keeps_ids = true;
                notes.push(
                    "a program sees the id of a message or an intention, so states that differ only \
                     in ids were kept apart"
                        .to_owned(),
                );
                continue;
            }
            Outcome::Breach(ways) => {
                let script = Script::new(&path.follow(ways), &[]);
                let example =
                    replay(problem, property, Schedule::Script(script), path.moment, &mut arisen)?;
                Some(example.ok_or_else(|| not_repeated(property))?)
            }
            _ if let Some((cycle, values)) = search.starvation() => {
                let goal = property.awaited(values).unwrap_or_default();
                let prefix = search.graph.ways_to(cycle.state);
                Some(endless(problem, path, &prefix, &cycle, &goal, &mut notes)?)
            }
            _ if !bounds.has_early_timers && search.can_hold_the_clock() => {
                bounds.has_early_timers = true;
                notes.push(
                    "the agents can stay busy for ever, so timers were let fire at any step"
                        .to_owned(),
                );
                continue;
            }
            _ if search.has_timers => {
                replay(problem, property, Schedule::RoundRobin, ROUND_ROBIN_STEPS, &mut arisen)?
            }
            _ => None,
        };
        let verdict = match example {
            Some(example) => Verdict::Fails { counter_example: Box::new(example) },
            None => without_failure(&search, &outcome, bounds, &mut notes),
        };
        let mut finding = Finding::new(property, verdict, arisen);
        (finding.search, finding.notes) = (Some(search.counts), notes);
        return Ok(finding);
    }
}

/// The failure of a property in the run with this schedule, if there is one by `last`.
fn replay(
    problem: &Problem,
    property: &Property,
    schedule: Schedule,
    last: Moment,
    arisen: &mut Arisen,
) -> Result<Option<CounterExample>, Diagnostics> {
    let subject = problem.subject.with_schedule(schedule);
    let origin = problem.origin(&subject)?;
    let run = problem.run(&*origin, problem.seed, last);
    let monitor = check_run(run, std::slice::from_ref(property))?.0.pop().unwrap_or_default();
    arisen.add(monitor.arisen);
    monitor
        .breach
        .map(|breach| problem.breach(&subject, problem.seed, property, breach))
        .transpose()
}

fn not_repeated(property: &Property) -> Diagnostic {
    Diagnostic::error(format!(
        "`{property}` failed in the search, but not when that run was repeated"
    ))
    .note("this is a bug in Motive")
}

fn endless(
    problem: &Problem,
    mut path: Path,
    prefix: &[u32],
    cycle: &Cycle,
    goal: &str,
    notes: &mut Vec<String>,
) -> Result<CounterExample, Diagnostics> {
    let (once, first) = (path.follow(prefix), path.moment);
    let repeated = path.follow(&cycle.ways);
    if repeated.iter().any(|choice| matches!(choice, Choice::Draw(_))) {
        notes.push("the cycle has a draw in it, which must go the same way every time".to_owned());
    }
    let subject = problem.subject.with_schedule(Schedule::Script(Script::new(&once, &repeated)));
    let text = format!("every agent that can move does, and {goal} never comes");
    problem.endless(&subject, (first, path.moment), text)
}

fn without_failure(
    search: &Search<'_>,
    outcome: &Outcome,
    bounds: Bounds,
    notes: &mut Vec<String>,
) -> Verdict {
    let mut depths = Vec::new();
    if let Some((what, at, depth)) = search.unlisted {
        depths.push(depth);
        notes.push(unlisted_note(what, at));
    }
    if let Outcome::Stopped(limit, depth) = *outcome {
        depths.push(depth);
        notes.push(match limit {
            Limit::Depth => format!("the search stopped at --depth {depth}"),
            Limit::Memory => format!(
                "the search stopped at its limit of {} MiB, at depth {}; --memory raises it",
                bounds.memory,
                grouped(depth)
            ),
            Limit::Ways => format!("one step can go more than {} ways", grouped(MAX_WAYS.into())),
            Limit::Agents => format!("a search takes at most {} agents", Movers::MAX_AGENTS),
        });
    }
    if search.has_timers && !bounds.has_early_timers {
        notes.push(
            "time was taken to pass only while every agent waits; --early-timers drops that"
                .to_owned(),
        );
    }
    depths.into_iter().min().map_or(Verdict::Proved, |depth| Verdict::HoldsToDepth { depth })
}

fn unlisted_note(what: Unlisted, at: Location) -> String {
    let place = if at == Location::NOWHERE { "a rule".to_owned() } else { at.to_string() };
    match what {
        Unlisted::Fraction => format!(
            "{place} draws a fraction, which cannot be enumerated, so only one value was tried; \
             use .random_int, .chance or .random(List, X)"
        ),
        Unlisted::WideDraw => {
            format!("{place} has too many outcomes or draws to enumerate, so only one was tried")
        }
        Unlisted::Clock => format!("{place} reads the clock, whose values cannot be enumerated"),
    }
}
