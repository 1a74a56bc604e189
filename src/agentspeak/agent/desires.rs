//! Deliberation: from what an agent wants to what it is committed to.
//!
//! The agent's own beliefs and rules say what it wants (`desire/2`, `maintain/2`), what cannot be
//! pursued together (`conflict/2`), and what is `achieved/1` or `impossible/1`.

use std::sync::{Arc, LazyLock};

use super::pursuit::Attempt;
use super::{Mind, Reasoner};
use crate::agentspeak::code::{Deliberation, Query, Reconsider, Strategy};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::term::{Functor, Key, Location, Predicate, Symbol, Term, Var};
use crate::agentspeak::trace::{CommitmentId, Desire, DesireStatus, EventId, Record, Release};

const MAX_DESIRES: usize = 1_000;

#[derive(Clone)]
pub(super) struct Deliberator {
    pub settings: Arc<Deliberation>,
    pub commitments: Vec<Commitment>,
    /// What the last deliberation weighed and did not commit to.
    pub passed_over: Vec<Desire>,
    /// The state and the plan of each learned choice whose plan is still running.
    pub lessons: Vec<(EventId, [Term; 2])>,
    /// Counts changes of belief, and steps that take time.
    pub changes: u64,
    pub since: Since,
    /// The turns of a reconsideration that are still to pay, and the one being paid.
    pub pondering: Option<(u32, Option<Attempt>)>,
    last_id: CommitmentId,
}

/// What has happened since the last review of the commitments, or the last deliberation.
#[derive(Clone, Default)]
pub(super) struct Since {
    pub needs_review: bool,
    pub beliefs_changed: bool,
    pub watched_changed: bool,
    pub attempt_ended: bool,
    pub steps: u32,
}

#[derive(Clone)]
pub(super) struct Commitment {
    pub id: CommitmentId,
    pub desire: Desire,
    pub strategy: Strategy,
    pub attempt: Option<Attempt>,
    /// The plans that have been tried in vain.
    pub spent: Vec<Arc<crate::agentspeak::code::Plan>>,
    /// No plan applied when `changes` was this.
    pub blocked_at: Option<u64>,
}

impl Deliberator {
    pub fn new(settings: Arc<Deliberation>) -> Self {
        let since = Since { needs_review: true, attempt_ended: true, ..Since::default() };
        let (commitments, passed_over, lessons, last_id) = Default::default();
        Self {
            settings,
            commitments,
            passed_over,
            lessons,
            changes: 0,
            since,
            pondering: None,
            last_id,
        }
    }

    pub fn is_due(&self) -> bool {
        self.since.needs_review && self.settings.commitment.is_some()
    }

    pub fn note_change(&mut self, belief: Key) {
        self.changes += 1;
        (self.since.needs_review, self.since.beliefs_changed) = (true, true);
        if let Reconsider::On(names) = &self.settings.reconsider {
            self.since.watched_changed |= names.iter().any(|&name| belief.is_named(name));
        }
    }

    fn is_busy(&self) -> bool {
        self.commitments
            .iter()
            .any(|it| it.attempt.is_some() && it.desire.standing == DesireStatus::Pursued)
    }

    /// Whether the policy asks a busy agent to look up from its work.
    fn wants_to_reconsider(&self) -> bool {
        let Since { beliefs_changed, watched_changed, steps, .. } = self.since;
        // An agent that pays to think must get something done in between.
        let has_worked = self.settings.cost == 0 || steps > 0;
        match self.settings.reconsider {
            Reconsider::Always => beliefs_changed && has_worked,
            Reconsider::Never => false,
            Reconsider::Every(period) => steps >= period,
            Reconsider::On(_) => watched_changed && has_worked,
        }
    }
}

impl Mind {
    /// What it is committed to, then what else it wanted when it last deliberated.
    pub fn desires(&self) -> Vec<Desire> {
        let Some(deliberator) = &self.deliberator else { return Vec::new() };
        let view = |it: &Commitment| match it.desire.standing {
            DesireStatus::Pursued if it.blocked_at.is_some() => {
                Desire { standing: DesireStatus::Blocked, ..it.desire.clone() }
            }
            _ => it.desire.clone(),
        };
        deliberator
            .commitments
            .iter()
            .map(view)
            .chain(deliberator.passed_over.iter().cloned())
            .collect()
    }
}

fn variable(index: u32) -> Term {
    Term::Var(Var::new(index, Symbol::ANONYMOUS))
}

/// For `desire` and `maintain`, a query that binds variable 2 to the list of all their answers.
static ALL_WANTED: LazyLock<[(Symbol, Query); 2]> = LazyLock::new(|| {
    [Symbol::DESIRE, Symbol::MAINTAIN].map(|name| {
        let wanted = Term::structure(name, [variable(0), variable(1)]);
        (name, Query::compile(&Query::find_all(wanted.clone(), wanted, variable(2)), 3).0)
    })
});

