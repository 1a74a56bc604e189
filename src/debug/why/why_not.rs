//! `why not`: telling what sort of thing was expected, and starting the right search.

use std::sync::Arc;

use super::actions::{explain_belief, explain_record};
use super::cells::{is_outside_table, why_unchosen};
use super::commitments::why_unpursued;
use super::explanation::{Explanation, Node};
use super::failure::explain_failure;
use super::false_formula::why_false;
use super::finding::{Finding, Stage};
use super::frames::chain_from;
use super::inquiry::Inquiry;
use super::lookups::{
    cause_of, ending_of, event_of, has_failed, last_call, last_raised, recent_actions, term_of,
};
use super::perception::unperceived;
use super::plan_nodes::recent_plans;
use super::reason::{Missing, Reason, Remark, Unmet};
use super::record_nodes::record_node;
use super::search::WhyNotSearch;
use crate::agentspeak::code::{Instruction, Plan, Step};
use crate::agentspeak::stdlib;
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Ending, EventId, Record, Trace};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind::action_names;
use crate::debug::pattern::{bound_to, call_in};
use crate::debug::phrases::{bare, dated, is_internal, is_print, written};
use crate::debug::place::Place;
use crate::debug::target::{Audience, Objection, ObjectionKind, WhyNotScope};
use crate::debug::{mind, names, pattern};
use crate::files::suggest;

/// How far a copy is run to see an agent's next choice.
const MOST_STEPS_AHEAD: usize = 2_000;
/// How many choices back one is looked for at which an action was on offer.
const MOST_CHOICES_BACK: usize = 64;

