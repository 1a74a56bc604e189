//! What the agents of a system share: names, mail, the directory, the clock and the output.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::memory::Memory;
use super::scheduler::Scheduler;
use super::sleepers::Sleepers;
use crate::agentspeak::agent::ActionRequest;
use crate::agentspeak::code::{Acceptance, Program};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::key::{KeyWriter, Keyed};
use crate::agentspeak::stdlib::ActionState;
use crate::agentspeak::term::{Census, Location, Symbol, Term};
use crate::agentspeak::trace::{AgentId, MessageId};

const MAX_AGENTS: usize = 1_000_000;
/// Up to this many, a scan finds a name sooner than hashing it does.
const FEW_MEMBERS: usize = 8;
const MAX_MAILBOX: usize = 100_000;
/// A host that never reads the output keeps only this much of it.
const MAX_OUTPUT: usize = 100_000;
const MAX_OUTPUT_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Message {
    pub id: MessageId,
    pub from: Symbol,
    pub to: Symbol,
    pub performative: Symbol,
    /// Its variables are numbered from 0.
    pub content: Term,
    pub in_reply_to: Option<MessageId>,
    /// It is a question that an intention waits on, or the reply to one.
    pub is_awaited: bool,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub agent: AgentId,
    pub kind: OutputKind,
}

#[derive(Clone, Debug)]
pub enum OutputKind {
    Print(String),
    /// `stack` has the goals of the intention, innermost first, if it was dropped.
    Warning {
        text: String,
        at: Location,
        stack: Vec<String>,
    },
}

/// Two agents can exchange messages if they have a channel in common. Each bit is a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channels(pub u128);

impl Channels {
    pub const ALL: Self = Self(u128::MAX);
    pub(super) const NONE: Self = Self(0);
}

/// What a host allows its agents.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many steps the solver may take over one formula.
    pub query_fuel: u64,
    /// Whether agents may create and kill agents, and stop the system.
    pub may_manage_agents: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { query_fuel: 200_000_000, may_manage_agents: true }
    }
}

/// Compiles the file that a step names into a namespace, looking beside the step first.
pub type Loader = dyn Fn(&str, Symbol, Location) -> Result<Arc<Program>, String> + Send + Sync;

#[derive(Clone)]
struct Member {
    name: Symbol,
    is_alive: bool,
    channels: Channels,
    is_muted: bool,
    is_seated: bool,
    acceptance: Option<Arc<Acceptance>>,
    mailbox: VecDeque<Message>,
}

#[derive(Clone, Default)]
pub struct Platform {
    pub limits: Limits,
    pub loader: Option<Arc<Loader>>,
    /// Who offers which service, in order of registration.
    pub directory: Vec<(AgentId, Term)>,
    pub stores: ActionState,
    pub memory: Memory,
    /// What comes before a file's name in the `code_src` of a failure.
    pub source_prefix: &'static str,
    pub(super) sleepers: Sleepers,
    /// `None` for round robin.
    pub(super) scheduler: Option<Box<Scheduler>>,
    pub(super) output_bytes: usize,
    pub(super) now: Duration,
    pub(super) stop_at: Option<Duration>,
    pub(super) output: Vec<Output>,
    /// The agents that have a name, and get a mind when the current cycle ends.
    pub(super) unborn: Vec<Arc<Program>>,
    pub(super) world: Option<AgentId>,
    /// The actions that the world has ended in this turn.
    pub(in crate::agentspeak) action_outcomes: Vec<(AgentId, ActionRequest, Result<(), String>)>,
    /// The clock does not jump past this time, at which an environment is to be woken.
    pub(in crate::agentspeak) alarm: Option<Duration>,
    members: Vec<Member>,
    living: FxHashMap<Symbol, AgentId>,
    last_message: MessageId,
}

impl Platform {
    #[inline]
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The mind that is the environment of the others, if there is one.
    pub fn world(&self) -> Option<AgentId> {
        self.world
    }

    pub(super) fn living_count(&self) -> usize {
        self.living.len()
    }

    pub fn name(&self, agent: AgentId) -> Symbol {
        self.members[agent.0 as usize].name
    }

