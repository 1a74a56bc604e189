//! The internal actions.

mod agents;
mod arguments;
mod beliefs;
mod clock;
mod collections;
mod control;
mod intentions;
mod lists;
mod messaging;
mod output;
mod plans;
mod printf;
mod random;
mod regex;
mod strings;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::arguments::cost_of_copying;
use self::collections::{Collection, Collections};
pub(super) use self::control::delay;
pub(super) use self::plans::{GENERATED, label, label_name, label_name_of, labelled, with_label};
use self::random::JavaRandom;
use super::agent::{Reasoner, Slot};
use super::bindings::{Bindings, Placed};
use super::fault::Fault;
use super::key::{KeyWriter, Keyed};
use super::solve::{Answer, Context};
use super::term::{Args, Form, Location, Symbol, Term};
use super::trace::{AgentId, Trigger};

pub struct InternalAction {
    pub name: &'static str,
    pub arity: RangeInclusive<usize>,
    pub(super) behaviour: Behaviour,
}

/// As many arguments as one likes.
const ANY: usize = usize::MAX;

type Outcome = Result<Answer, Fault>;
type QueryFn = fn(&mut Context<'_>, &[Term]) -> Outcome;
type CommandFn = fn(&mut Reasoner<'_>, Slot, &[Term]) -> Result<(), Fault>;

/// Both kinds get their arguments resolved, in the bindings of the intention that calls them.
#[derive(Clone, Copy)]
pub(super) enum Behaviour {
    /// Answers, perhaps many times, and leaves the mind as it is.
    Query(QueryFn),
    /// Changes the mind. In a formula it counts as true, and runs at the end of the cycle.
    Command(CommandFn),
}

const fn query(name: &'static str, arity: RangeInclusive<usize>, run: QueryFn) -> InternalAction {
    InternalAction { name, arity, behaviour: Behaviour::Query(run) }
}

const fn command(
    name: &'static str,
    arity: RangeInclusive<usize>,
    run: CommandFn,
) -> InternalAction {
    InternalAction { name, arity, behaviour: Behaviour::Command(run) }
}

/// What internal actions keep between calls, for a whole system.
#[derive(Clone, Default)]
pub struct ActionState {
    /// The date and time at which the virtual clock starts, since 1970, if not the usual one.
    pub epoch: Option<Duration>,
    /// What `.stopMAS` asked the process to return.
    pub exit_code: u8,
    collections: Collections,
    /// Who wants to hear of which service's providers.
    subscriptions: Vec<(AgentId, Term)>,
    /// The generators of the agents that have called `.set_random_seed`.
    seeded: BTreeMap<AgentId, JavaRandom>,
    /// By agent, namespace and key.
    properties: BTreeMap<(AgentId, Symbol, Symbol), Term>,
    /// The agents whose `.log` shows every level.
    verbose: BTreeSet<AgentId>,
    /// How many agents have wanted each name after it was taken.
    namesakes: BTreeMap<Symbol, u32>,
    /// How many namespaces `.include` has made up.
    modules: u64,
}

impl ActionState {
    /// How much of the room for sets, queues and maps is in use. At 1, some may be refused.
    pub fn collection_fullness(&self) -> f64 {
        self.collections.fullness()
    }

    pub(super) fn has_collections(&self) -> bool {
        !self.collections.is_empty()
    }

    /// Whether both are sets with the same members, and the fuel that comparing them costs.
    pub(super) fn are_alike(&self, one: &Term, other: &Term) -> (bool, usize) {
        match (self.collections.get(one), self.collections.get(other)) {
            (Some(Collection::Set(one)), Some(Collection::Set(other))) => {
                (one == other, one.len().min(other.len()))
            }
            _ => (false, 0),
        }
    }
}

/// The actions that prove a formula, which the solver does itself. A call gets here only if it
/// has the wrong number of arguments.
const SOLVED: &[InternalAction] = &[
    query(".findall", 3..=3, |_, _| Ok(Answer::No)),
    query(".setof", 3..=3, |_, _| Ok(Answer::No)),
    query(".count", 2..=2, |_, _| Ok(Answer::No)),
    query(".eval", 2..=2, |_, _| Ok(Answer::No)),
];

pub fn all() -> impl Iterator<Item = &'static InternalAction> {
    let tables = [
        SOLVED,
        agents::ACTIONS,
        beliefs::ACTIONS,
        random::ACTIONS,
        clock::ACTIONS,
        collections::ACTIONS,
        control::ACTIONS,
        intentions::ACTIONS,
        lists::ACTIONS,
        messaging::ACTIONS,
        output::ACTIONS,
        plans::ACTIONS,
        strings::ACTIONS,
        terms::ACTIONS,
    ];
    tables.into_iter().flatten()
}

/// The package of a name such as `maths.gcd`, which Jason would look for in Java.
pub(super) fn java_package(name: &str) -> Option<&str> {
    let (package, _) = name.rsplit_once('.').filter(|_| !name.starts_with(['.', '\'']))?;
    (package != "math" && find(name.into()).is_none()).then_some(package)
}

const PURE: [&[InternalAction]; 3] = [lists::ACTIONS, strings::ACTIONS, terms::ACTIONS];

/// Whether an action only works on its arguments. With three, `.min` and `.max` prove a formula.
pub(crate) fn is_pure(name: Symbol, arity: usize) -> bool {
    let name = name.as_str();
    let mut pure = PURE.into_iter().flatten();
    pure.any(|action| action.name == name) && !matches!((name, arity), (".min" | ".max", 3))
}

/// Whether the answers of an action depend on the agent's goals.
pub(crate) fn reads_goals(name: &str) -> bool {
    let is_query = |action: &InternalAction| matches!(action.behaviour, Behaviour::Query(_));
    intentions::ACTIONS.iter().any(|action| action.name == name && is_query(action))
}

/// Whether an agent always gets the same answers for the same arguments, collections aside.
pub(super) fn is_repeatable(name: Symbol) -> bool {
    static NAMES: LazyLock<FxHashSet<Symbol>> = LazyLock::new(|| {
        let names = PURE.into_iter().flatten().map(|action| action.name);
        names.chain([".my_name"]).map(Symbol::once).collect()
    });
    NAMES.contains(&name)
}

/// What a call means inside a formula, if that is another formula.
pub(super) fn expand(call: &Term, fresh: impl FnOnce() -> Term) -> Option<Term> {
    let form = |form, parts: &[Term]| Term::form(form, Location::NOWHERE, parts.to_vec());
    let name = call.name()?;
    let steps = match (name.as_str(), call.args()) {
        (".min" | ".max", [template, formula, best]) => {
            let all = fresh();
            let search = [template.clone(), formula.clone(), all.clone()];
            [Term::structure(Symbol::FINDALL, search), Term::structure(name, [all, best.clone()])]
        }
        (".fail", _) => return Some(Term::FALSE),
        (".eval", [truth, formula]) => {
            let (refuted, truths) = (fresh(), Term::list([Term::TRUE, Term::FALSE]));
            let search = [form(Form::Not, std::slice::from_ref(formula)), refuted.clone()];
            [
                Term::structure(Symbol::COUNT, search),
                Term::structure(".nth", [refuted, truths, truth.clone()]),
            ]
        }
        _ => return None,
    };
    Some(form(Form::And, &steps))
}

pub fn find(name: Symbol) -> Option<&'static InternalAction> {
    static BY_NAME: LazyLock<FxHashMap<Symbol, &InternalAction>> =
        LazyLock::new(|| all().map(|action| (Symbol::once(action.name), action)).collect());
    BY_NAME.get(&name).copied()
}

