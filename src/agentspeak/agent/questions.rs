//! Answering other agents' questions from beliefs.

use super::{Mind, Reasoner};
use crate::agentspeak::beliefs::Sourced;
use crate::agentspeak::bindings::Bindings;
use crate::agentspeak::code::is_internal_action;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Symbol, Term, Var};
use crate::agentspeak::trace::Trace;

/// To another agent, `source(self)` would say nothing.
pub(super) fn without_own_source(literal: &Term) -> Term {
    let own = Term::structure(Symbol::SOURCE, [Term::Atom(Symbol::SELF)]);
    let others = literal.annotations().items().filter(|it| **it != own).cloned();
    literal.with_annotations(Term::list(others.collect::<Vec<_>>()))
}

/// A detached query, made to take whatever other annotations its answer has.
fn open_to_annotations(query: &Term) -> Term {
    let asked = query.annotations();
    if is_internal_action(query) || !matches!(asked.list_end(), Term::Nil) {
        return query.clone();
    }
    let rest = Term::Var(Var::new(query.slot_count(), Symbol::ANONYMOUS));
    query.with_annotations(Term::list_with_tail(asked.items().cloned().collect::<Vec<_>>(), rest))
}

impl Mind {
    /// Its beliefs and rules, without its percepts, plans or intentions.
    fn without_secrets(&self) -> Result<Self, Fault> {
        let mut beliefs = self.beliefs.clone();
        let is_percept = |source: Term| source.as_atom() == Some(Symbol::PERCEPT);
        for clause in self.beliefs.iter().filter(|it| it.head.sources().any(is_percept)) {
            let fact = clause.head.literal().without_annotations();
            let mut bindings = Bindings::default();
            bindings.allocate(fact.slot_count());
            beliefs.remove(&Sourced::implying(Symbol::PERCEPT, fact), &mut bindings)?;
        }
        Ok(Self { beliefs, ..Self::default() })
    }
}

impl Reasoner<'_> {
    /// The first answer to a detached question that the agent may give away.
    pub(super) fn disclose_one(&mut self, question: &Term) -> Result<Option<Term>, Fault> {
        let query = open_to_annotations(question);
        let answer = self.in_public(|agent| agent.first_answer(&query, &query))?;
        Ok(answer.as_ref().map(without_own_source))
    }

    /// All the answers that it may give away, as a list.
    pub(in crate::agentspeak) fn disclose_all(&mut self, question: &Term) -> Result<Term, Fault> {
        let query = open_to_annotations(question);
        let answers = self.in_public(|agent| agent.all_answers(&query, &query))?;
        let mut bindings = Bindings::default();
        let apart = answers.iter().map(|answer| bindings.import(without_own_source(answer)));
        Ok(Term::list(apart.collect::<Result<Vec<_>, _>>()?))
    }

    /// A player is questioned on a copy that has no percepts, so that no rule or internal action in
    /// a question can reveal one or change the player.
    fn in_public<T>(
        &mut self,
        prove: impl FnOnce(&mut Reasoner<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if !self.platform.is_seated(self.agent.id) {
            return prove(self);
        }
        let (mut agent, mut platform) = (self.agent.clone(), self.platform.clone());
        agent.mind = self.agent.mind.without_secrets()?;
        let mut trace = Trace::off();
        let mut copy = Reasoner::new(&mut agent, &mut platform, &mut trace);
        let outcome = prove(&mut copy);
        let waiting =
            self.platform.reachable_from(self.id()).map(|it| self.platform.mailbox(it).len());
        let copied = self.agent.mind.beliefs.iter().count() + waiting.sum::<usize>();
        self.outcome.work += copy.outcome.work + copied as u64;
        outcome
    }
}
