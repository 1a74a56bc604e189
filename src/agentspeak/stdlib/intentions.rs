//! Looking at one's own goals and intentions.

use super::arguments::{each_detached, imported, tuple};
use super::{InternalAction, Outcome, plans, query};
use crate::agentspeak::agent::{GoalView, Slot};
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::fault::{Failure, Fault};
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{Form, Term, TriggerKind};
use crate::agentspeak::trace::IntentionId;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".desire", 1..=2, |context, args| goals(context, args, |goal| Some(id(goal.intention)))),
    query(".intend", 1..=2, |context, args| {
        goals(context, args, |goal| {
            let has_begun = goal.plan.is_some() || goal.trigger.kind == TriggerKind::AchieveFailed;
            (has_begun && !goal.is_suspended).then(|| id(goal.intention))
        })
    }),
    query(".suspended", 2..=2, |context, args| goals(context, args, |goal| goal.paused.clone())),
    query(".intention", 2..=4, intention),
    query(".current_intention", 1..=1, |context, args| {
        context.platform.note_id_shown();
        let current = context.site.intention;
        let goals = goals_in(context, &[context.slot], true)?;
        let stack = stack(context, &goals)?;
        context.answer(&args[0], Term::structure("intention", [id(current), stack]))
    }),
];

fn id(intention: IntentionId) -> Term {
    Term::number(intention.0 as f64)
}

fn goals_in(
    context: &mut Context<'_>,
    slots: &[Slot],
    with_bindings: bool,
) -> Result<Vec<GoalView>, Fault> {
    let mut goals = context.mind.goals_in(slots, (context.slot, &context.bindings), with_bindings);
    // A bot must not read from its test's goals what is expected of it.
    if let Some(script) = context.mind.script().filter(|&it| it != context.site.intention) {
        goals.retain(|goal| goal.intention != script);
    }
    context.spend_fuel((slots.len() + 2 * goals.len()) as u64)?;
    Ok(goals)
}

/// Answers with each `!` goal that has a `detail`, which goes to the second argument. A goal whose
/// failure is being handled still counts.
fn goals(
    context: &mut Context<'_>,
    args: &[Term],
    detail: fn(&GoalView) -> Option<Term>,
) -> Outcome {
    if args.len() > 1 {
        context.platform.note_id_shown();
    }
    let slots = context.effects.intentions_like(context.mind, &args[0]);
    let rows = goals_in(context, &slots, false)?.into_iter().filter_map(|goal| {
        let detail = detail(&goal).filter(|_| args[0].reaches(&goal.trigger.literal))?;
        let literal = match goal.trigger.kind {
            TriggerKind::Achieve => goal.trigger.literal,
            TriggerKind::AchieveFailed => Failure::stripped_from(&goal.trigger.literal),
            _ => return None,
        };
        let mut apart = Bindings::default();
        let parts = [literal, detail].into_iter().take(args.len());
        Some(tuple(parts.map(|part| apart.import(part).unwrap_or_default()).collect::<Vec<_>>()))
    });
    each_detached(context, &tuple(args.iter().cloned()), rows)
}

/// `im(Label, Trigger, RemainingSteps, Bindings)` for each plan of one intention, innermost first.
fn stack(context: &mut Context<'_>, goals: &[GoalView]) -> Result<Term, Fault> {
    let means = goals.iter().filter_map(|goal| {
        let (plan, step) = goal.plan.as_ref()?;
        let label = plans::label(plan).annotated([
            Term::structure("code_line", [Term::number(plan.at.line)]),
            Term::structure("code_src", [Term::string(format!("file:{}", plan.at.file))]),
        ]);
        let trigger =
            Term::form(Form::Trigger(goal.trigger.kind), plan.at, [goal.trigger.literal.clone()]);
        let rest = Term::form(Form::Body, plan.at, plan.remaining(*step).cloned());
        Some([label, trigger, rest, Term::list(goal.bindings.clone())])
    });
    let described = means.map(|parts| Ok(Term::structure("im", imported(context, parts)?)));
    Ok(Term::list(described.collect::<Result<Vec<_>, Fault>>()?))
}

fn intention(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (only_current, args) = (args.len() == 4, &args[..args.len().min(3)]);
    context.platform.note_id_shown();
    let mut rows = Vec::new();
    let slots = match only_current {
        true => vec![context.slot],
        false => context.effects.intentions_like(context.mind, &Term::Nil),
    };
    for goals in
        goals_in(context, &slots, args.len() > 2)?.chunk_by(|a, b| a.intention == b.intention)
    {
        let GoalView { intention, ref paused, is_suspended, .. } = goals[0];
        let is_current = intention == context.site.intention;
        if !is_current && (only_current || goals.iter().all(|goal| goal.plan.is_none())) {
            continue;
        }
        let state = match paused {
            _ if is_suspended => Term::atom("suspended"),
            Some(reason) => Term::atom("waiting")
                .annotated([Term::structure("reason", [context.bindings.import(reason.clone())?])]),
            None => Term::atom("running"),
        };
        let stack = if args.len() > 2 { Some(stack(context, goals)?) } else { None };
        rows.push(tuple([id(intention), state].into_iter().chain(stack)));
    }
    Ok(Answer::each(&tuple(args.iter().cloned()), rows))
}