/// The event that an argument of `.at` or `.signal` stands for.
pub(crate) fn event_in(argument: &Term) -> Option<Trigger> {
    arguments::event(argument).ok()
}

impl InternalAction {
    pub(crate) fn is_command(&self) -> bool {
        matches!(self.behaviour, Behaviour::Command(_))
    }

    /// The arguments of a call, resolved, if there are as many as the action takes.
    #[inline(always)]
    pub(super) fn arguments(&self, call: Placed<'_>, bindings: &Bindings) -> Result<Args, Fault> {
        let count = call.term.args().len();
        if !self.arity.contains(&count) {
            return Err(Fault::bad_argument(format!(
                "{} cannot take {count} arguments",
                self.name
            )));
        }
        if count > 4 {
            return call
                .term
                .args()
                .iter()
                .map(|arg| Ok(bindings.resolve(arg.at(call.base))?))
                .collect();
        }
        let mut args = [const { Term::Nil }; 4];
        for (place, arg) in args.iter_mut().zip(call.term.args()) {
            std::mem::forget(std::mem::replace(place, bindings.resolve(arg.at(call.base))?));
        }
        Ok(Args::from_buf_and_len(args, count))
    }
}

impl ActionState {
    pub(in crate::agentspeak) fn count_memory(&self, census: &mut super::term::Census) {
        self.collections.count_memory(census);
        census.add_bytes(64 * (self.subscriptions.len() + self.properties.len()) as u64);
    }
}

impl Keyed for ActionState {
    fn write_key(&self, key: &mut KeyWriter) {
        let Self {
            epoch: _,
            exit_code: _,
            collections,
            subscriptions,
            seeded: _,
            properties,
            verbose: _,
            namesakes,
            modules,
        } = self;
        collections.write_key(key);
        key.list(subscriptions, |key, (agent, service)| {
            key.plain(agent);
            service.write_key(key);
        });
        key.list(properties, |key, (name, value)| {
            key.plain(name);
            value.write_key(key);
        });
        key.plain((namesakes, modules));
    }
}
