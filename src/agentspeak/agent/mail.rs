//! Sending messages, and what each performative does on arrival.

use std::time::Duration;

use super::intention::{Goal, Purpose, Slot, State};
use super::questions::without_own_source;
use super::wait::Replies;
use super::{GoalScope, Mind, Reasoner, Until};
use crate::agentspeak::beliefs::{End, Sourced};
use crate::agentspeak::code::Plan;
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::stdlib;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Form, Location, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, MessageId, Record};

/// FIPA's performatives, but for `inform`. Each raises `+performative(Content)`, with the
/// annotations `source` and `conversation`.
const FIPA_EVENTS: [&str; 12] = [
    "request",
    "query_if",
    "query_ref",
    "agree",
    "refuse",
    "failure",
    "cfp",
    "propose",
    "accept_proposal",
    "reject_proposal",
    "cancel",
    "not_understood",
];

/// The names of the performatives that have a built-in meaning.
pub(crate) fn performatives() -> impl Iterator<Item = &'static str> {
    use Symbol as S;
    let statements = [S::TELL, S::UNTELL, S::INFORM, S::SIGNAL, S::TELL_HOW, S::UNTELL_HOW];
    let requests = [S::ACHIEVE, S::UNACHIEVE, S::ASK_ONE, S::ASK_ALL, S::ASK_HOW];
    statements.into_iter().chain(requests).map(Symbol::as_str).chain(FIPA_EVENTS)
}

/// The plan, with `source` among the annotations of its label.
fn taught_by(source: Symbol, plan: &Term) -> Term {
    let (Some(Form::Plan), [label, rest @ ..]) = (plan.as_form(), plan.args()) else {
        return plan.clone();
    };
    let label = Sourced::told_by(source, without_own_source(label)).full();
    Term::form(Form::Plan, plan.location(), [label].into_iter().chain(rest.iter().cloned()))
}

fn reply_to(question: &Message, answer: Option<Term>) -> Message {
    let (performative, content) = match answer {
        Some(plans) if question.performative == Symbol::ASK_HOW => (Symbol::TELL_HOW, plans),
        Some(answer) => (Symbol::TELL, answer),
        None => (Symbol::UNTELL, question.content.clone()),
    };
    let (from, to, in_reply_to) = (question.to, question.from, Some(question.id));
    Message { from, to, performative, content, in_reply_to, ..question.clone() }
}

impl Mind {
    /// A message is handled as a goal would be: after earlier events, and not within an atomic plan.
    #[inline(always)]
    fn takes_mail_at_once(&self) -> bool {
        !self.plans.handles_messages() && self.events.is_empty() && self.atomic.is_none()
    }
}