impl Reasoner<'_> {
    #[inline]
    pub(super) fn deliberator(&mut self) -> Option<&mut Deliberator> {
        self.agent.mind.deliberator.as_deref_mut()
    }

    /// Lets go of the commitments that have ended, deliberates if it is time to, and pursues the rest.
    #[inline(never)]
    pub(super) fn review(&mut self) -> Option<()> {
        if self.deliberator()?.since.beliefs_changed || self.deliberator()?.since.attempt_ended {
            self.release_finished();
        }
        let deliberator = self.deliberator()?;
        let Since { attempt_ended, beliefs_changed, .. } = deliberator.since;
        let must_choose = if deliberator.is_busy() {
            deliberator.pondering.is_none() && deliberator.wants_to_reconsider()
        } else {
            beliefs_changed
        };
        if must_choose && deliberator.is_busy() && deliberator.settings.cost > 0 {
            deliberator.pondering = Some((deliberator.settings.cost, None));
        }
        let was_pondering = deliberator.pondering.is_some();
        if !self.pay_for_reconsidering() && (must_choose || attempt_ended || was_pondering) {
            self.deliberate();
        }
        self.deliberator()?.since.needs_review = false;
        self.pursue();
        Some(())
    }

    /// Whether the agent believes a ground formula. If the trace is on, the evidence is left to take.
    #[inline(always)]
    fn believes(&mut self, formula: &Term) -> bool {
        self.mind().beliefs.has(formula.key()) && self.can_prove(formula)
    }

    #[inline(never)]
    fn can_prove(&mut self, formula: &Term) -> bool {
        let answer = self.first_compiled_answer(&Term::Nil, &Query::call(formula.clone()), 0);
        answer.map(|answer| answer.is_some()).unwrap_or_else(|fault| {
            self.warn(Location::NOWHERE, format!("{fault}, so {formula:#} counts as false"));
            false
        })
    }

    #[inline(always)]
    fn believes_that<const N: usize>(&mut self, name: Symbol, args: [&Term; N]) -> bool {
        let predicate = Predicate { functor: Functor::plain(name), arity: N as u32 };
        let mind = &mut self.agent.mind;
        if !mind.beliefs.has(predicate.into()) {
            return false;
        } else if mind.beliefs.rules_out_first(predicate.into(), args[0]) {
            mind.intentions.skip_id();
            return false;
        }
        self.can_prove(&Term::structure(name, args.map(Term::clone)))
    }

    fn is_achieved(&mut self, goal: &Term) -> bool {
        self.believes_that(Symbol::ACHIEVED, [goal]) || self.believes(goal)
    }

    fn release_finished(&mut self) -> Option<()> {
        let mut index = 0;
        while let Some(Commitment { id, desire, strategy, .. }) =
            self.deliberator()?.commitments.get(index)
        {
            let (id, goal, strategy) = (*id, desire.goal.clone(), *strategy);
            if self.is_achieved(&goal) {
                self.release(id, Release::Achieved);
                self.remove_met_desire(&goal);
            } else if strategy >= Strategy::SingleMinded
                && self.believes_that(Symbol::IMPOSSIBLE, [&goal])
            {
                self.release(id, Release::Impossible);
            } else {
                index += 1;
            }
        }
        Some(())
    }

    /// A desire that is a fact is removed once it is met. One to maintain something stays.
    pub(super) fn remove_met_desire(&mut self, goal: &Term) {
        self.forget(&Term::structure(Symbol::DESIRE, [goal.clone(), variable(0)]));
    }

    /// Every goal that is wanted, with the highest priority that it is given.
    fn options(&mut self) -> Vec<Desire> {
        let mut options: Vec<Desire> = Vec::new();
        for (name, query) in &*ALL_WANTED {
            let (name, list) = (*name, variable(2));
            let predicate = Predicate { functor: Functor::plain(name), arity: 2 };
            if !self.mind().beliefs.has(predicate.into()) {
                continue;
            }
            let answers = self.first_compiled_answer(&list, query, 3).unwrap_or_else(|fault| {
                self.warn(Location::NOWHERE, format!("{fault}, so {name}/2 has no answers"));
                None
            });
            for answer in answers.iter().flat_map(Term::items).take(MAX_DESIRES) {
                let (goal, priority) = match answer.args() {
                    [goal, Term::Number(priority)]
                        if goal.is_ground()
                            && goal.functor().is_some()
                            && !priority.get().is_nan() =>
                    {
                        (goal, priority.get())
                    }
                    _ => {
                        self.warn(
                            Location::NOWHERE,
                            format!(
                                "{:#} needs a goal without variables, and a number",
                                answer.detached()
                            ),
                        );
                        continue;
                    }
                };
                match options.iter_mut().find(|option| option.goal == *goal) {
                    Some(option) => option.priority = option.priority.max(priority),
                    None => options.push(Desire {
                        goal: goal.clone(),
                        priority,
                        is_maintained: name == Symbol::MAINTAIN,
                        strategy: None,
                        standing: DesireStatus::Pursued,
                    }),
                }
            }
        }
        options
    }

    /// Commits to a compatible set of goals, by priority. Of equals, a commitment stands.
    fn deliberate(&mut self) -> Option<()> {
        let mut options = self.options();
        let mut contenders: Vec<(Desire, Option<CommitmentId>)> = Vec::new();
        for Commitment { id, desire, strategy, .. } in self.deliberator()?.commitments.clone() {
            match options.iter().position(|option| option.goal == desire.goal) {
                Some(index) => contenders.push((
                    Desire { priority: options.remove(index).priority, ..desire },
                    Some(id),
                )),
                None if strategy == Strategy::OpenMinded => self.release(id, Release::Unwanted),
                None => contenders.push((desire, Some(id))),
            }
        }
        contenders.extend(options.into_iter().map(|option| (option, None)));
        contenders.sort_by(|(a, _), (b, _)| b.priority.total_cmp(&a.priority));

        let (mut pursued, mut passed_over) = (Vec::new(), Vec::new());
        for (mut desire, commitment) in contenders {
            desire.standing = self.standing(&desire.goal, commitment.is_some(), &pursued);
            if desire.standing == DesireStatus::Pursued {
                pursued.push(desire.goal.clone());
            }
            match commitment {
                Some(id) => {
                    self.deliberator()?.commitments.iter_mut().find(|it| it.id == id)?.desire =
                        desire
                }
                None if desire.standing == DesireStatus::Pursued => self.commit(desire)?,
                None if desire.standing == DesireStatus::Achieved && !desire.is_maintained => {
                    self.remove_met_desire(&desire.goal)
                }
                None => passed_over.push(desire),
            }
        }
        let deliberator = self.deliberator()?;
        (deliberator.passed_over, deliberator.since) = (passed_over, Since::default());
        self.record(|mind| Record::Deliberated { desires: mind.desires() });
        Some(())
    }

    fn standing(&mut self, goal: &Term, is_committed: bool, pursued: &[Term]) -> DesireStatus {
        if !is_committed && self.is_achieved(goal) {
            return DesireStatus::Achieved;
        }
        if !is_committed && self.believes_that(Symbol::IMPOSSIBLE, [goal]) {
            return DesireStatus::Impossible;
        }
        let mut conflicts = |other: &&Term| {
            self.believes_that(Symbol::CONFLICT, [goal, other])
                || self.believes_that(Symbol::CONFLICT, [other, goal])
        };
        match pursued.iter().find(&mut conflicts).cloned() {
            Some(rival) if is_committed => DesireStatus::Preempted(rival),
            Some(rival) => DesireStatus::Outranked(rival),
            None => DesireStatus::Pursued,
        }
    }

    fn commit(&mut self, mut desire: Desire) -> Option<()> {
        let question = Term::structure(Symbol::COMMITMENT, [desire.goal.clone(), variable(0)]);
        let own = self.first_answer(&variable(0), &question).ok().flatten();
        let strategy = own
            .and_then(|it| Strategy::named(it.name()?.as_str()))
            .or(self.deliberator()?.settings.commitment)?;
        desire.strategy = Some(strategy);
        let deliberator = self.deliberator()?;
        deliberator.last_id.0 += 1;
        let id = deliberator.last_id;
        let (attempt, spent, blocked_at) = Default::default();
        deliberator.commitments.push(Commitment {
            id,
            desire: desire.clone(),
            strategy,
            attempt,
            spent,
            blocked_at,
        });
        if self.trace.is_on() {
            let name = if desire.is_maintained { Symbol::MAINTAIN } else { Symbol::DESIRE };
            let formula = Term::structure(name, [desire.goal.clone(), variable(0)]);
            let evidence = self.explain_on_copy(&formula).unwrap_or_default();
            self.record(|_| Record::Committed { commitment: id, desire, evidence });
        }
        Some(())
    }
}

