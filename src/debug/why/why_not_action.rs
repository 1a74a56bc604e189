//! `why not` of an action: whether it was done, could have been, or what kept its step from running.

use std::sync::Arc;

use super::actions::explain_record;
use super::cells::{is_outside_table, why_unchosen};
use super::explanation::{Explanation, Node};
use super::finding::{Finding, Stage};
use super::inquiry::Inquiry;
use super::lookups::{event_of, has_failed, last_call, recent_actions};
use super::plan_nodes::recent_plans;
use super::reason::{Missing, Reason, Remark};
use super::record_nodes::record_node;
use super::search::WhyNotSearch;
use crate::agentspeak::code::{Instruction, Plan, Step};
use crate::agentspeak::stdlib;
use crate::agentspeak::term::{Form, StepKind, Term};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::Entry;
use crate::debug::mind::action_names;
use crate::debug::pattern::{bound_to, call_in};
use crate::debug::phrases::{is_internal, is_print, written};
use crate::debug::place::Place;
use crate::debug::target::{Audience, Objection, ObjectionKind, WhyNotScope};
use crate::debug::{mind, pattern};
use crate::files::suggest;

/// How far a copy is run to see an agent's next choice.
const MOST_STEPS_AHEAD: usize = 2_000;
/// How many choices back one is looked for at which an action was on offer.
const MOST_CHOICES_BACK: usize = 64;

