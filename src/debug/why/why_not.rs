//! `why not`: telling what sort of thing was expected, and starting the right search.

use super::actions::{explain_belief, explain_record};
use super::commitments::why_unpursued;
use super::explanation::Explanation;
use super::failure::explain_failure;
use super::false_formula::why_false;
use super::finding::Finding;
use super::inquiry::Inquiry;
use super::lookups::{ending_of, last_raised, term_of};
use super::perception::unperceived;
use super::reason::{Missing, Reason, Remark, Unmet};
use super::search::WhyNotSearch;
use super::unreached::unposted;
use super::why_not_action::{action_obstacle, last_done, why_not_action};
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Ending, EventId, Record};
use crate::debug::history::{Entry, Topic};
use crate::debug::phrases::{bare, dated, written};
use crate::debug::place::Place;
use crate::debug::{mind, names, pattern};
use crate::files::suggest;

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

/// What stood in the way of a step, preferring a miss at one of the events `taken`.
pub(super) fn obstacle_to(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    wish: &Wish<'_>,
    taken: Vec<EventId>,
) -> Option<Finding> {
    let mut search = WhyNotSearch::for_question(inquiry, agent);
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
    let (target, name) = (&inquiry.now.target, inquiry.wording.name(agent));
    let is_namesake =
        |it: AgentId| it < agent && mind::is_killed(target, it) && inquiry.wording.name(it) == name;
    match target.absence(agent) {
        Some(absence) if mind::is_killed(target, agent) => {
            answer.after(&format!("{name} {absence}, and this is its mind as it was then."))
        }
        Some(absence) => answer.after(&format!("{name} {absence}.")),
        None if target.agents().into_iter().any(is_namesake) => {
            answer.after(&format!("An earlier {name} was killed, and this one has nothing of what that one had or was sent."))
        }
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
    let (mut search, goal) = (
        WhyNotSearch::for_question(inquiry, agent),
        &mind::widened_goal(&inquiry.now.target, agent, goal),
    );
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
        Finding::told(words, unposted(inquiry, agent, goal))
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
