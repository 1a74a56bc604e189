//! The internal actions.

mod beliefs;
mod collections;
mod control;
mod messaging;
mod output;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use self::collections::Collections;
use super::agent::{Reasoner, Slot};
use super::bindings::{Bindings, Placed};
use super::fault::Fault;
use super::solve::{Answer, Context};
use super::term::{Args, Symbol, Term};

pub struct InternalAction {
    pub name: &'static str,
    pub arity: RangeInclusive<usize>,
    pub(super) behaviour: Behaviour,
}

type QueryFn = fn(&mut Context<'_>, &[Term]) -> Result<Answer, Fault>;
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

/// Every internal action but `.findall`, `.setof` and `.count`, which are part of the solver.
pub fn all() -> impl Iterator<Item = &'static InternalAction> {
    [beliefs::ACTIONS, control::ACTIONS, messaging::ACTIONS, output::ACTIONS].into_iter().flatten()
}

pub fn find(name: Symbol) -> Option<&'static InternalAction> {
    static BY_NAME: LazyLock<FxHashMap<Symbol, &InternalAction>> =
        LazyLock::new(|| all().map(|action| (Symbol::new(action.name), action)).collect());
    BY_NAME.get(&name).copied()
}

impl InternalAction {
    pub(super) fn is_command(&self) -> bool {
        matches!(self.behaviour, Behaviour::Command(_))
    }

    /// The arguments of a call, resolved, if there are as many as the action takes.
    #[inline]
    pub(super) fn arguments(&self, call: Placed<'_>, bindings: &Bindings) -> Result<Args, Fault> {
        let count = call.term.args().len();
        if !self.arity.contains(&count) {
            return Err(Fault::bad_argument(format!(
                "{} cannot take {count} arguments",
                self.name
            )));
        }
        let mut args = Args::with_capacity(count);
        for arg in call.term.args() {
            args.push(bindings.resolve(arg.at(call.base))?);
        }
        Ok(args)
    }
}