/// An action of the target that no plan has, with any step that may be a misspelling of it.
fn why_uncalled(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Finding {
    let known = action_names(&inquiry.now.target);
    let mut steps = mind::plans(&inquiry.now.target, agent).flat_map(|plan| &plan.steps);
    let aside = steps.find_map(|step| {
        let call = call_in(&step.formula)?;
        let called = call.name()?.as_str();
        suggest(called, [action.name()?.as_str()]).filter(|_| !known.contains(called))?;
        Some(Reason::Remark(Remark::NotAnAction(call.clone(), Place::of(step.at)?)))
    });
    let is_variable = |step: &Step| matches!(step.instruction, Instruction::Indirect(_));
    let variable =
        mind::plans(&inquiry.now.target, agent).find(|plan| plan.steps.iter().any(is_variable));
    let remark = match variable {
        Some(_) if is_outside_table(inquiry, agent, action) => Remark::NoColumn(action.clone()),
        Some(plan) => Remark::OnlyByVariable(Arc::clone(plan)),
        None => Remark::NoStep(Missing::Action),
    };
    Finding::told(inquiry.words(agent), Reason::Remark(remark))
        .adding(aside)
        .near(1, Stage::NeverArose)
}

/// An action that only a sub-plan has, or a plan that is yet to be added.
fn why_dormant(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Finding> {
    fn calls(code: &Term, action: &Term, is_inside: bool) -> bool {
        let is_inside = is_inside || code.as_form() == Some(Form::Plan);
        match code.is_list() {
            true => code.items().any(|item| calls(item, action, is_inside)),
            false if is_inside && call_in(code).is_some_and(|it| is_case_of(action, it)) => true,
            false => code.args().iter().any(|part| calls(part, action, is_inside)),
        }
    }
    let mut plans = mind::plans(&inquiry.now.target, agent);
    let outer =
        plans.find(|plan| plan.term.args().iter().any(|part| calls(part, action, false)))?;
    Some(Finding::told(inquiry.words(agent), Reason::Remark(Remark::Dormant(outer.clone()))))
}

fn mentions_name(code: &Term, call: &Term) -> bool {
    code.name() == call.name() || code.args().iter().any(|part| mentions_name(part, call))
}

/// Whether asking about an internal action can only mean a call of it, and not whether it holds.
pub(super) fn is_step_only(call: &Term) -> bool {
    let found = call.name().and_then(stdlib::find);
    found.is_some_and(|it| it.is_command() || call.args().is_empty())
}

fn is_case_of(action: &Term, found: &Term) -> bool {
    // A call with a part that had no value yet is not known to be the one with that value.
    let is_sure = action.args().is_empty() || !action.is_ground() || action.args() == found.args();
    found.functor().is_some() && is_sure && pattern::loosely(action, found).is_some()
}

/// The record of the action, if it was done in the time that `why not` asks about.
pub(super) fn last_done(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Entry> {
    let target = &inquiry.now.target;
    match target.why_not_scope() {
        WhyNotScope::LatestChoice => {
            let (entry, last) = recent_actions(inquiry, agent).next()?;
            let is_same = is_case_of(action, &last) || target.is_same_action(action, &last);
            is_same.then_some(entry)
        }
        WhyNotScope::WholeRun => last_call(inquiry, agent, |found| is_case_of(action, found)),
    }
}

/// `None` if the term is not an action.
pub(super) fn action_obstacle(search: &mut WhyNotSearch<'_>, action: &Term) -> Option<Finding> {
    let (inquiry, agent) = (search.inquiry, search.agent);
    let target = &inquiry.now.target;
    // A learner that runs whatever its table chose has no plan for any one action.
    let mut steps = mind::plans(target, agent).flat_map(|plan| &plan.steps);
    if steps.any(|step| matches!(step.instruction, Instruction::Indirect(_)))
        && let Some(finding) =
            why_unchosen(inquiry, agent, &Term::Atom(action.name()?), inquiry.present())
    {
        return Some(finding);
    }
    let by_name = |kind, call: &Term| {
        (kind == StepKind::Do && call.functor() == action.functor()).then(Vec::new)
    };
    let exactly = |kind, call: &Term| match action {
        _ if kind == StepKind::Do && target.is_same_action(action, call) => Some(Vec::new()),
        Term::Atom(_) => by_name(kind, call),
        _ => by_name(kind, call).and_then(|_| bound_to(call, action)),
    };
    let otherwise = |finding: Finding| {
        let steps = mind::plans(target, agent).flat_map(|plan| &plan.steps);
        let calls = steps.filter_map(|step| call_in(&step.formula));
        let calls = calls.filter(|it| it.functor() == action.functor()).cloned().collect();
        // Why those did not run is beside the point. What one of them did instead is not.
        if finding.miss.stage == Stage::Begun {
            let cause = Some(finding.reason.clone().into());
            return Finding {
                reason: Reason::Remark(Remark::OtherArguments(calls, cause)),
                ..finding
            };
        }
        let steps = finding.nodes.into_iter().map(|node| Node { children: Vec::new(), ..node });
        let reason = Reason::Remark(Remark::OtherArguments(calls, None));
        Finding::new(reason, steps.collect()).near(finding.miss.obstacles, Stage::NeverArose)
    };
    let name = action.name()?.as_str();
    let is_action = action_names(target).contains(name) || is_print(action) || is_step_only(action);
    (search.unreached(&exactly))
        .or_else(|| why_dormant(inquiry, agent, action))
        .or_else(|| search.unreached(&by_name).map(otherwise))
        .or_else(|| is_action.then(|| why_uncalled(inquiry, agent, action)))
}

/// `None` if the term is not an action.
pub(super) fn why_not_action(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    action: &Term,
) -> Option<Explanation> {
    let target = &inquiry.now.target;
    action.functor()?;
    if let Some(entry) = last_done(inquiry, agent, action) {
        let opening = if was_refused(inquiry, &entry) {
            "It tried, and the game refused."
        } else {
            "It did."
        };
        return Some(explain_record(inquiry, &entry).after(opening));
    }
    if target.why_not_scope() == WhyNotScope::LatestChoice
        && let Some((entry, last @ Term::Atom(_))) = recent_actions(inquiry, agent).next()
        && last.name() == action.name()
    {
        let opening = format!("It chose {last} with no argument, and left that to the game.");
        return Some(explain_record(inquiry, &entry).after(&opening));
    }
    let mut finding = action_obstacle(&mut WhyNotSearch::for_question(inquiry, agent), action)?;
    if finding.miss.stage >= Stage::Above {
        finding.nodes.extend(recent_plans(inquiry, agent));
    }
    let earlier = recent_actions(inquiry, agent).find(|it| is_case_of(action, &it.1));
    if let Some((earlier, _)) = &earlier {
        let node = record_node(inquiry, earlier);
        finding.nodes.push(Node { text: format!("earlier, {}", node.text), ..node });
    }

    let (mut last_choice, mut instead, mut is_at_choice) = (None, None, false);
    let latest = recent_actions(inquiry, agent).next().map(|it| it.0);
    let objection = latest.as_ref().and_then(|latest| objection(inquiry, latest, action));
    if let Some(latest) = latest.clone() {
        finding = with_objection(objection.clone(), &latest, action, finding);
        let same_tick = earlier.filter(|(it, _)| it.tick() == latest.tick());
        let did = same_tick.map(|(it, _)| Reason::Remark(Remark::JustBefore(it)));
        finding.besides = did.or(finding.besides);
        let is_by_choice = target.why_not_scope() == WhyNotScope::LatestChoice;
        let is_settled = is_by_choice
            && finding.before.is_none()
            && !finding.reason.is_in_program()
            && finding.miss.obstacles > 0;
        is_at_choice = latest.id.moment == inquiry.present().moment;
        let remark = if finding.is_stale { Remark::Did } else { Remark::LastChoice };
        // A route that was left far from the step does not say why the choice fell as it did.
        let is_remote = finding.miss.stage >= Stage::Above && finding.refusal.is_none();
        instead = (is_settled && is_remote).then(|| explain_record(inquiry, &latest).summary);
        last_choice = (is_settled && !is_remote).then(|| remark(latest));
    }
    let (name, words) = (inquiry.wording.name(agent), inquiry.words(agent));
    if (!is_at_choice || finding.before.is_some()) && is_next_choice(inquiry, agent, action) {
        let summary = format!(
            "That is still to come: {name}'s next choice, later in tick {1}, is {0}.",
            written(action),
            target.tick()
        );
        return Some(Explanation::plain(summary));
    }
    if let Some(Reason::Remark(Remark::Objection { tick, why, .. })) = &finding.before
        && !finding.reason.is_in_program()
        && let Some(chance) = last_chance(inquiry, agent, action)
    {
        let then = inquiry.history.position(chance.id.moment);
        let then = &Inquiry::new(inquiry.history, &then);
        if last_done(then, agent, action).is_some() && !was_refused(inquiry, &chance) {
            return Some(
                explain_record(inquiry, &chance).after("It did, the last time that it could."),
            );
        }
        let answer = why_not_action(then, agent, action)?;
        let is_same_tick = *tick == chance.tick();
        let when = if is_same_tick {
            "earlier in that tick".into()
        } else {
            format!("at tick {}", chance.tick())
        };
        return Some(answer.after(&format!(
            "At tick {tick}, {} was not on offer: {why}. {name}'s last chance was {when}.",
            written(action)
        )));
    }
    if let (Some(latest), Some(Objection { why, kind: ObjectionKind::Needless })) =
        (latest, objection)
    {
        let opening =
            format!("{name} did not {} at tick {}: {why}.", written(action), latest.tick());
        return Some(explain_record(inquiry, &latest).after(&opening));
    }
    let verb = if target.audience() == Audience::Player { "" } else { "do " };
    let mut headline = format!("{name} did not {verb}{}", written(action));
    let is_tested = |plan: &Arc<Plan>| mentions_name(plan.context_formula(), action);
    if is_internal(action) && mind::plans(target, agent).any(is_tested) {
        headline += " as a step of a plan";
    }
    if let Some(instead) = instead {
        headline +=
            &format!(". Instead: {instead} A plan with {} was not reached,", written(action));
    }
    let answer = finding.explain(words, &headline);
    let moment = last_choice.map_or(String::new(), |it| words.sentence(&Reason::Remark(it)));
    Some(Explanation::new(answer.summary + &moment, answer.nodes))
}

fn was_refused(inquiry: &Inquiry<'_>, acted: &Entry) -> bool {
    event_of(inquiry, acted).is_some_and(|line| has_failed(&inquiry.now.target, line))
}

/// Of the choices before the latest, the last for which the action was the right sort of answer.
fn last_chance(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Entry> {
    let mut choices = recent_actions(inquiry, agent).take(MOST_CHOICES_BACK).skip(1).map(|it| it.0);
    choices.find(|done| {
        !objection(inquiry, done, action).is_some_and(|it| it.kind == ObjectionKind::OutOfPlace)
    })
}

/// Why the world would have refused `action` in place of the one that was `done`.
pub(super) fn objection(inquiry: &Inquiry<'_>, done: &Entry, action: &Term) -> Option<Objection> {
    let is_by_choice = inquiry.now.target.why_not_scope() == WhyNotScope::LatestChoice;
    let before =
        is_by_choice.then(|| inquiry.history.position(done.id.moment.previous()).target)?;
    before.objection(done.agent(), action)
}

/// Whether the agent goes on to choose the action within this tick, as a copy of the run shows.
fn is_next_choice(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> bool {
    let target = &inquiry.now.target;
    if target.why_not_scope() != WhyNotScope::LatestChoice {
        return false;
    }
    let steps = inquiry.steps_ahead().take_while(|step| step.tick == target.tick());
    let next = steps.take(MOST_STEPS_AHEAD).flat_map(|step| step.records).find_map(|it| match it {
        (actor, Record::Acted { term, .. }) if actor == agent => Some(term),
        _ => None,
    });
    next.is_some_and(|it| is_case_of(action, &it) || target.is_same_action(action, &it))
}

/// Adds the [`objection`] to `action`. That comes first if no plan could have made the action count.
pub(super) fn with_objection(
    objection: Option<Objection>,
    done: &Entry,
    action: &Term,
    finding: Finding,
) -> Finding {
    let Some(Objection { why, kind }) = objection else { return finding };
    let refusal =
        Reason::Remark(Remark::Objection { action: action.clone(), tick: done.tick(), why });
    match kind {
        ObjectionKind::OutOfPlace => Finding { before: Some(refusal), ..finding },
        ObjectionKind::Needless | ObjectionKind::Illegal => {
            Finding { refusal: Some(Reason::Remark(Remark::InAnyCase(refusal.into()))), ..finding }
        }
    }
}