/// What is asked about, as its sign tells.
pub(super) enum Wish<'t> {
    Goal(&'t Term),
    Addition(&'t Term),
    Removal(&'t Term),
    /// An action, or else a belief or a goal.
    Unsigned(&'t Term),
}

impl<'t> Wish<'t> {
    pub fn of(term: &'t Term) -> Self {
        match (term.as_form(), term.args()) {
            (Some(Form::Step(StepKind::Achieve | StepKind::Spawn)), [goal]) => Self::Goal(goal),
            (Some(Form::Step(StepKind::Remove)), [belief]) => Self::Removal(belief),
            (Some(Form::Step(_)), [belief]) => Self::Addition(belief),
            _ => Self::Unsigned(term),
        }
    }
}

/// A search of the reasoning that bears on the occasion asked about.
fn search_for<'a>(inquiry: &'a Inquiry<'a>, agent: AgentId) -> WhyNotSearch<'a> {
    let mut search = WhyNotSearch::new(inquiry, agent, inquiry.present());
    if inquiry.now.target.why_not_scope() == WhyNotScope::LatestChoice
        && let Some((before_last, _)) = recent_actions(inquiry, agent).nth(1)
    {
        search.since = RecordId::end_of(before_last.id.moment);
    }
    if let Some((latest, _)) = recent_actions(inquiry, agent).next()
        && let Some(Cause::Step(site)) = cause_of(latest.record())
    {
        search.taken = chain_from(inquiry, agent, site, latest.id).events();
    }
    search
}

/// What stood in the way of a step, preferring a miss at one of the events `taken`.
pub(super) fn obstacle_to(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    wish: &Wish<'_>,
    taken: Vec<EventId>,
) -> Option<Finding> {
    let mut search = search_for(inquiry, agent);
    if !taken.is_empty() {
        (search.taken, search.is_contrast) = (taken, true);
    }
    let (kind, literal) = match *wish {
        Wish::Goal(goal) => (TriggerKind::Achieve, goal),
        Wish::Addition(belief) => (TriggerKind::BeliefAdded, belief),
        Wish::Removal(belief) => (TriggerKind::BeliefRemoved, belief),
        Wish::Unsigned(action) if last_done(inquiry, agent, action).is_some() => return None,
        Wish::Unsigned(action) => return action_obstacle(&mut search, action),
    };
    let widened = if kind == TriggerKind::Achieve { mind::widened_goal } else { mind::widened };
    search.unraised(kind, &widened(&inquiry.now.target, agent, literal))
}

pub(super) fn why_not(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Explanation {
    let answer = why_not_term(inquiry, agent, term);
    match inquiry.now.target.absence(agent) {
        Some(absence) => answer.after(&format!("{} {absence}.", inquiry.wording.name(agent))),
        None => answer,
    }
}

fn why_not_term(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Explanation {
    let (target, words) = (&inquiry.now.target, inquiry.words(agent));
    let name = inquiry.wording.name(agent);
    let wish = Wish::of(term);
    let term = match wish {
        Wish::Goal(goal) => return why_not_goal(inquiry, agent, goal),
        Wish::Removal(belief) => {
            let no_step = || Finding::told(words, Reason::Remark(Remark::NoStep(Missing::Removal)));
            let finding = obstacle_to(inquiry, agent, &wish, Vec::new()).unwrap_or_else(no_step);
            return finding.explain(words, &format!("{name} did not give up {}", written(belief)));
        }
        Wish::Unsigned(action) if let Some(answer) = why_not_action(inquiry, agent, action) => {
            return answer;
        }
        Wish::Addition(belief) | Wish::Unsigned(belief) => belief,
    };
    if let Some(explanation) = explain_belief(inquiry, agent, &mind::widened(target, agent, term)) {
        return explanation.after("It does hold.");
    }
    let is_goal = mind::plans(target, agent)
        .any(|it| it.kind == TriggerKind::Achieve && it.trigger.functor() == term.functor());
    let is_unsigned = matches!(wish, Wish::Unsigned(_));
    if is_goal && is_unsigned && mind::clauses_named(target, agent, term).is_empty() {
        return why_not_goal(inquiry, agent, term);
    }
    let term = &mind::widened(target, agent, term);
    let mut finding = why_false(inquiry, agent, term, inquiry.present());
    finding.nodes.extend(unperceived(inquiry, agent, term));
    let is_blank = matches!(finding.reason, Reason::Unmet(Unmet::NeverGiven(_)))
        && mind::clauses_named(target, agent, term).is_empty();
    let is_read = |(it, wanted)| mind::reads(it, wanted);
    if is_blank && !mind::agent(target, agent).zip(term.predicate()).is_some_and(is_read) {
        let near = near_miss(inquiry, agent, term).map_or(String::new(), |it| words.sentence(&it));
        let summary = format!(
            "No plan of {name}'s contains {}, and it has never believed that.{near}",
            written(term)
        );
        return Explanation::new(summary, finding.nodes);
    }
    finding.explain(words, &format!("{name} does not believe {}", written(term)))
}

/// A name in the agent's plans that `term` may be a misspelling of.
fn near_miss(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Option<Reason> {
    let known = names::known(&inquiry.now.target, agent);
    let names = known
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| Some(*name) != term.name().map(Symbol::as_str));
    let name = suggest(term.name()?.as_str(), names)?;
    Some(Reason::Remark(Remark::Perhaps(Symbol::new(name))))
}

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
fn last_done(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Entry> {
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
fn action_obstacle(search: &mut WhyNotSearch<'_>, action: &Term) -> Option<Finding> {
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
fn why_not_action(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Explanation> {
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
    let mut finding = action_obstacle(&mut search_for(inquiry, agent), action)?;
    if finding.miss.stage >= Stage::Above {
        finding.nodes.extend(recent_plans(inquiry, agent));
    }
    let earlier = recent_actions(inquiry, agent).find(|it| is_case_of(action, &it.1));
    if let Some((earlier, _)) = &earlier {
        let node = record_node(inquiry, earlier);
        finding.nodes.push(Node { text: format!("earlier, {}", node.text), ..node });
    }

    let (mut last_choice, mut instead, mut is_at_choice) = (None, None, false);
    if let Some((latest, _)) = recent_actions(inquiry, agent).next() {
        finding = with_objection(inquiry, &latest, action, finding);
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
    if let Some((latest, _)) = recent_actions(inquiry, agent).next()
        && let Some(Objection { why, kind: ObjectionKind::Needless }) =
            objection(inquiry, &latest, action)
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

/// The latest choice for which the action was the right sort of answer.
fn last_chance(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Entry> {
    let mut choices = recent_actions(inquiry, agent).take(MOST_CHOICES_BACK).map(|it| it.0);
    choices.find(|done| {
        !objection(inquiry, done, action).is_some_and(|it| it.kind == ObjectionKind::OutOfPlace)
    })
}

/// Why the world would have refused `action` in place of the one that was `done`.
fn objection(inquiry: &Inquiry<'_>, done: &Entry, action: &Term) -> Option<Objection> {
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
    let mut copy = inquiry.now.clone();
    let steps = std::iter::from_fn(|| {
        let step = inquiry.history.step(&mut copy, Trace::on()).ok()?;
        (step.tick == target.tick()).then_some(step)
    });
    let next = steps.take(MOST_STEPS_AHEAD).flat_map(|step| step.records).find_map(|it| match it {
        (actor, Record::Acted { term, .. }) if actor == agent => Some(term),
        _ => None,
    });
    next.is_some_and(|it| is_case_of(action, &it) || target.is_same_action(action, &it))
}

/// Adds why the world would have refused `action` in place of the one that was `done`. That
/// comes first if no plan could have made the action count.
pub(super) fn with_objection(
    inquiry: &Inquiry<'_>,
    done: &Entry,
    action: &Term,
    finding: Finding,
) -> Finding {
    let Some(Objection { why, kind }) = objection(inquiry, done, action) else {
        return finding;
    };
    let refusal =
        Reason::Remark(Remark::Objection { action: action.clone(), tick: done.tick(), why });
    match kind {
        ObjectionKind::OutOfPlace => Finding { before: Some(refusal), ..finding },
        ObjectionKind::Needless | ObjectionKind::Illegal => {
            Finding { refusal: Some(Reason::Remark(Remark::InAnyCase(refusal.into()))), ..finding }
        }
    }
}

/// The record of a goal being dropped, if that is how it ended.
fn dropping(inquiry: &Inquiry<'_>, raised: &Entry) -> Option<Entry> {
    let &Record::Raised { event, .. } = raised.record() else { return None };
    let end = inquiry
        .history
        .search_between(Topic::frame(raised.agent(), event), raised.id, inquiry.present())
        .next()?;
    let is_dropped = matches!(end.record(), Record::Ended { ending: Ending::Dropped, .. });
    end.neighbours().find(|it| is_dropped && matches!(it.record(), Record::Dropped { .. }))
}

pub(super) fn why_not_goal(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Explanation {
    let (name, words) = (inquiry.wording.name(agent), inquiry.words(agent));
    let (mut search, goal) =
        (search_for(inquiry, agent), &mind::widened_goal(&inquiry.now.target, agent, goal));
    if let Some(finding) = why_unpursued(inquiry, agent, goal) {
        return finding.explain(words, &format!("{name} is not pursuing !{}", bare(goal)));
    }
    let raised = last_raised(inquiry, agent, TriggerKind::Achieve, goal, inquiry.present());
    let is_goal = |literal: &Term| pattern::loosely(goal, literal).is_some();
    let is_intended = mind::agent(&inquiry.now.target, agent)
        .is_some_and(|it| it.mind().goal_views().iter().any(|it| is_goal(&it.trigger.literal)));
    let obstacle = search.unraised(TriggerKind::Achieve, goal);
    let is_telling =
        |raised: &Entry| is_intended || raised.id >= search.since || obstacle.is_none();
    if let Some(raised) = raised.clone().filter(is_telling) {
        let mut failures =
            inquiry.history.search_between(Topic::failures(agent), raised.id, inquiry.present());
        let failed = failures.find(|entry| {
            matches!(entry.record(), Record::Failed { search, .. } if search.iter().any(|it| is_goal(&it.trigger.literal)))
        });
        return match failed {
            Some(failed) => {
                explain_failure(inquiry, &failed).after("It had that goal, and it failed.")
            }
            None if is_intended && ending_of(inquiry, &raised) == Some(Ending::Achieved) => {
                let opening = "It has such a goal, and has achieved the latest that it took on.";
                explain_record(inquiry, &raised).after(opening)
            }
            None if is_intended => explain_record(inquiry, &raised).after("It has that goal."),
            None if let Some(dropped) = dropping(inquiry, &raised) => {
                explain_record(inquiry, &dropped).after("It had that goal, and it was dropped.")
            }
            None => explain_record(inquiry, &raised).after(match ending_of(inquiry, &raised) {
                Some(Ending::Achieved) => "It had that goal, and achieved it.",
                Some(Ending::Dropped) => "It had that goal, and it was dropped.",
                _ => "It had that goal.",
            }),
        };
    }
    let mut plans =
        mind::plans(&inquiry.now.target, agent).filter(|plan| plan.kind == TriggerKind::Achieve);
    let own_plan = plans
        .find(|plan| plan.trigger.predicate() == goal.predicate())
        .and_then(|plan| Some(Reason::Remark(Remark::HasPlan(Place::of(plan.at)?))));
    let finding = obstacle.unwrap_or_else(|| {
        Finding::told(words, Reason::Remark(Remark::NoStep(Missing::Goal)))
            .adding(own_plan.or_else(|| near_miss(inquiry, agent, goal)))
    });
    let headline = match raised {
        Some(earlier) => format!(
            "{}. It has not taken it on again",
            dated(
                &format!(
                    "{name} last took on !{}",
                    bare(term_of(earlier.record()).unwrap_or(goal))
                ),
                earlier.tick()
            )
        ),
        None => format!("{name} did not take on !{}", bare(goal)),
    };
    finding.explain(words, &headline)
}