impl Reasoner<'_> {
    /// Puts a host's words in this agent's mouth, whether or not the receiver accepts them.
    pub fn send(
        &mut self,
        to: Symbol,
        performative: Symbol,
        content: Term,
    ) -> Result<MessageId, Fault> {
        self.deliver(self.message(to, performative, content))
    }

    /// Sends detached content, as this agent's program asks.
    pub(in crate::agentspeak) fn send_own(
        &mut self,
        to: Symbol,
        performative: Symbol,
        content: Term,
    ) -> Result<MessageId, Fault> {
        self.dispatch(self.message(to, performative, content))
    }

    /// Sends a message that answers another, and so may wake the intention that asked.
    pub(in crate::agentspeak) fn reply(
        &mut self,
        to: Symbol,
        performative: Symbol,
        content: Term,
        question: MessageId,
    ) -> Result<MessageId, Fault> {
        self.platform.note_id_shown();
        self.dispatch(Message {
            in_reply_to: Some(question),
            ..self.message(to, performative, content)
        })
    }

    #[inline]
    fn message(&self, to: Symbol, performative: Symbol, content: Term) -> Message {
        let to = if to == Symbol::SELF { self.agent.name } else { to };
        let (id, from) = (MessageId::default(), self.agent.name);
        Message { id, from, to, performative, content, in_reply_to: None, is_awaited: false }
    }

    #[inline(always)]
    fn dispatch(&mut self, message: Message) -> Result<MessageId, Fault> {
        self.spend_fuel(2);
        self.pay_for(std::slice::from_ref(&message.content));
        self.check_fuel()?;
        let to = self.platform.receiver(self.agent.id, message.to)?;
        if self.platform.refuses(self.agent.id, to, &message) {
            self.turn_away(message)
        } else {
            self.deliver_to(to, message)
        }
    }

    /// A message that is not accepted never wakes its receiver. An asker that waits is told that
    /// there is no answer, by the living and the dead alike.
    #[cold]
    fn turn_away(&mut self, message: Message) -> Result<MessageId, Fault> {
        let message = Message { id: self.platform.next_message(), ..message };
        let cause = self.cause;
        self.record(|_| Record::Sent { message: message.clone(), cause });
        if message.is_awaited {
            let nothing = (message.performative != Symbol::ASK_ONE).then_some(Term::Nil);
            self.platform.deliver(self.agent.id, reply_to(&message, nothing))?;
        }
        Ok(message.id)
    }

    fn deliver(&mut self, message: Message) -> Result<MessageId, Fault> {
        self.deliver_to(self.platform.receiver(self.agent.id, message.to)?, message)
    }

    #[inline(always)]
    fn deliver_to(&mut self, to: AgentId, message: Message) -> Result<MessageId, Fault> {
        let message = self.platform.deliver(to, message)?;
        let cause = self.cause;
        self.trace.record(self.agent.id, || Record::Sent { message: message.clone(), cause });
        Ok(message.id)
    }

    /// Asks one agent or a list of them, and parks the intention until `answer` can be bound.
    pub(in crate::agentspeak) fn ask(
        &mut self,
        slot: Slot,
        (receivers, is_list): (&[Symbol], bool),
        (performative, content): (Symbol, Term),
        answer: Term,
        timeout: Option<Duration>,
    ) -> Result<(), Fault> {
        let mut send = |&to| {
            self.dispatch(Message {
                is_awaited: true,
                ..self.message(to, performative, content.clone())
            })
        };
        let awaited: Vec<MessageId> = receivers.iter().map(&mut send).collect::<Result<_, _>>()?;
        if awaited.is_empty() {
            self.bindings(slot).try_unify(answer.at(0), Term::Nil.at(0))?;
            return Ok(());
        }
        let replies = Replies { awaited, received: Vec::new(), is_list, answer };
        self.wait(slot, Until::Replies(replies), timeout, None)
    }

    #[inline(never)]
    pub(super) fn receive_next(&mut self) {
        let Some(message) = self.platform.take_message(self.agent.id) else { return };
        let mind = &self.agent.mind;
        let is_plain = !self.trace.is_on() && !mind.is_asleep && message.in_reply_to.is_none();
        if is_plain && mind.takes_mail_at_once() {
            self.handle_message(message);
        } else {
            self.receive(message);
        }
    }

    #[inline(never)]
    fn receive(&mut self, message: Message) {
        self.cause = Cause::Message(message.id);
        self.record(|_| Record::Received { message: message.clone() });
        self.note_input();
        // A reply that comes after its timeout is dropped.
        if message.in_reply_to.is_some() && (self.take_reply(&message) || message.is_awaited) {
            return;
        }
        if self.agent.mind.takes_mail_at_once() {
            return self.obey(&message, Cause::Message(message.id));
        }
        let has_handler = self.agent.mind.plans.handles_messages();
        let id = Term::number(if self.platform.hides_ids() { 0.0 } else { message.id.0 as f64 });
        let parts = [
            Term::Atom(self.sender(&message)),
            Term::Atom(message.performative),
            message.content.clone(),
            id,
        ];
        let goal = Sourced::exactly(Term::structure(Symbol::KQML_RECEIVED, parts));
        if !has_handler {
            self.record(|_| Record::Queued { message: message.id });
        }
        let purpose = Purpose::Receive(Box::new(message));
        let queued = match has_handler {
            true => self.raise_for(purpose, TriggerKind::Achieve, goal),
            false => self.queue_quietly(purpose, goal),
        };
        if let Err(fault) = queued {
            self.warn(Location::NOWHERE, format!("{fault}, so a message was lost"));
        }
    }

    /// Takes a place among the events, but is not one that a plan or the trace hears of.
    fn queue_quietly(&mut self, purpose: Purpose, literal: Sourced) -> Result<Slot, Fault> {
        let slot = self.agent.mind.intentions.open()?;
        let intention = self.intention(slot);
        intention.bindings.allocate(literal.literal().slot_count());
        let (kind, floor) = (TriggerKind::Achieve, intention.bindings.mark());
        let goal = Goal { id: Default::default(), kind, literal, floor, priority: 0.0 };
        (intention.purpose, intention.state) = (purpose, State::Posted(goal));
        self.agent.mind.events.push_back(slot);
        Ok(slot)
    }

    /// Gives the built-in meaning to a `!kqml_received(…)` that the program posted, and no plan took.
    #[cold]
    pub(super) fn receive_as_goal(&mut self, slot: Slot, goal: Goal) {
        let literal = self.bindings(slot).shown(goal.literal.literal().at(0));
        let name = |term: &Term| {
            term.name().or(term.as_str().filter(|it| Symbol::has_room_for(it)).map(Symbol::new))
        };
        let [sender, performative, content, id] = literal.args() else { return };
        let (Some(from), Some(performative)) = (name(sender), name(performative)) else {
            return self.fail_posted(
                slot,
                goal,
                Fault::bad_argument("a message needs a sender and a performative"),
            );
        };
        self.platform.note_id_shown();
        let id = MessageId(id.as_number().unwrap_or(0.0) as u64);
        let from = if from == Symbol::SELF { self.agent.name } else { from };
        let (intention, cause) = (self.intention(slot).id, Cause::Goal(goal.id));
        self.obey(
            &Message { id, from, ..self.message(Symbol::SELF, performative, content.detached()) },
            cause,
        );
        if self.is_running(slot, intention) {
            self.report_end(slot, &goal, "achieved");
            self.complete_step(slot);
        }
    }

    fn sender(&self, message: &Message) -> Symbol {
        if message.from == self.agent.name { Symbol::SELF } else { message.from }
    }

    /// The events that a message raises take its place in the queue, ahead of later messages. Returns
    /// false, since no plan has been chosen yet.
    #[inline(never)]
    pub(super) fn handle_queued_message(&mut self, slot: Slot) -> bool {
        if let Purpose::Receive(message) = self.agent.mind.intentions.close(slot) {
            self.record(|_| Record::Dequeued { message: (*message).clone() });
            let waiting = self.agent.mind.events.len();
            self.obey(&message, Cause::Message(message.id));
            self.agent.mind.events.edit(|all| all.rotate_right(all.len().saturating_sub(waiting)));
        }
        false
    }

    /// The built-in meaning of a message.
    #[inline(always)]
    fn handle_message(&mut self, message: Message) {
        // A request that is sure to be taken hands its content on, with no copy kept for a warning.
        if message.performative == Symbol::ACHIEVE
            && message.content.key().is_literal()
            && let Ok(slot) = self.agent.mind.intentions.open()
        {
            self.cause = Cause::Message(message.id);
            let goal = Sourced::told_by(self.sender(&message), message.content);
            return self.post_first(slot, TriggerKind::Achieve, goal);
        }
        let cause = Cause::Message(message.id);
        self.obey(&{ message }, cause);
    }

    #[inline(never)]
    fn obey(&mut self, message: &Message, cause: Cause) {
        self.cause = cause;
        // As in Jason, a list tells only those of its elements that are ground literals.
        let counts = |item: &&Term| {
            message.performative != Symbol::TELL
                || item.as_form() == Some(Form::Rule)
                || item.is_ground() && item.functor().is_some()
        };
        let outcome = match message.performative {
            Symbol::ASK_ONE | Symbol::ASK_ALL | Symbol::ASK_HOW => self.consider_question(message),
            // A list stands for each of its elements.
            _ if message.content.is_list() => {
                message.content.items().filter(counts).try_for_each(|item| {
                    self.spend_fuel(1);
                    self.check_fuel()?;
                    self.apply_performative(message, item.detached())
                })
            }
            _ => self.apply_performative(message, message.content.clone()),
        };
        if let Err(fault) = outcome {
            let Message { performative, content, from, .. } = message;
            self.warn(
                Location::NOWHERE,
                format!("{fault}, so {performative} {content:#} from {from} was ignored"),
            );
        }
    }

    #[inline]
    fn apply_performative(&mut self, message: &Message, content: Term) -> Result<(), Fault> {
        let sender = self.sender(message);
        let told = |content| super::step::literal(content).map(|it| Sourced::told_by(sender, it));
        match message.performative {
            Symbol::TELL if content.as_form() == Some(Form::Rule) => {
                let head = told(content.args()[0].clone())?.full();
                self.assert(
                    Term::form(Form::Rule, content.location(), [head, content.args()[1].clone()]),
                    End::Back,
                )
            }
            Symbol::TELL | Symbol::INFORM => self.add_belief(told(content)?, End::Front),
            Symbol::UNTELL => self.remove_belief(&told(content)?),
            Symbol::SIGNAL => {
                let (kind, literal) = match (content.as_form(), content.args()) {
                    (Some(Form::Trigger(kind)), [literal]) => (kind, literal),
                    _ => (TriggerKind::BeliefAdded, &content),
                };
                self.raise(kind, told(literal.annotated([Term::Atom(Symbol::SIGNAL)]))?)
            }
            Symbol::ACHIEVE => self.raise(TriggerKind::Achieve, told(content)?),
            Symbol::UNACHIEVE => {
                // Whoever asked for the goal: a recursive one soon has only `source(self)`.
                self.drop_goals(&super::step::literal(content)?, GoalScope::Both);
                Ok(())
            }
            Symbol::TELL_HOW => self.learn_plan(&content, &Term::Atom(sender), End::Back, true),
            Symbol::UNTELL_HOW => {
                self.unlearn_plan(stdlib::label_name(&content)?, &Term::Atom(sender))
            }
            other if FIPA_EVENTS.contains(&other.as_str()) => {
                let unnamed = || {
                    self.platform.note_id_shown();
                    Term::structure(Symbol::CONVERSATION, [Term::number(message.id.0 as f64)])
                };
                let conversation =
                    content.annotation(Symbol::CONVERSATION).cloned().unwrap_or_else(unnamed);
                let others =
                    content.annotations().items().filter(|it| **it != conversation).cloned();
                let content = content.with_annotations(Term::list(others.collect::<Vec<_>>()));
                self.raise(
                    TriggerKind::BeliefAdded,
                    told(Term::structure(other, [content]).annotated([conversation]))?,
                )
            }
            other => Err(Fault::bad_argument(format!("no plan handles the performative {other}"))),
        }
    }

    fn consider_question(&mut self, question: &Message) -> Result<(), Fault> {
        let content = &question.content;

        let answer = match (question.performative, content.as_form(), content.args()) {
            (Symbol::ASK_ALL, ..) => Some(self.disclose_all(content)?),
            (Symbol::ASK_HOW, Some(Form::Trigger(kind)), [literal]) => {
                let plans =
                    self.agent.mind.plans.relevant(kind, literal).iter().map(|entry| &*entry.plan);
                let fitting = plans.filter(|plan: &&Plan| literal.matches(&plan.trigger));
                Some(Term::list(fitting.map(stdlib::labelled).collect::<Vec<_>>()))
            }
            (Symbol::ASK_HOW, ..) => Some(Term::Nil),
            _ => self.disclose_one(content)?,
        };
        let has_plan = || !self.agent.mind.plans.relevant(TriggerKind::Test, content).is_empty();
        if answer.is_none() && content.functor().is_some() && has_plan() {
            let goal = Sourced::told_by(self.sender(question), content.clone());
            let purpose = Purpose::Answer(Box::new(question.clone()), content.clone());
            self.raise_for(purpose, TriggerKind::Test, goal)?;
        } else {
            self.answer(question, answer);
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, question: &Message, answer: Option<Term>) {
        let reply = reply_to(question, answer);
        // An asker that has died needs no answer.
        let _ = if reply.is_awaited { self.deliver(reply) } else { self.dispatch(reply) };
    }

    /// Ends an intention whose last frame has returned.
    #[inline(always)]
    pub(super) fn finish(&mut self, slot: Slot) {
        match self.intention(slot).purpose {
            Purpose::Own => self.agent.mind.intentions.close_own(slot),
            _ => self.finish_for_another(slot),
        }
    }

    #[inline(never)]
    fn finish_for_another(&mut self, slot: Slot) {
        let intention = self.intention(slot);
        let answer = match &intention.purpose {
            Purpose::Answer(_, goal) => intention.bindings.detach(goal.at(0)).ok(),
            _ => None,
        };
        match self.agent.mind.intentions.close(slot) {
            Purpose::Answer(question, _) => self.answer(&question, answer),
            Purpose::Action(taken) => self.end_action(*taken, Ok(())),
            Purpose::Pursuit(commitment) => _ = self.end_attempt(commitment),
            _ => {}
        }
    }

    /// Gives a reply to the intention that waits for it, if one does.
    fn take_reply(&mut self, reply: &Message) -> bool {
        let Some(slot) = reply.in_reply_to.and_then(|id| self.agent.mind.listeners.take_asker(id))
        else {
            return false;
        };
        let sender = reply.from;
        let told = |it: &Term| {
            if it.functor().is_some() {
                Sourced::told_by(sender, it.clone()).full()
            } else {
                taught_by(sender, it)
            }
        };
        let content = match reply.performative {
            Symbol::UNTELL => Term::FALSE,
            _ if reply.content.is_list() => {
                Term::list(reply.content.items().map(told).collect::<Vec<_>>())
            }
            _ => told(&reply.content),
        };
        let intention = self.intention(slot);
        if let State::Waiting(wait) = &mut intention.state
            && let Until::Replies(replies) = &mut wait.until
        {
            replies.received.push(intention.bindings.import(content).unwrap_or(Term::FALSE));
            if replies.received.len() == replies.awaited.len() {
                let (answer, mut all) =
                    (replies.answer.clone(), std::mem::take(&mut replies.received));
                let value =
                    if replies.is_list { Term::list(all) } else { all.pop().unwrap_or_default() };
                self.hand_answer(slot, &answer, value);
            }
        }
        true
    }

    pub(super) fn hand_answer(&mut self, slot: Slot, answer: &Term, value: Term) {
        if self.bindings(slot).try_unify(answer.at(0), value.at(0)) == Ok(true) {
            return self.wake(slot);
        }
        self.interrupt(slot);
        self.fail_step(
            slot,
            Fault::new(ErrorKind::AskFailed, format!("the answer {value} is not {answer}")),
        );
    }
}
