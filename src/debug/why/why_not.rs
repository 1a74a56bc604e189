//! `why not`: telling what sort of thing was expected, and starting the right search.

use super::actions::{explain_belief, explain_record};
use super::cells::why_unchosen;
use super::commitments::why_unpursued;
use super::explanation::{Explanation, Node};
use super::failure::explain_failure;
use super::false_formula::why_false;
use super::finding::Finding;
use super::inquiry::Inquiry;
use super::lookups::{event_of, has_failed, last_call, last_raised, past_actions};
use super::record_nodes::record_node;
use super::search::WhyNotSearch;
use crate::agentspeak::term::{Form, StepKind, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind::action_names;
use crate::debug::pattern::{bound_to, call_in};
use crate::debug::phrases::{bare, capitalised, written};
use crate::debug::place::Place;
use crate::debug::target::{Audience, WhyNotScope};
use crate::debug::{mind, pattern};
use crate::files::suggest;

/// A search of the reasoning that bears on the occasion asked about.
fn search_for<'a>(inquiry: &'a Inquiry<'a>, agent: AgentId) -> WhyNotSearch<'a> {
    let search = WhyNotSearch::new(inquiry, agent, inquiry.present());
    let is_latest = inquiry.now.target.why_not_scope() == WhyNotScope::LatestChoice;
    match past_actions(inquiry, agent).nth(1).filter(|_| is_latest) {
        Some((before_last, _)) => search.since(RecordId::end_of(before_last.id.moment)),
        None => search,
    }
}

pub(super) fn why_not(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Explanation {
    let target = &inquiry.now.target;
    let name = inquiry.wording.name(agent);
    match (term.as_form(), term.args()) {
        (Some(Form::Step(StepKind::Achieve | StepKind::Spawn)), [goal]) => {
            return why_not_goal(inquiry, agent, goal);
        }
        (Some(Form::Step(StepKind::Remove)), [literal]) => {
            let finding = search_for(inquiry, agent)
                .unraised(TriggerKind::BeliefRemoved, &mind::widened(target, agent, literal));
            let finding = finding.unwrap_or_else(|| Finding::told("no plan removes it".into()));
            return finding.explain(&format!("{name} did not give up {}", written(literal)));
        }
        (Some(Form::Step(_)), [content]) => return why_not(inquiry, agent, content),
        _ => {}
    }
    if let Some(explanation) = why_not_action(inquiry, agent, term) {
        return explanation;
    }
    if let Some(explanation) = explain_belief(inquiry, agent, &mind::widened(target, agent, term)) {
        return Explanation {
            summary: format!("It does hold. {}", explanation.summary),
            ..explanation
        };
    }
    let is_goal = mind::plans(target, agent)
        .any(|it| it.kind == TriggerKind::Achieve && it.trigger.functor() == term.functor());
    if is_goal && mind::clauses_named(target, agent, term).is_empty() {
        return why_not_goal(inquiry, agent, term);
    }
    let term = &mind::widened(target, agent, term);
    let finding = why_false(inquiry, agent, term, inquiry.present());
    if finding.is_blank && !mind::is_percept(target, term) {
        let known = mind::agent(target, agent)
            .zip(term.predicate())
            .is_some_and(|(it, wanted)| mind::reads(it, wanted));
        if !known {
            let near = near_miss(inquiry, agent, term)
                .map_or(String::new(), |near| format!(" {}.", capitalised(&near)));
            let summary = format!(
                "No plan of {name}'s contains {}, and it has never believed that.{near}",
                written(term)
            );
            return Explanation::new(summary, finding.nodes);
        }
    }
    finding.explain(&format!("{name} does not believe {}", written(term)))
}

/// A name in the agent's plans that `term` may be a misspelling of.
fn near_miss(inquiry: &Inquiry<'_>, agent: AgentId, term: &Term) -> Option<String> {
    let plans = mind::plans(&inquiry.now.target, agent);
    let steps = plans.flat_map(|plan| {
        plan.steps.iter().filter_map(|step| step.formula.args().first()).chain([&plan.trigger])
    });
    let names = steps
        .filter_map(Term::name)
        .filter(|name| Some(*name) != term.name())
        .map(|name| name.as_str());
    suggest(term.name()?.as_str(), names.chain(action_names(&inquiry.now.target)))
        .map(|name| format!("perhaps you mean {name}"))
}

/// An action of the target that no plan has, with any step that may be a misspelling of it.
fn why_uncalled(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Finding {
    let known = action_names(&inquiry.now.target);
    let mut steps = mind::plans(&inquiry.now.target, agent).flat_map(|plan| &plan.steps);
    let aside = steps.find_map(|step| {
        let called = call_in(&step.formula)?.name()?.as_str();
        suggest(called, [action.name()?.as_str()]).filter(|_| !known.contains(called))?;
        Some(format!("it has {called} at {}, which is not an action", Place::of(step.at)?))
    });
    Finding { aside, ..Finding::told("no plan contains that action".into()) }
}

/// `None` if the term is not an action.
fn why_not_action(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> Option<Explanation> {
    action.functor()?;
    let matches =
        |found: &Term| found.functor().is_some() && pattern::loosely(action, found).is_some();
    let verb = if inquiry.now.target.audience() == Audience::Player { "" } else { "do " };
    let headline = format!("{} did not {verb}{}", inquiry.wording.name(agent), written(action));
    let done = match inquiry.now.target.why_not_scope() {
        WhyNotScope::LatestChoice => {
            past_actions(inquiry, agent).next().filter(|(_, it)| matches(it)).map(|it| it.0)
        }
        WhyNotScope::WholeRun => last_call(inquiry, agent, matches),
    };
    if let Some(entry) = done {
        let explanation = explain_record(inquiry, &entry);
        let is_refused =
            event_of(inquiry, &entry).is_some_and(|line| has_failed(&inquiry.now.target, line));
        let opening = if is_refused { "It tried, and the game refused." } else { "It did." };
        return Some(Explanation {
            summary: format!("{opening} {}", explanation.summary),
            ..explanation
        });
    }
    let by_name = action.name().map_or(action.clone(), Term::Atom);
    let finding = match why_unchosen(inquiry, agent, &by_name) {
        Some((clause, nodes)) => Some(Finding::new(clause, nodes)),
        None => {
            let by_name = |kind, call: &Term| {
                (kind == StepKind::Do && call.functor() == action.functor()).then(Vec::new)
            };
            let exactly = |kind, call: &Term| {
                by_name(kind, call).and_then(|any| match action {
                    Term::Atom(_) => Some(any),
                    _ => bound_to(call, action),
                })
            };
            let exact = search_for(inquiry, agent).unreached(&exactly);
            exact.or_else(|| search_for(inquiry, agent).unreached(&by_name).map(Finding::otherwise))
        }
    };
    let is_action = action_names(&inquiry.now.target).contains(action.name()?.as_str());
    let mut finding =
        finding.or_else(|| is_action.then(|| why_uncalled(inquiry, agent, action)))?;
    if let Some((earlier, _)) =
        past_actions(inquiry, agent).take(1_000).find(|(_, earlier)| matches(earlier))
    {
        let node = record_node(inquiry, &earlier);
        finding.nodes.push(Node { text: format!("earlier, {}", node.text), ..node });
    }
    if let Some(absence) = inquiry.now.target.absence(agent) {
        finding.aside = Some(format!("it {absence} now"));
    }
    Some(finding.explain(&headline))
}

pub(super) fn why_not_goal(inquiry: &Inquiry<'_>, agent: AgentId, goal: &Term) -> Explanation {
    let name = inquiry.wording.name(agent);
    let (mut search, goal) =
        (search_for(inquiry, agent), &mind::widened(&inquiry.now.target, agent, goal));
    if let Some(finding) = why_unpursued(inquiry, agent, goal) {
        return finding.explain(&format!("{name} is not pursuing !{}", bare(goal)));
    }
    let raised = last_raised(inquiry, agent, TriggerKind::Achieve, goal, inquiry.present());
    let is_goal = |literal: &Term| pattern::loosely(goal, literal).is_some();
    let is_intended = mind::intentions(&inquiry.now.target, agent)
        .iter()
        .flat_map(|it| &it.frames)
        .any(|it| is_goal(&it.trigger.literal));
    let obstacle = search.unraised(TriggerKind::Achieve, goal);
    let is_telling =
        |raised: &Entry| is_intended || raised.id >= search.since || obstacle.is_none();
    if let Some(raised) = raised.filter(is_telling) {
        let mut failures =
            inquiry.history.search_between(Topic::failures(agent), raised.id, inquiry.present());
        let failed = failures.find(|entry| {
            matches!(entry.record(), Record::Failed { search, .. } if search.iter().any(|it| is_goal(&it.trigger.literal)))
        });
        let (opening, explanation) = match failed {
            Some(failed) => ("It had that goal, and it failed.", explain_failure(inquiry, &failed)),
            None => (
                if is_intended { "It has that goal." } else { "It had that goal." },
                explain_record(inquiry, &raised),
            ),
        };
        return Explanation {
            summary: format!("{opening} {}", explanation.summary),
            ..explanation
        };
    }
    let mut plans =
        mind::plans(&inquiry.now.target, agent).filter(|plan| plan.kind == TriggerKind::Achieve);
    let own_plan = plans
        .find(|plan| plan.trigger.predicate() == goal.predicate())
        .and_then(|plan| Place::of(plan.at));
    let own_plan = own_plan.map(|place| format!("it does have a plan for it, at {place}"));
    let finding = obstacle.unwrap_or_else(|| Finding {
        aside: own_plan.or_else(|| near_miss(inquiry, agent, goal)),
        ..Finding::told("no plan contains a step that posts it, and no message asked for it".into())
    });
    finding.explain(&format!("{name} did not take on !{}", bare(goal)))
}