impl Keyed for Deliberator {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self {
            settings,
            commitments,
            passed_over,
            lessons,
            changes,
            since,
            pondering,
            last_id: _,
        } = self;
        key.list(commitments, |key, commitment| {
            let Commitment { id: _, desire, strategy, attempt, spent, blocked_at } = commitment;
            desire.write_key(key);
            key.plain((*strategy as u8, blocked_at.map(|it| it == *changes)));
            key.list(attempt, |key, attempt| attempt.write_key(key, *changes));
            key.list(spent, KeyWriter::plan);
        });
        key.each(passed_over);
        key.list(lessons, |key, (event, lesson)| {
            key.event(*event);
            key.each(lesson);
        });
        let Since { needs_review, beliefs_changed, watched_changed, attempt_ended, steps } = *since;
        let enough = if let Reconsider::Every(period) = settings.reconsider { period } else { 1 };
        key.plain((needs_review, beliefs_changed, watched_changed, attempt_ended));
        key.plain(steps.min(enough));
        key.list(pondering, |key, (turns, attempt)| {
            key.plain(turns);
            key.list(attempt, |key, attempt| attempt.write_key(key, *changes));
        });
    }
}

impl Keyed for Desire {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { goal, priority, is_maintained, strategy, standing } = self;
        goal.write_key(key);
        key.plain((priority.to_bits(), is_maintained, strategy.map(|it| it as u8)));
        key.plain(std::mem::discriminant(standing));
        if let DesireStatus::Preempted(rival) | DesireStatus::Outranked(rival) = standing {
            rival.write_key(key);
        }
    }
}