    #[inline]
    pub fn find(&self, name: Symbol) -> Option<AgentId> {
        if self.members.len() <= FEW_MEMBERS {
            let place = self.members.iter().position(|it| it.name == name && it.is_alive)?;
            return Some(AgentId(place as u32));
        }
        self.living.get(&name).copied()
    }

    #[inline]
    pub fn is_alive(&self, agent: AgentId) -> bool {
        self.members[agent.0 as usize].is_alive
    }

    #[inline]
    pub(in crate::agentspeak) fn can_reach(&self, from: AgentId, to: AgentId) -> bool {
        let (sender, receiver) = (&self.members[from.0 as usize], &self.members[to.0 as usize]);
        let is_heard = !sender.is_muted && sender.channels.0 & receiver.channels.0 != 0;
        receiver.is_alive && (from == to || is_heard)
    }

    /// The living agents that one can send to, itself included, oldest first.
    pub fn reachable_from(&self, from: AgentId) -> impl Iterator<Item = AgentId> {
        (0..self.members.len() as u32).map(AgentId).filter(move |&to| self.can_reach(from, to))
    }

    pub fn set_channels(&mut self, agent: AgentId, channels: Channels) {
        self.members[agent.0 as usize].channels = channels;
    }

    /// A muted agent still receives, but can send only to itself.
    pub fn set_muted(&mut self, agent: AgentId, is_muted: bool) {
        self.members[agent.0 as usize].is_muted = is_muted;
    }

    /// Marks an agent as a player of a game, whose percepts are secret.
    pub fn seat(&mut self, agent: AgentId) {
        self.members[agent.0 as usize].is_seated = true;
    }

    pub(in crate::agentspeak) fn is_seated(&self, agent: AgentId) -> bool {
        self.members[agent.0 as usize].is_seated
    }

    /// The agent of this name, if it is within reach.
    #[inline(always)]
    pub(in crate::agentspeak) fn receiver(
        &self,
        from: AgentId,
        name: Symbol,
    ) -> Result<AgentId, Fault> {
        #[cold]
        fn refusal(name: Symbol, exists: bool) -> Fault {
            let message = match exists {
                true => format!("the game lets it send nothing to {name}"),
                false => format!("there is no agent {name} to send to"),
            };
            Fault::new(ErrorKind::ReceiverNotFound, message)
        }
        let found = self.find(name);
        found.filter(|&to| self.can_reach(from, to)).ok_or_else(|| refusal(name, found.is_some()))
    }

    /// Whether the receiver's program does not accept the message.
    #[inline(always)]
    pub(in crate::agentspeak) fn refuses(
        &self,
        from: AgentId,
        to: AgentId,
        message: &Message,
    ) -> bool {
        self.members[to.0 as usize].acceptance.as_ref().is_some_and(|acceptance| {
            to != from
                && !acceptance.admits(message.performative, &message.content, self.is_seated(from))
        })
    }

    /// Numbers a message that will not be delivered.
    pub(in crate::agentspeak) fn next_message(&mut self) -> MessageId {
        self.last_message.0 += 1;
        self.last_message
    }

    pub fn emit(&mut self, output: Output) {
        if self.output.len() < MAX_OUTPUT && self.output_bytes < MAX_OUTPUT_BYTES {
            let (OutputKind::Print(text) | OutputKind::Warning { text, .. }) = &output.kind;
            self.output_bytes += text.len();
            self.output.push(output);
        }
    }

    #[inline(always)]
    pub fn mailbox(&self, agent: AgentId) -> &VecDeque<Message> {
        &self.members[agent.0 as usize].mailbox
    }

    /// Numbers a message and puts it in its receiver's mailbox.
    #[inline(always)]
    pub(in crate::agentspeak) fn deliver(
        &mut self,
        to: AgentId,
        message: Message,
    ) -> Result<&Message, Fault> {
        let mailbox = &mut self.members[to.0 as usize].mailbox;
        if mailbox.len() >= MAX_MAILBOX {
            return Err(Fault::limit(MAX_MAILBOX, &format!("messages wait for {}", message.to)));
        }

        self.sleepers.wake(to);
        self.last_message.0 += 1;
        Ok(mailbox.push_back_mut(Message { id: self.last_message, ..message }))
    }

