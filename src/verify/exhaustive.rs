//! From a search to a verdict. When in doubt it gives the weaker one, and says why.

use super::finding::{Assumption, CounterExample, Finding, Verdict};
use super::graph::Cycle;
use super::problem::Problem;
use super::search::{Bounds, Limit, MAX_WAYS, Outcome, Search};
use super::transition::Path;
use crate::agentspeak::system::{Choice, Movers, Schedule, Script, Unlisted};
use crate::agentspeak::term::Location;
use crate::agentspeak::trace::Named;
use crate::debug::{Moment, Property, SystemTarget, Target, check_run};
use crate::files::{Diagnostic, Diagnostics, grouped};

/// `progress` is told now and then how many states have been found.
pub(crate) fn prove(
    problem: &Problem,
    start: &SystemTarget,
    property: &Property,
    mut bounds: Bounds,
    progress: &dyn Fn(u64),
) -> Result<Finding, Diagnostics> {
    let mut agents = start.minds().into_iter().flat_map(|system| system.agents());
    let mut keeps_ids = property.may_see_message_ids()
        && agents.any(|(_, agent)| agent.mind().plans().handles_messages());
    let mut notes = Vec::from_iter(keeps_ids.then(|| kept_apart("the property may see")));
    loop {
        let mut search = Search::new(property, bounds, keeps_ids);
        let outcome = search.run(start, progress)?;
        let mut path = Path::new(start, bounds.has_early_timers);
        let example = match &outcome {
            Outcome::NeedsIds => {
                keeps_ids = true;
                notes.push(kept_apart("a program sees"));
                continue;
            }
            Outcome::Breach(ways) => {
                let script = Script::new(&path.follow(ways), &[]);
                Some(replay(problem, property, script, path.moment)?)
            }
            _ if let Some((cycle, values)) = search.starvation() => {
                let prefix = search.graph.ways_to(cycle.state);
                Some(endless(problem, path, &prefix, &cycle, (property, values), &mut notes)?)
            }
            _ if !bounds.has_early_timers && search.can_hold_the_clock() => {
                bounds.has_early_timers = true;
                notes.push(
                    "the agents can stay busy for ever, so timers were let fire at any step"
                        .to_owned(),
                );
                continue;
            }
            _ => None,
        };
        let assumption = match bounds.has_early_timers {
            true => Assumption::TimePassesInJumps,
            false => Assumption::ReasoningTakesNoTime,
        };
        let assumes = (search.has_timers && example.is_none()).then_some(assumption);
        let verdict = match example {
            Some(example) => Verdict::Fails { counter_example: Box::new(example) },
            None => without_failure(&search, &outcome, bounds, &mut notes),
        };
        let mut finding = Finding::new(property, verdict, search.arisen);
        (finding.search, finding.assumes, finding.notes) = (Some(search.counts), assumes, notes);
        return Ok(finding);
    }
}

fn kept_apart(who_sees: &str) -> String {
    format!(
        "{who_sees} the id of a message or an intention, so states that differ only in ids were kept apart"
    )
}

/// The failure of a property that the search came to by these choices.
fn replay(
    problem: &Problem,
    property: &Property,
    script: Script,
    last: Moment,
) -> Result<CounterExample, Diagnostics> {
    let subject = problem.subject.with_schedule(Schedule::Script(script));
    let origin = problem.origin(&subject)?;
    let run = problem.run(&*origin, problem.seed, last);
    let (mut monitors, _) = check_run(run, std::slice::from_ref(property), usize::MAX)?;
    let breach = monitors.pop().and_then(|it| it.breach).ok_or_else(|| not_repeated(property))?;
    problem.breach(&subject, problem.seed, property, breach)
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
    (property, values): (&Property, &Named),
    notes: &mut Vec<String>,
) -> Result<CounterExample, Diagnostics> {
    let (once, first) = (path.follow(prefix), path.moment);
    let (goal, suspect) = property.awaited(values, &path.target).unwrap_or_default();
    let commands = suspect.commands(&path.target);
    let repeated = path.follow(&cycle.ways);
    if repeated.iter().any(|choice| matches!(choice, Choice::Draw(_))) {
        notes.push("the cycle has a draw in it, which must go the same way every time".to_owned());
    }
    let subject = problem.subject.with_schedule(Schedule::Script(Script::new(&once, &repeated)));
    let text = format!("every agent that can move does, and {goal} never comes");
    problem.endless(&subject, (first, path.moment), text, commands)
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
            "in a run the clock also moves while agents are busy; --early-timers lets a timer fire then"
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
