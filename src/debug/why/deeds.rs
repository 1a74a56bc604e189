//! Why something did happen: an action, a line of the log, a belief, a goal or a message.

use super::failure::no_plan;
use super::origins::cause_of;
use super::{Explanation, Inquiry, Node, NodeKind};
use crate::agentspeak::term::{Form, Location, StepKind, Term, TriggerKind};
use crate::agentspeak::trace::{ActionId, AgentId, Cause, Function, Ground, Record, Site};
use crate::debug::history::{Entry, Spot, Topic};
use crate::debug::voice::{self, bare, written};
use crate::debug::{Moment, mind, pattern};
use crate::game::{GameEvent, Logged, Stall};
use crate::sim;

/// How far back a plain agent's steps are read for one that did something.
const RECALLED_STEPS: usize = 10_000;
/// The percepts with which a game asks for a choice.
const QUESTIONS: &[&str] = &["turn", "speak", "ballot", "dispute", "advantage", "new_st"];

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

    pub(super) fn game_event(&self, index: usize) -> Explanation {
        let (Some(game), Some(narrator)) = (self.now.world.simulation(), self.voice.narrator())
        else {
            return Explanation::plain("There is no game here.");
        };
        let Some(line) = self.now.world.log().get(index) else {
            return Explanation::plain("That has not happened yet.");
        };
        let moment = self.history.ledger.events[index].0;
        let said = narrator.event(&line.event);
        let agent = line.event.actor().map(|seat| game.agent_of(seat));
        let ground = |kind, text: &str| {
            let node = Node { agent, moment: Some(moment), ..Node::new(kind, text) };
            Explanation::new(format!("{}: {text}.", dated(&said, line.tick)), vec![node])
        };
        match (line.event, game.cause(index)) {
            (
                GameEvent::Expelled { .. }
                | GameEvent::Acquitted { .. }
                | GameEvent::NobodyExpelled { .. },
                _,
            ) => self.verdict(index, &said),
            (_, Some(sim::Cause::Human)) => ground(NodeKind::Human, "a human player chose that"),
            (_, Some(sim::Cause::Forced)) => ground(NodeKind::Human, "you forced that action"),
            (_, Some(sim::Cause::Agent { agent, request }))
                if let Some(entry) = self.action(agent, request, moment) =>
            {
                self.game_action(&entry, index)
            }
            (GameEvent::Stalled { seat, reason: Stall::UnknownAction }, _)
                if let Some(entry) = self.unknown_action(game.agent_of(seat), moment) =>
            {
                self.game_action(&entry, index)
            }
            (GameEvent::Ended(_), _) => {
                let node = Node::new(NodeKind::Note, "the rules of the game brought that about");
                let node = Node { moment: Some(moment), ..node };
                Explanation::new(format!("{said}. That was at tick {}.", line.tick), vec![node])
            }
            (GameEvent::Stalled { seat, .. }, _) => self.stall(game.agent_of(seat), &said, moment),
            _ if moment == Moment::START => {
                ground(NodeKind::Random, "the scenario and the seed decide the set-up")
            }
            _ => ground(NodeKind::Note, "the rules of the game brought that about"),
        }
    }

    /// The first line of the game's log that an action has led to.
    pub(super) fn line_of(&self, acted: &Entry) -> Option<usize> {
        let (Record::Acted { action, term, .. }, Some(game)) =
            (acted.record(), self.now.world.simulation())
        else {
            return None;
        };
        let cause = Some(sim::Cause::Agent { agent: acted.agent(), request: *action });
        let log = self.now.world.log();
        // An action that the game does not know is logged with no cause.
        let unknown = game
            .seat_of(acted.agent())
            .filter(|_| game.vocabulary().action(term).is_none())
            .map(|seat| GameEvent::Stalled { seat, reason: Stall::UnknownAction });
        (acted.beat.events.start..log.len())
            .find(|&line| game.cause(line) == cause || Some(log[line].event) == unknown)
    }

    pub(super) fn action(&self, agent: AgentId, id: ActionId, moment: Moment) -> Option<Entry> {
        let mut actions = self.history.search(Topic::actions(agent), Spot::end_of(moment));
        actions
            .find(|entry| matches!(entry.record(), Record::Acted { action, .. } if *action == id))
    }

    /// The latest action by a moment that is not one of the game's.
    fn unknown_action(&self, agent: AgentId, moment: Moment) -> Option<Entry> {
        let vocabulary = self.now.world.simulation()?.vocabulary();
        self.history.search(Topic::actions(agent), Spot::end_of(moment)).find(|entry| {
            matches!(entry.record(), Record::Acted { term, .. } if vocabulary.action(term).is_none())
        })
    }

    /// An action, told as the first line of the log that it led to, and then as line `index`.
    fn game_action(&self, acted: &Entry, index: usize) -> Explanation {
        let Some(narrator) = self.voice.narrator() else { return self.record(acted) };
        let log = self.now.world.log();
        let own = &log[self.line_of(acted).unwrap_or(index)];
        let headline = match own.event {
            GameEvent::Refused { .. } | GameEvent::Stalled { .. } => {
                let (told, tried) = (narrator.event(&own.event), self.voice.deed(acted.record()));
                format!("{told}. It {}", dated(&tried.replacen("did", "tried", 1), own.tick))
            }
            // The log tells of the finding, but the reason is a reason for reporting it.
            GameEvent::MeetingCalled { body: Some(_), .. } => {
                dated(&format!("{} reported a body", self.voice.name(acted.agent())), own.tick)
            }
            event => match narrator.event(&event) {
                // An outcome after a comma is not what the reason is a reason for.
                told if told.contains(", ") && !matches!(event, GameEvent::Said { .. }) => {
                    format!("At tick {} {told}; it did so", own.tick)
                }
                told => dated(&told, own.tick),
            },
        };
        let mut explanation = self.account(acted, &headline);
        let asked = &log[index].event;
        let is_aftermath = asked.actor().is_none() && !matches!(asked, GameEvent::Counted { .. });
        if is_aftermath {
            explanation.summary = format!("{}. {}", narrator.event(asked), explanation.summary);
        }
        explanation
    }

    /// The outcome of a dispute or a ballot, by the votes that made it.
    fn verdict(&self, index: usize, said: &str) -> Explanation {
        use GameEvent::{Accused, Answered, MeetingCalled, Voted};
        let log = self.now.world.log();
        let opens = |line: &Logged| matches!(line.event, Accused { .. } | MeetingCalled { .. });
        let start = log[..index].iter().rposition(opens).unwrap_or(index);
        let counts =
            |at: &usize| matches!(log[*at].event, Accused { .. } | Answered { .. } | Voted { .. });
        let nodes = (start..index).filter(counts).map(|at| {
            let Explanation { summary, nodes } = self.game_event(at);
            let (agent, moment) =
                nodes.first().map_or((None, None), |first| (first.agent, first.moment));
            Node { agent, moment, ..Node::new(NodeKind::Action, summary).with(nodes) }
        });
        let against = log[start..index].iter().filter_map(|line| match line.event {
            Answered { seat, answer: crate::game::Answer::Agree, .. } => Some(seat.to_string()),
            Voted { seat, against }
                if against.is_some() && against == log[index].event.subject() =>
            {
                Some(seat.to_string())
            }
            _ => None,
        });

        let summary = match log[index].event {
            GameEvent::Expelled { seat, .. } => {
                format!(
                    "{seat} was expelled at tick {} by the vote of {}.",
                    log[index].tick,
                    voice::listed(against)
                )
            }
            _ => format!("Tick {}: {said}.", log[index].tick),
        };
        Explanation::new(summary, nodes.collect())
    }

    /// A lost turn, with the event that no plan took up just before it.
    fn stall(&self, agent: AgentId, said: &str, moment: Moment) -> Explanation {
        let then = self.history.position(moment);
        let mut explanation = Inquiry::new(self.history, &then).idle(agent);
        let last_steps =
            [moment, moment.previous()].map(|moment| Entry::all(moment, self.history.beat(moment)));
        let mut last_records = last_steps.into_iter().flat_map(Iterator::rev);
        let ignored = last_records
            .find(|entry| entry.agent() == agent && entry.is_unhandled_news() && is_asking(entry));
        let (clause, nodes) = match ignored.as_ref().map(|entry| (entry, entry.record())) {
            Some((entry, Record::Selected(selection))) => {
                (no_plan(selection), self.passed_over(entry, selection))
            }
            Some((entry, Record::Raised { trigger, .. })) => (
                format!("it has no plan for {}", voice::event(trigger)),
                vec![self.record_node(entry)],
            ),
            _ => {
                return Explanation {
                    summary: format!("{said}. {}", explanation.summary),
                    ..explanation
                };
            }
        };
        let has_more = !explanation.nodes.is_empty();
        let more = if has_more { format!(" {}", explanation.summary) } else { String::new() };
        explanation.nodes.splice(..0, nodes);
        Explanation::new(format!("{said}, and {clause}.{more}"), explanation.nodes)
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
                let chain = self.chain(entry.agent(), site, Spot::end_of(entry.spot.moment));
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
        if let ([state, action, _], Some("st_act")) =
            (proof.goal.args(), proof.goal.name().map(|n| n.as_str()))
        {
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
        before: Spot,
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

/// Whether a record is about a percept that asks a seat to choose, rather than one that informs it.
fn is_asking(entry: &Entry) -> bool {
    let trigger = match entry.record() {
        Record::Raised { trigger, .. } => trigger,
        Record::Selected(selection) => &selection.trigger,
        _ => return false,
    };
    trigger.literal.name().is_some_and(|name| QUESTIONS.contains(&name.as_str()))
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
