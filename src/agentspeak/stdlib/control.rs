//! Waiting, and the control of goals and intentions.

use super::{InternalAction, command, query};
use crate::agentspeak::agent::{GoalView, Reach, Reasoner, Slot, Until, milliseconds};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{Form, Term, TriggerKind};

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".wait", 1..=3, wait),
    query(".intend", 1..=1, |context, args| goals(context, &args[0], |goal| goal.plan.is_some())),
    query(".desire", 1..=1, |context, args| goals(context, &args[0], |_| true)),
    command(".fail", 0..=usize::MAX, |_, _, args| {
        let annotations = Term::list(args.iter().cloned()).detached().items().cloned().collect();
        Err(Fault::new(ErrorKind::IaFailed, ".fail was called").with_annotations(annotations))
    }),
    command(".drop_intention", 0..=1, |agent, slot, args| {
        match args {
            [goal] => agent.drop_goals(&goal.detached(), Reach::Intended),
            _ => agent.drop_intention(slot),
        }
        Ok(())
    }),
    command(".drop_desire", 1..=1, |agent, _, args| {
        agent.drop_goals(&args[0].detached(), Reach::Both);
        Ok(())
    }),
    command(".succeed_goal", 1..=1, |agent, _, args| {
        agent.succeed_goals(&args[0].detached());
        Ok(())
    }),
    command(".fail_goal", 1..=1, |agent, _, args| {
        let fault = Fault::new(ErrorKind::GoalFailed, ".fail_goal was called");
        agent.fail_goals(&args[0].detached(), &fault);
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
];

fn wait(agent: &mut Reasoner<'_>, slot: Slot, args: &[Term]) -> Result<(), Fault> {
    let timeout = args.get(1).map(milliseconds).transpose()?;
    let elapsed = args.get(2).cloned();
    match (&args[0], args[0].as_form()) {
        (time @ Term::Number(_), _) => {
            agent.wait(slot, Until::TimeIsUp, Some(milliseconds(time)?), elapsed)
        }
        (event, Some(Form::Trigger(kind))) => {
            agent.wait(slot, Until::Event(kind, event.args()[0].clone()), timeout, elapsed)
        }
        (formula, _) => agent.wait_for(slot, formula, timeout, elapsed),
    }
}

fn goals(
    context: &mut Context<'_>,
    pattern: &Term,
    counts: fn(&GoalView) -> bool,
) -> Result<Answer, Fault> {
    let goals = context
        .goals()
        .into_iter()
        .filter(|it| it.trigger.kind == TriggerKind::Achieve && counts(it));
    let literals = goals.map(|goal| context.bindings.import(goal.trigger.literal));
    Ok(Answer::each(pattern, literals.collect::<Result<Vec<_>, _>>()?))
}
