//! A search for what kept something from happening.
//!
//! It is recursive: a plan did not apply because a belief was missing, which another plan did not
//! add. Its steps are in `unreached`, `occasions`, `cut_short` and `lost_messages`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::finding::{Finding, Miss, Stage};
use super::frames::chain_from;
use super::inquiry::Inquiry;
use super::lookups::{cause_of, recent_actions};
use super::ruled_out::{RULED_OUT, additions, never_runs};
use super::words::Words;
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, EventId, Named, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind;
use crate::debug::target::WhyNotScope;
use crate::debug::time::Moment;

/// How many routes are shown unfolded, the nearest first.
const OPEN_ROUTES: usize = 3;

/// A search in one mind for what kept a step from running before some spot.
pub(super) struct WhyNotSearch<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub agent: AgentId,
    pub before: RecordId,
    /// What happened before this has no bearing on the agent's latest choice.
    pub since: RecordId,
    /// The events between the step that was asked about and where the search now is.
    pub path: Vec<(AgentId, TriggerKind, Term)>,
    /// Every event that has been searched for.
    pub visited: BTreeSet<(AgentId, TriggerKind, Term)>,
    /// Beliefs that would make an earlier plan take an event on the path.
    pub spoilers: Vec<Term>,
    /// The conditions of plans on the path that are false now. Each has been counted there.
    pub needs: Vec<Term>,
    /// The events that led to what was done instead. Of equal misses, one of theirs comes first.
    pub taken: Vec<EventId>,
    /// Whether a miss at one of those comes before any other.
    pub is_contrast: bool,
    /// Whether a belief is wanted, and not only its event, which a signal would raise too.
    pub wants_belief: bool,
}

/// One step of one plan, by which the wanted thing could have happened.
pub(super) struct Route<'r> {
    pub plan: &'r Arc<Plan>,
    pub index: usize,
    /// The values that would make the step the wanted one.
    pub wanted: Named,
    /// Whether a step, as it ran, was the wanted one.
    pub accepts: &'r dyn Fn(&Term) -> bool,
}

impl<'a> WhyNotSearch<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>, agent: AgentId, before: RecordId) -> Self {
        let since = RecordId { moment: Moment::START, index: 0 };
        let (path, visited, spoilers, needs, taken) = Default::default();
        Self {
            inquiry,
            agent,
            before,
            since,
            path,
            visited,
            spoilers,
            needs,
            taken,
            is_contrast: false,
            wants_belief: false,
        }
    }

    /// A search of the reasoning that bears on the occasion that `why not` asks about.
    pub fn for_question(inquiry: &'a Inquiry<'a>, agent: AgentId) -> Self {
        let mut search = Self::new(inquiry, agent, inquiry.present());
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

    pub fn words(&self) -> Words<'a> {
        self.inquiry.words(self.agent)
    }

    pub fn is_present(&self) -> bool {
        self.before == self.inquiry.present()
    }

    /// The nearest miss is the least.
    pub fn rank(&self, miss: Miss, fork: Option<EventId>) -> impl Ord + use<> {
        // The later the agent's own course left a route, the nearer that route came.
        let depth = self.taken.iter().position(|&event| Some(event) == fork);
        (
            self.is_contrast && depth.is_none(),
            miss.obstacles,
            if miss.stage == Stage::Outranked { Stage::Inapplicable } else { miss.stage },
            depth.unwrap_or(usize::MAX),
            // A plan whose conditions all held came nearer than one that lacked something.
            miss.stage != Stage::Outranked,
            miss.held,
        )
    }

    /// Whether it was shown all beliefs of this name at once, and none has changed since.
    fn is_fixed(&self, belief: &Term) -> bool {
        let Some(topic) = belief.name().map(|name| Topic::predicate(self.agent, name)) else {
            return false;
        };
        let history = self.inquiry.history;
        let mut changes = history.recall(topic, self.before).peekable();
        let Some(last) = changes.peek().cloned() else { return false };
        let is_opening = |it: Entry| {
            it.id.moment == last.id.moment
                && matches!(it.record(), Record::BeliefAdded { cause: Cause::Percept, .. })
        };
        history.last_cycle(self.agent, last.id.moment.previous()).is_none()
            && history.recalls_all(topic, self.before)
            && changes.all(is_opening)
    }

    /// Whether only plans would add it, and the run's settings keep every one of them from running.
    fn is_unobtainable(&self, belief: &Term) -> bool {
        let (target, history) = (&self.inquiry.now.target, self.inquiry.history);
        let has_come =
            |name| history.recall(Topic::predicate(self.agent, name), self.before).next().is_some();
        if mind::is_percept(target, belief)
            || !mind::clauses_named(target, self.agent, belief).is_empty()
            || belief.name().is_some_and(has_come)
        {
            return false;
        }
        let mut adders = mind::plans(target, self.agent)
            .filter(|plan| additions(plan).any(|it| it.predicate() == belief.predicate()))
            .peekable();
        adders.peek().is_some() && adders.all(|plan| never_runs(self.inquiry, self.agent, plan))
    }

    /// The nearest miss, with the nodes of all, nearest first.
    pub fn nearest(&self, mut findings: Vec<Finding>) -> Option<Finding> {
        for finding in findings.iter_mut().filter(|it| !it.is_weighed) {
            finding.is_weighed = true;
            // A choice that another intention made before the latest action did not decide that action.
            let is_off_course = !finding.fork.is_some_and(|fork| self.taken.contains(&fork));
            finding.miss.obstacles += 2 * u32::from(finding.is_stale && is_off_course);
            if finding.lacks.as_ref().is_some_and(|it| self.is_unobtainable(it)) {
                finding.miss.obstacles += RULED_OUT;
            } else if self.spoilers.iter().any(|it| finding.comes_down_to(it))
                || finding.lacks.as_ref().is_some_and(|it| self.is_fixed(it))
            {
                finding.miss.obstacles += 2;
            } else if self.needs.iter().any(|it| finding.comes_down_to(it)) {
                finding.miss.obstacles = finding.miss.obstacles.saturating_sub(1);
            }
        }
        findings.sort_by_key(|finding| self.rank(finding.miss, finding.fork));
        let mut findings = findings.into_iter();
        let mut best = findings.next()?;
        for (rank, mut other) in (1..).zip(findings) {
            other.nodes.iter_mut().for_each(|node| node.open &= rank < OPEN_ROUTES);
            best.nodes.append(&mut other.nodes);
        }
        Some(best)
    }
}
