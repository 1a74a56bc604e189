//! Waiting, raising events, and the control of goals and intentions.

use std::time::Duration;

use super::arguments::{as_event, event, not_a, one_or_many, string};
use super::{ANY, InternalAction, command, plans, query};
use crate::agentspeak::agent::{GoalScope, Reasoner, Slot, Until, milliseconds};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::code::Instruction;
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::solve::Answer;
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::Trigger;

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".wait", 1..=3, wait),
    command(".at", 2..=2, |agent, _, args| {
        let delay = delay(string(&args[0])?)
            .ok_or_else(|| not_a("a time such as \"now +3 s\"", &args[0]))?;
        agent.schedule(milliseconds(&Term::number(delay))?, event(&args[1])?)
    }),
    command(".signal", 1..=2, |agent, _, args| {
        let Trigger { kind, literal } = event(&args[0])?;
        let is_marked = args.get(1) == Some(&Term::atom("type_signal"));
        let literal = literal.annotated(is_marked.then_some(Term::Atom(Symbol::SIGNAL)));
        agent.raise(kind, Sourced::implying(Symbol::SELF, literal))
    }),
    command(".fail", 0..=ANY, |_, _, args| {
        let annotations = Term::list(args.iter().cloned()).detached().items().cloned().collect();
        let fault = match args {
            [] => Fault::new(ErrorKind::IaFailed, ".fail was called"),
            _ => Fault::bad_argument("fail"),
        };
        Err(fault.with_annotations(annotations))
    }),
    command(".drop_intention", 0..=1, |agent, slot, args| {
        match args {
            [goal] => agent.drop_goals(&goal.detached(), GoalScope::Intended),
            _ => agent.drop_intention(slot),
        }
        Ok(())
    }),
    command(".drop_desire", 1..=1, |agent, slot, args| drop(agent, slot, args, GoalScope::Both)),
    command(".drop_event", 1..=1, |agent, slot, args| drop(agent, slot, args, GoalScope::Pending)),
    command(".drop_all_desires", 0..=0, |agent, slot, args| {
        drop(agent, slot, args, GoalScope::Both)
    }),
    command(".drop_all_events", 0..=0, |agent, slot, args| {
        drop(agent, slot, args, GoalScope::Pending)
    }),
    command(".drop_all_intentions", 0..=0, |agent, slot, args| {
        drop(agent, slot, args, GoalScope::Intended)
    }),
    command(".drop_future_intention", 1..=1, drop_future),
    command(".succeed_goal", 1..=1, |agent, _, args| {
        agent.succeed_goals(&args[0].detached());
        Ok(())
    }),
    command(".done", 0..=0, |agent, slot, _| {
        agent.end_running_goal(slot);
        Ok(())
    }),
    command(".goal_condition", 1..=1, |agent, slot, args| {
        agent.set_goal_condition(slot, args[0].detached())
    }),
    command(".sub_plans", 1..=1, |agent, slot, args| {
        let plans: Vec<_> = one_or_many(&args[0]).map(plans::plan).collect::<Result<_, _>>()?;
        agent.add_sub_plans(slot, &plans)
    }),
    command(".fail_goal", 1..=ANY, |agent, _, args| {
        let annotations = args[1..].iter().map(Term::detached).collect();
        let fault = Fault::new(ErrorKind::GoalFailed, ".fail_goal was called");
        agent.fail_goals(&args[0].detached(), &fault.with_annotations(annotations));
        Ok(())
    }),
    command(".suspend", 0..=1, |agent, slot, args| match args {
        [goal] => agent.suspend_goals(&goal.detached()),
        _ => agent.suspend(slot),
    }),
    command(".resume", 1..=1, |agent, _, args| {
        agent.resume_goals(&args[0].detached());
        Ok(())
    }),
    // Percepts arrive as soon as they change, so there is never anything to fetch.
    query(".perceive", 0..=0, |_, _| Ok(Answer::Yes)),
];

fn wait(agent: &mut Reasoner<'_>, slot: Slot, args: &[Term]) -> Result<(), Fault> {
    let timeout = args.get(1).map(milliseconds).transpose()?;
    let elapsed = args.get(2).cloned();
    let until = match &args[0] {
        time @ Term::Number(_) => {
            return agent.wait(slot, Until::TimeIsUp, Some(milliseconds(time)?), elapsed);
        }
        free @ Term::Var(_) => return Err(not_a("a time, an event or a formula", free)),
        text @ Term::String(_) => {
            let Trigger { kind, literal } = event(text)?;
            Until::Event(kind, agent.import_by_name(slot, literal)?)
        }
        other => match as_event(other) {
            Some(Trigger { kind, literal }) => Until::Event(kind, literal),
            None => return agent.wait_for(slot, other, timeout, elapsed),
        },
    };
    agent.wait(slot, until, timeout, elapsed)
}

/// The milliseconds in `now +3 minutes`.
pub(in crate::agentspeak) fn delay(when: &str) -> Option<f64> {
    let offset = when.trim().strip_prefix("now")?.trim_start();
    if offset.is_empty() {
        return Some(0.0);
    }
    let offset = offset.strip_prefix('+')?;
    let (amount, unit) = offset.split_at(offset.find(char::is_alphabetic).unwrap_or(offset.len()));
    let unit = match unit {
        "" | "ms" | "millisecond" | "milliseconds" => Duration::from_millis(1),
        "s" | "second" | "seconds" => Duration::from_secs(1),
        "m" | "minute" | "minutes" => Duration::from_mins(1),
        "h" | "hour" | "hours" => Duration::from_hours(1),
        "d" | "day" | "days" => Duration::from_hours(24),
        _ => return None,
    };
    Some(amount.trim().parse::<f64>().ok()? * unit.as_millis() as f64)
}

/// Drops the goal that is given, or with none given all of them.
fn drop(
    agent: &mut Reasoner<'_>,
    slot: Slot,
    args: &[Term],
    reach: GoalScope,
) -> Result<(), Fault> {
    match args {
        [goal] => agent.drop_goals(&goal.detached(), reach),
        _ => agent.drop_all(slot, reach),
    }
    Ok(())
}

/// Drops the intentions that have a plan which is yet to post a goal.
fn drop_future(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    let wanted = args[0].detached();
    for frame in agent.mind().intentions().into_iter().flat_map(|intention| intention.frames) {
        agent.spend_fuel(frame.plan.steps.len());
        let will_post = frame.plan.steps.iter().filter(|step| step.at.line >= frame.at.line).any(|step| {
            matches!(&step.instruction, Instruction::Achieve(goal) | Instruction::Spawn(goal) if wanted.matches(goal))
        });
        if will_post {
            agent.drop_goals(&frame.trigger.literal.detached(), GoalScope::Intended);
        }
    }
    Ok(())
}
