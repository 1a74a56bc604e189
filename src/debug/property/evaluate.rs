//! The answers of a formula at one moment.

use std::ops::Range;

use super::formula::{Formula, Kind, Question};
use crate::agentspeak::fault::{Failure, Fault};
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Form, Symbol, Term, Var};
use crate::agentspeak::trace::{AgentId, Named, Record};
use crate::debug::pattern::{call_in, exactly, loosely, substitute_shapes};
use crate::debug::phrases::is_internal;
use crate::debug::target::Target;

/// A state, and the step that led to it.
pub(crate) struct View<'a> {
    target: &'a dyn Target,
    records: &'a [(AgentId, Record)],
    pub(super) events: Range<usize>,
    /// What a person or an outside program chose.
    pub(super) choice: Option<(AgentId, Term)>,
}

impl<'a> View<'a> {
    pub fn new(target: &'a dyn Target, records: &'a [(AgentId, Record)]) -> Self {
        Self { target, records, events: 0..0, choice: None }
    }

    pub(super) fn target(&self) -> &dyn Target {
        self.target
    }

    /// `known` as each answer extends it.
    pub(super) fn answers(&self, formula: &Formula, known: &Named) -> Result<Vec<Named>, Fault> {
        let mut found = Vec::new();
        match (&formula.kind, self.target.minds()) {
            (Kind::And(parts), _) => {
                found.push(known.clone());
                for part in parts {
                    for earlier in std::mem::take(&mut found) {
                        found.extend(self.answers(part, &earlier)?);
                    }
                }
            }
            (Kind::Or(parts), _) => {
                for part in parts {
                    found.extend(self.answers(part, known)?);
                }
            }
            (Kind::Not(inner), _) => {
                found.extend(self.answers(inner, known)?.is_empty().then(|| known.clone()))
            }
            (Kind::Fact(name), _) => {
                let facts = self.target.facts(name, self.events.clone());
                found.extend(facts.iter().flat_map(|fact| cases(&formula.term, fact, known)));
            }
            (Kind::Test, Some(system)) => {
                let test = filled(&formula.term, known);
                match test.compares_true() {
                    Some(holds) => found.extend(holds.then(|| known.clone())),
                    None if system.agent_count() == 0 => {}
                    None => found = proofs(system, AgentId::default(), &test, known)?,
                }
            }
            (Kind::About(question, parts), Some(system)) => {
                for (agent, known) in self.agents(system, *question, &parts[0], known) {
                    self.ask(system, agent, *question, &parts[1..], &known, &mut found)?;
                }
            }
            (_, None) => {}
        }
        Ok(found)
    }

    /// The agents that a term can stand for. A variable leaves out the mind of a world.
    fn agents(
        &self,
        system: &System,
        question: Question,
        who: &Term,
        known: &Named,
    ) -> Vec<(AgentId, Named)> {
        let (who, platform) = (filled(who, known), system.platform());
        let agents: Vec<_> = match (question, who.as_atom()) {
            (Question::Does | Question::Fails | Question::Sends, _) => {
                let chooser = self.choice.iter().map(|(agent, _)| *agent);
                let mut all: Vec<_> = self.records.iter().map(|it| it.0).chain(chooser).collect();
                all.sort_unstable();
                all.dedup();
                all
            }
            (_, Some(name)) => platform.find(name).into_iter().collect(),
            (_, None) => system.living().collect(),
        };
        let named =
            |agent| Some((agent, joined(known, exactly(&who, &Term::Atom(platform.name(agent)))?)));
        agents.into_iter().filter_map(named).collect()
    }

