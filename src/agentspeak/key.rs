//! A state as bytes, so that a search can tell whether it has been there before.
//!
//! Two states with the same key must go on in the same ways. So a key has all that a program can
//! observe, and leaves out the rest: the trace, fuel, caches, random streams, the time on the clock,
//! and the values of ids, which are numbered afresh. Each [`Keyed`] type names all its fields, so
//! that a new one cannot be forgotten.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::agent::Slot;
use super::code::{Plan, PlanLibrary, Program, Rule};
use super::stdlib::reads_goals;
use super::system::Movers;
use super::term::{Head, Symbol, Term, TriggerKind};
use super::trace::{AgentId, EventId, IntentionId, MessageId};

pub(crate) trait Keyed {
    /// What one value writes is never the beginning of what another of its type does.
    fn write_key(&self, key: &mut KeyWriter);
}

/// Writes the keys of one search. They mean nothing to another.
#[derive(Default)]
pub(crate) struct KeyWriter {
    bytes: Vec<u8>,
    /// How many bytes were written for the parts of the last key.
    written: usize,
    /// Minds and mailboxes. Most recur in many states.
    parts: IndexSet<Box<[u8]>, FxBuildHasher>,
    part_bytes: usize,
    /// Code that is known by its address, and held so that the address stays its own.
    pinned: FxHashMap<usize, (usize, Arc<dyn Any>)>,
    /// Whether the counters behind ids are kept, because a program looks at an id.
    pub(super) keeps_ids: bool,
    /// Whether a state was written in which a program can look at one.
    pub(super) shows_ids: bool,
    pub(super) now: Duration,
    messages: Vec<MessageId>,
    has_message: bool,
    pub(super) mind: MindNumbering,
    /// Those of the state that is being written, and of the one before it.
    minds: MindParts,
    unchanged: MindParts,
}

/// The parts of the minds of a state, which serve for the next state if those minds stay the same.
#[derive(Clone, Default)]
pub(crate) struct MindParts {
    now: Duration,
    /// By agent, the number of its part. One that numbers a message has none.
    parts: SmallVec<[Option<u32>; 8]>,
}

/// What is numbered afresh in each mind.
#[derive(Default)]
pub(super) struct MindNumbering {
    /// Oldest first.
    pub intentions: Vec<(IntentionId, Slot)>,
    pub events: IndexSet<EventId, FxBuildHasher>,
    plans: Vec<usize>,
}

fn number_in<T: PartialEq>(seen: &mut Vec<T>, item: T) -> usize {
    seen.iter().position(|it| *it == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    })
}

/// Whether an agent can look at the last argument of a `!kqml_received` that a message raises.
pub(super) fn sees_message_ids(program: &Program, plans: &PlanLibrary) -> bool {
    let reads_it = |code: &Term| {
        code.has_call(&|name, _| reads_goals(name) || name == Symbol::KQML_RECEIVED.as_str())
    };
    let sees = |plan: &Plan| match (plan.trigger.name(), plan.kind, plan.trigger.args()) {
        (Some(Symbol::KQML_RECEIVED), TriggerKind::Achieve, [_, _, _, Term::Var(id)]) => {
            let mut uses = 0;
            plan.term.for_each_variable(&mut |var| uses += usize::from(var.index() == id.index()));
            uses > 1
        }
        (Some(name), ..) => name == Symbol::KQML_RECEIVED,
        (None, kind, _) => !matches!(kind, TriggerKind::BeliefAdded | TriggerKind::BeliefRemoved),
    };
    let mut rules = program.beliefs().iter().filter_map(|clause| clause.rule.as_ref());
    plans.handles_messages()
        && (plans.iter().any(|plan| sees(plan) || plan.term.args()[2..].iter().any(reads_it))
            || rules.any(|rule| reads_it(&rule.term)))
}

impl KeyWriter {
    pub fn new(keeps_ids: bool) -> Self {
        Self { keeps_ids, ..Self::default() }
    }

    /// The key of a state whose minds are those of an `earlier` one, but for the `touched`.
    pub fn key_of(&mut self, state: &impl Keyed, earlier: &MindParts, touched: Movers) -> &[u8] {
        let is_kept = |index| !touched.includes(Movers::of(AgentId(index)));
        let kept = (0..).zip(&earlier.parts).map(|(index, part)| part.filter(|_| is_kept(index)));
        self.unchanged = MindParts { now: earlier.now, parts: kept.collect() };
        self.minds.parts.clear();
        self.bytes.clear();
        self.messages.clear();
        self.written = 0;
        state.write_key(self);
        self.minds.now = self.now;
        &self.bytes
    }

    /// Those of the last key.
    pub fn mind_parts(&self) -> MindParts {
        self.minds.clone()
    }

    pub fn written(&self) -> usize {
        self.written
    }

    pub fn shows_ids(&self) -> bool {
        self.shows_ids
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> usize {
        self.part_bytes
            + self.part_bytes / 8
            + 64 * self.parts.capacity()
            + 1024 * self.pinned.len()
    }

    /// For plain data, whose `Hash` leaves nothing out.
    #[inline]
    pub fn plain(&mut self, value: impl Hash) {
        value.hash(self);
    }

    pub fn each<'a, T: Keyed + 'a>(&mut self, items: impl IntoIterator<Item = &'a T>) {
        self.list(items, |key, item| item.write_key(key));
    }

    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for item in items {
            self.bytes.push(1);
            write(self, item);
        }
        self.bytes.push(0);
    }