    #[inline]
    pub(in crate::agentspeak) fn take_message(&mut self, agent: AgentId) -> Option<Message> {
        self.members[agent.0 as usize].mailbox.pop_front()
    }

    /// Refuses an internal action that creates, kills or stops agents, unless the host allows those.
    pub fn check_may_manage_agents(&self) -> Result<(), Fault> {
        let refusal = || Fault::bad_argument("agents may not create, kill or stop agents here");
        self.limits.may_manage_agents.then_some(()).ok_or_else(refusal)
    }

    /// Creates an agent, which starts to reason after the current cycle.
    pub fn spawn(&mut self, name: Symbol, program: Arc<Program>) -> Result<AgentId, Fault> {
        if self.members.len() >= MAX_AGENTS {
            return Err(Fault::limit(MAX_AGENTS, "agents created"));
        }
        if self.find(name).is_some() {
            return Err(Fault::bad_argument(format!("there is already an agent {name}")));
        }
        let id = AgentId(self.members.len() as u32);
        self.members.push(Member {
            name,
            is_alive: true,
            channels: Channels::ALL,
            is_muted: false,
            is_seated: false,
            acceptance: program.acceptance.clone(),
            mailbox: VecDeque::new(),
        });
        self.living.insert(name, id);
        self.unborn.push(program);
        Ok(id)
    }

    pub(super) fn withdraw_messages_from(&mut self, agent: AgentId) {
        let name = self.name(agent);
        self.members.iter_mut().for_each(|member| member.mailbox.retain(|it| it.from != name));
    }

    /// Its mind stays as it was, for inspection.
    pub fn kill(&mut self, agent: AgentId) {
        let member = &mut self.members[agent.0 as usize];
        if std::mem::take(&mut member.is_alive) {
            member.mailbox = VecDeque::new();
            self.sleepers.wake(agent);
            self.living.remove(&member.name);
            self.directory.retain(|(provider, _)| *provider != agent);
        }
    }

    /// What this copy of it holds, for the limit on the memory of a search.
    pub(crate) fn count_memory(&self, census: &mut Census) {
        let names = self.living.capacity() * 2 * size_of::<(Symbol, AgentId)>();
        census.add_bytes(
            (size_of_val(&self.members[..]) + size_of_val(&self.directory[..]) + names) as u64,
        );
        for Member { mailbox, .. } in &self.members {
            census.add_bytes((mailbox.capacity() * size_of::<Message>()) as u64);
            mailbox.iter().for_each(|message| census.add_term(&message.content));
        }
        self.stores.count_memory(census);
    }

    #[inline(always)]
    pub fn has_stopped(&self) -> bool {
        self.stop_at.is_some_and(|at| at <= self.now)
    }

    pub fn stop_after(&mut self, delay: Duration) {
        let at = self.now.saturating_add(delay);
        self.stop_at = Some(self.stop_at.map_or(at, |earlier| earlier.min(at)));
    }
}

impl Keyed for Message {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self { id, from, to, performative, content, in_reply_to, is_awaited } = self;
        key.message(*id);
        key.plain((from, to, performative, is_awaited));
        content.write_key(key);
        key.list(*in_reply_to, KeyWriter::message);
    }
}

/// For a plain system between two steps, with no turn of its world under way.
impl Keyed for Platform {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self {
            limits: _,
            loader: _,
            source_prefix: _,
            directory,
            stores,
            memory: _,
            sleepers: _,
            scheduler: _,
            output_bytes: _,
            now,
            stop_at,
            output: _,
            unborn: _,
            world: _,
            action_outcomes: _,
            alarm: _,
            members,
            living: _,
            last_message,
        } = self;
        key.now = *now;
        key.list(*stop_at, KeyWriter::time);
        key.plain(key.keeps_ids.then_some(last_message));
        key.list(directory, |key, (agent, service)| {
            key.plain(agent);
            service.write_key(key);
        });
        stores.write_key(key);
        key.list(members, |key, member| {
            key.plain((member.name, member.is_alive));
            key.each(&member.mailbox);
        });
    }
}