    fn ask(
        &self,
        system: &System,
        agent: AgentId,
        question: Question,
        parts: &[Term],
        known: &Named,
        found: &mut Vec<Named>,
    ) -> Result<(), Fault> {
        let (mind, wanted) = (system.agent(agent).mind(), &parts[parts.len() - 1]);
        let records = self.records.iter().filter(|it| it.0 == agent).map(|it| &it.1);
        let mut offer = |term: &Term| found.extend(cases(wanted, term, known));
        match question {
            Question::Believes => found.extend(beliefs(system, agent, wanted, known)?),
            Question::Desires => {
                mind.achievement_goals().for_each(|(goal, _)| offer(&goal));
                mind.desires().iter().for_each(|desire| offer(&desire.goal));
            }
            Question::Intends => {
                mind.achievement_goals().filter(|it| it.1).for_each(|(goal, _)| offer(&goal))
            }
            Question::Does => {
                let actions = records.filter_map(|record| match record {
                    Record::Acted { term, .. } => Some(term),
                    Record::Step { formula, .. } if is_internal(wanted) => call_in(formula),
                    _ => None,
                });
                let chosen = self.choice.iter().filter(|it| it.0 == agent).map(|it| &it.1);
                actions.chain(chosen).for_each(offer);
            }
            Question::Fails => {
                for failure in unhandled(records) {
                    let nameless = failure.goals().next().is_none().then_some(&failure.code);
                    failure.goals().chain(nameless).for_each(&mut offer);
                }
            }
            Question::Sends => {
                for record in records {
                    let Record::Sent { message, .. } = record else { continue };
                    let to = cases(&parts[0], &Term::Atom(message.to), known);
                    let kind = Term::Atom(message.performative);
                    let heads = to.iter().flat_map(|known| cases(&parts[1], &kind, known));
                    found.extend(heads.flat_map(|known| cases(wanted, &message.content, &known)));
                }
            }
        }
        Ok(())
    }
}

/// The failures that an agent was warned of. It is not if a plan, a commitment or an asker takes one.
fn unhandled<'r>(records: impl Iterator<Item = &'r Record>) -> impl Iterator<Item = &'r Failure> {
    let mut latest: Option<&Failure> = None;
    records.filter_map(move |record| match record {
        Record::Failed { failure, search, .. } => {
            latest = search.iter().all(|asked| !asked.has_handler).then_some(&**failure);
            None
        }
        Record::Warned { at, .. } => latest.take_if(|failure| failure.at == *at),
        _ => None,
    })
}

fn beliefs(
    system: &System,
    agent: AgentId,
    formula: &Term,
    known: &Named,
) -> Result<Vec<Named>, Fault> {
    let (formula, held) = (filled(formula, known), system.agent(agent).mind().beliefs());
    let is_simple =
        |it: &Term| it.args().is_empty() && it.as_form().is_none() && !it.is_annotated();
    // The solver needs a copy of the mind, which most questions can do without.
    if let Some(predicate) = formula.predicate()
        && formula.args().iter().all(is_simple)
        && !(formula.is_annotated() || is_internal(&formula) || formula == Term::TRUE)
        && held.of(predicate).all(|it| it.rule.is_none() && it.head.literal().is_ground())
    {
        let cases = held.of(predicate).filter_map(|fact| exactly(&formula, fact.head.literal()));
        return Ok(cases.map(|new| joined(known, new)).collect());
    }
    proofs(system, agent, &formula, known)
}

fn proofs(
    system: &System,
    agent: AgentId,
    formula: &Term,
    known: &Named,
) -> Result<Vec<Named>, Fault> {
    let answers = system.query_state(agent, &formula.detached())?;
    Ok(answers.into_iter().map(|new| joined(known, new)).collect())
}

/// The ways in which `term` is a case of `pattern`. A bare name stands for any arguments.
fn cases(pattern: &Term, term: &Term, known: &Named) -> Vec<Named> {
    let (bare, annotations) = match (pattern.as_form(), pattern.args()) {
        (Some(Form::Annotated), [variable, annotations]) => (variable.clone(), annotations),
        _ => (pattern.without_annotations(), pattern.annotations()),
    };
    let first = match bare {
        Term::Atom(_) => loosely(&bare, term),
        _ => exactly(&filled(&bare, known), &term.without_annotations()),
    };
    let first = first.map(|new| joined(known, new)).into_iter().collect();
    annotations.items().fold(first, |earlier: Vec<Named>, wanted| {
        let extend = |known| {
            let (known, wanted): (&Named, _) = (known, filled(wanted, known));
            let cases = term.annotations().items().filter_map(move |it| exactly(&wanted, it));
            cases.map(move |new| joined(known, new))
        };
        earlier.iter().flat_map(extend).collect()
    })
}

pub(super) fn filled(term: &Term, known: &Named) -> Term {
    if known.is_empty() { term.clone() } else { substitute_shapes(term, known) }
}

/// What is still open in a new value becomes `_`.
fn joined(known: &Named, new: Named) -> Named {
    let blanked = |(name, value): (Symbol, Term)| match value {
        Term::Var(_) => None,
        _ if value.is_ground() => Some((name, value)),
        _ => Some((name, substitute_shapes(&Term::Var(Var::new(0, name)), &[(name, value)]))),
    };
    known.iter().cloned().chain(new.into_iter().filter_map(blanked)).collect()
}
