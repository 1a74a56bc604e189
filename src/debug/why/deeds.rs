//! Why something did happen: an action, a belief, a goal or a message.

use super::origins::cause_of;
use super::{Explanation, Inquiry, Node};
use crate::agentspeak::term::{Form, Location, StepKind, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Function, Ground, Record, Site};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{bare, written};
use crate::debug::{mind, pattern};
use crate::game::Logged;
use crate::learn::names;

/// How far back a plain agent's steps are read for one that did something.
const RECALLED_STEPS: usize = 10_000;

/// The action or internal action that a step calls.
pub(in crate::debug) fn call_in(formula: &Term) -> Option<&Term> {
    let is_call = formula.as_form() == Some(Form::Step(StepKind::Do));
    formula.args().first().filter(|call| is_call && call.functor().is_some())
}

impl Inquiry<'_> {
    /// An agent's actions on its environment, latest first.
    pub(super) fn actions(&self, agent: AgentId) -> impl Iterator<Item = (Entry, Term)> {
        self.history.search(Topic::actions(agent), self.present()).filter_map(|entry| {
            let Record::Acted { term, .. } = entry.record().clone() else { return None };
            Some((entry, term))
        })
    }

    /// The latest step that calls something that `wanted` accepts.
    pub(super) fn last_call(
        &self,
        agent: AgentId,
        wanted: impl Fn(&Term) -> bool,
    ) -> Option<Entry> {
        self.history.search(Topic::steps(agent), self.present()).take(RECALLED_STEPS).find(|entry| {
            matches!(entry.record(), Record::Step { formula, .. } if call_in(formula).is_some_and(&wanted))
        })
    }

    pub(super) fn last_action(&self, agent: AgentId) -> Explanation {
        let seat = self.now.world.simulation().and_then(|game| game.seat_of(agent));
        let chosen = |line: &Logged| line.tick > 0 && line.event.actor() == seat;
        if let Some(index) = seat.and_then(|_| self.now.world.log().iter().rposition(chosen)) {
            // A mind may ask for its next action before the game asks for it.
            let logged = self.history.ledger.events[index].0;
            let ahead = self.actions(agent).next().filter(|(entry, _)| entry.spot.moment > logged);
            return ahead.map_or_else(|| self.game_event(index), |(entry, _)| self.record(&entry));
        }
        // With no game to act on, printing and sending are what an agent does.
        let is_outward = |call: &Term| {
            let name = call.name().map_or("", |name| name.as_str());
            !name.contains('.') || [".print", ".println", ".send", ".broadcast"].contains(&name)
        };
        let last_step = || self.history.search(Topic::steps(agent), self.present()).next();
        match self.last_call(agent, is_outward).or_else(last_step) {
            Some(entry) => self.record(&entry),
            None => Explanation::plain(format!("{} has done nothing yet.", self.voice.name(agent))),
        }
    }

    /// Why any record came about.
    pub(super) fn record(&self, entry: &Entry) -> Explanation {
        let name = self.voice.name(entry.agent());
        match entry.record() {
            Record::Failed { .. } => self.failure(entry),
            Record::Committed { .. } | Record::Released { .. } => self.commitment(entry),
            Record::Selected(selection) => {
                let site = Site {
                    intention: selection.intention,
                    frame: selection.event,
                    at: Location::NOWHERE,
                };
                let chain = self.chain(entry.agent(), site, RecordId::end_of(entry.spot.moment));
                let headline =
                    dated(&format!("{name} {}", self.voice.deed(entry.record())), entry.tick());
                Explanation::new(
                    self.summary(&headline, entry.agent(), &chain),
                    self.chain_nodes(&chain),
                )
            }
            Record::Acted { .. } if let Some(line) = self.line_of(entry) => self.game_event(line),
            record => {
                self.account(entry, &dated(&self.voice.clause(entry.agent(), record), entry.tick()))
            }
        }
    }

    /// `headline`, its reasons, and under them the record and all that led to it.
    pub(super) fn account(&self, entry: &Entry, headline: &str) -> Explanation {
        let mut top = self.record_node(entry);
        let Some(Cause::Step(site)) = cause_of(entry.record()) else {
            let summary = format!("{headline}{}", self.provenance(entry));
            self.unfold(&mut top);
            top.children.iter_mut().for_each(|child| self.unfold(child));
            top.children.iter_mut().for_each(|child| child.open = true);
            return Explanation::new(summary, vec![top.opened()]);
        };
        let chain = self.chain(entry.agent(), site, entry.spot);
        let mut nodes = vec![Node { more: None, ..top }];
        let turns = Self::rankings(entry, |function| function == Function::Intention);
        nodes.extend(turns.iter().filter_map(|ranking| self.ranking_node(ranking)));
        nodes.extend(self.q_choice(entry, &chain));
        nodes.extend(self.chain_nodes(&chain));
        Explanation::new(self.summary(headline, entry.agent(), &chain), nodes)
    }

    pub(super) fn belief(&self, agent: AgentId, literal: &Term) -> Explanation {
        let Some(evidence) =
            mind::explain(&self.now.world, agent, literal).filter(|e| e.failed.is_none())
        else {
            return self.why_not(agent, literal);
        };
        let name = self.voice.name(agent);
        let mut nodes = self.proof_at(agent, self.present(), &evidence.proof);
        let [proof] = &evidence.proof[..] else {
            let summary = format!(
                "For {name}, {} holds because {}.",
                written(literal),
                self.grounds(agent, &evidence.proof)
            );
            return Explanation::new(summary, nodes);
        };
        if let Some([state, action, _]) = names::ST_ACT.arguments(&proof.goal) {
            return self.cell(agent, state, action, self.now.moment);
        }
        let headline = format!("{name} believes {}", bare(&proof.goal));
        let summary = match &proof.ground {
            Ground::Belief { belief, .. } => match self.acquisition(agent, *belief, self.present())
            {
                Some(entry) => {
                    return self
                        .account(&entry, &format!("{headline}, since tick {},", entry.tick()));
                }
                None => format!("{headline} because its program starts with that belief."),
            },
            Ground::Rule { .. } => {
                format!("{headline} by a rule, because {}.", self.grounds(agent, &proof.children))
            }
            _ => format!("For {name}, {} holds.", written(&proof.goal)),
        };
        nodes.iter_mut().for_each(|node| node.open = true);
        Explanation::new(summary, nodes)
    }

    /// The latest raising of an event that matches.
    pub(super) fn last_raised(
        &self,
        agent: AgentId,
        kind: TriggerKind,
        literal: &Term,
        before: RecordId,
    ) -> Option<Entry> {
        self.history.search(Topic::trigger(agent, literal.name()?), before).find(|entry| {
            matches!(entry.record(), Record::Raised { trigger, .. }
                if trigger.kind == kind && pattern::loosely(literal, &trigger.literal).is_some())
        })
    }

    pub(super) fn goal(&self, agent: AgentId, goal: &Term) -> Explanation {
        let raised = [
            TriggerKind::Achieve,
            TriggerKind::Test,
            TriggerKind::BeliefAdded,
            TriggerKind::BeliefRemoved,
        ]
        .into_iter()
        .find_map(|kind| self.last_raised(agent, kind, goal, self.present()));
        match self.last_commitment(agent, goal).or(raised) {
            Some(entry) => self.record(&entry),
            None => self.why_not_goal(agent, goal),
        }
    }

    pub(super) fn term(&self, agent: AgentId, term: &Term) -> Explanation {
        let matches = |found: &Term| pattern::loosely(term, found).is_some();
        let change = |literal: &Term, added: bool| {
            self.history.search(Topic::predicate(agent, literal.name()?), self.present()).find(
                |entry| match entry.record() {
                    Record::BeliefAdded { literal: found, .. } if added => {
                        pattern::loosely(literal, found).is_some()
                    }
                    Record::BeliefRemoved { literal: found, .. } if !added => {
                        pattern::loosely(literal, found).is_some()
                    }
                    _ => false,
                },
            )
        };
        let entry = match (term.as_form(), term.args()) {
            (Some(Form::Step(StepKind::Achieve | StepKind::Spawn)), [goal]) => {
                return self.goal(agent, goal);
            }
            (Some(Form::Step(StepKind::Add)), [literal]) => change(literal, true),
            (Some(Form::Step(StepKind::Remove)), [literal]) => change(literal, false),
            _ => {
                let acted = self.actions(agent).find(|(_, action)| matches(action));
                let held = mind::held_like(&self.now.world, agent, term);
                match (acted, held) {
                    (Some((entry, _)), _) => Some(entry),
                    _ if term.name().is_some_and(|name| name.as_str().starts_with('.')) => {
                        self.last_call(agent, matches)
                    }
                    (None, Some(literal)) => return self.belief(agent, &literal),
                    (None, None) => self
                        .last_raised(agent, TriggerKind::Achieve, term, self.present())
                        .or_else(|| self.last_sent(matches).filter(|sent| sent.agent() == agent)),
                }
            }
        };
        entry.map_or_else(|| self.why_not(agent, term), |entry| self.record(&entry))
    }

    /// The latest message, from anyone, with such a content.
    pub(super) fn last_sent(&self, wanted: impl Fn(&Term) -> bool) -> Option<Entry> {
        let mut mail =
            self.history.ledger.mail.until(self.now.moment).rev().map(|(_, entry)| entry);
        mail.find(|entry| matches!(entry.record(), Record::Sent { message, .. } if wanted(&message.content))).cloned()
    }
}

/// A clause with its tick, placed so that a quotation still ends the clause.
pub(super) fn dated(clause: &str, tick: u32) -> String {
    match clause.split_once(" said: ") {
        Some((speaker, words)) => {
            format!("At tick {tick} {speaker} said \"{}\"", words.trim_end_matches('.'))
        }
        None if tick == 0 => format!("{clause} at the start"),
        None => format!("{clause} at tick {tick}"),
    }
}