    /// Replaces what `write` writes by a number.
    pub(super) fn part(&mut self, write: impl FnOnce(&mut Self)) {
        let part = self.intern(write);
        self.plain(part);
    }

    pub(super) fn mind_part(&mut self, agent: AgentId, write: impl Fn(&mut Self)) {
        let index = agent.0 as usize;
        let known = self.unchanged.parts.get(index).filter(|_| self.unchanged.now == self.now);
        let known = known.copied().flatten();
        self.has_message = false;
        let part = known.unwrap_or_else(|| self.intern(&write));
        #[cfg(test)]
        assert!(known.is_none() || part == self.intern(&write), "a mind changed unnoticed");
        self.minds.parts.resize(index, None);
        self.minds.parts.push((!self.has_message).then_some(part));
        self.plain(part);
    }

    fn intern(&mut self, write: impl FnOnce(&mut Self)) -> u32 {
        let start = self.bytes.len();
        write(self);
        let part = &self.bytes[start..];
        self.written += part.len();
        let number = self.parts.get_index_of(part).unwrap_or_else(|| {
            self.part_bytes += part.len();
            self.parts.insert_full(part.into()).0
        });
        self.bytes.truncate(start);
        number as u32
    }

    pub(super) fn start_mind(&mut self) {
        self.mind.intentions.clear();
        self.mind.events.clear();
        self.mind.plans.clear();
    }

    /// How long it is until then.
    pub(super) fn time(&mut self, due: Duration) {
        self.plain(due.saturating_sub(self.now));
    }

    pub(super) fn message(&mut self, id: MessageId) {
        self.has_message = true;
        let number = number_in(&mut self.messages, id);
        self.plain(if self.keeps_ids { id.0 } else { number as u64 });
    }

    pub(super) fn event(&mut self, id: EventId) {
        let number = self.mind.events.insert_full(id).0;
        self.plain(number);
    }

    /// The intention that is in a slot, if any.
    pub(super) fn slot(&mut self, slot: Slot) {
        self.plain(self.mind.intentions.iter().position(|it| it.1 == slot));
    }

    /// An intention, if it still exists.
    pub(super) fn intention(&mut self, id: IntentionId) {
        self.plain(self.mind.intentions.binary_search_by_key(&id, |it| it.0).ok());
    }

    fn pinned<T>(&self, code: &Arc<T>) -> Option<usize> {
        self.pinned.get(&Arc::as_ptr(code).addr()).map(|it| it.0)
    }

    fn pin<T: Any>(&mut self, code: &Arc<T>) -> usize {
        let (address, next) = (Arc::as_ptr(code).addr(), self.pinned.len());
        self.pinned.entry(address).or_insert_with(|| (next, Arc::clone(code) as Arc<dyn Any>)).0
    }

    pub(super) fn by_address<T: Any>(&mut self, code: &Arc<T>) {
        let number = self.pin(code);
        self.plain(number);
    }

    /// From here on, its plans and rules go by their addresses.
    pub(super) fn program(&mut self, program: &Arc<Program>) {
        if self.pinned(program).is_none() {
            self.shows_ids |= sees_message_ids(program, program.plans());
            program.plans().iter().for_each(|plan| _ = self.pin(plan));
            let rules = program.beliefs().iter().filter_map(|clause| clause.rule.as_ref());
            rules.for_each(|rule| _ = self.pin(rule));
        }
        self.by_address(program);
    }

    pub(super) fn rule(&mut self, rule: &Arc<Rule>) {
        let pinned = self.pinned(rule);
        self.plain(pinned);
        self.each(pinned.is_none().then_some(&rule.term));
    }

    pub(super) fn plan(&mut self, plan: &Arc<Plan>) {
        let pinned = self.pinned(plan);
        self.plain(pinned);
        if pinned.is_none() {
            let number = number_in(&mut self.mind.plans, Arc::as_ptr(plan).addr());
            self.plain((number, plan.slots, plan.is_learnt, plan.at));
            plan.term.write_key(self);
            self.each(plan.steps.iter().map(|step| &step.formula));
        }
    }
}

/// Numbers take seven bits a byte.
impl Hasher for KeyWriter {
    fn finish(&self) -> u64 {
        unreachable!("a key is its bytes")
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    #[inline]
    fn write_u64(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}

impl Keyed for Term {
    fn write_key(&self, key: &mut KeyWriter) {
        let mut term = self;
        while let Some((first, rest)) = term.as_cons() {
            key.plain(0_u8);
            first.write_key(key);
            term = rest;
        }
        match term {
            Self::Number(number) => key.plain((1_u8, number.get().to_bits().swap_bytes())),
            Self::Atom(name) => key.plain((2_u8, name)),
            Self::Var(var) => key.plain((3_u8, var.index(), var.name())),
            Self::Nil => key.plain(4_u8),
            Self::Collection(id) => key.plain((5_u8, id)),
            Self::String(_) => key.plain((6_u8, term.as_str())),
            Self::Node(node) => {
                match node.head() {
                    Head::Literal(functor) => key.plain((7_u8, functor)),
                    Head::Form(form, at) => key.plain((8_u8, form, at)),
                    Head::Cons => key.plain(9_u8),
                }
                key.plain(node.args().len());
                node.args().iter().for_each(|arg| arg.write_key(key));
                node.annotations().write_key(key);
            }
        }
    }
}
