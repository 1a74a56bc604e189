//! What a formula, and the internal actions in it, can see and change.

use rand::rngs::Xoshiro256PlusPlus;

use crate::agentspeak::agent::{Mind, QueryEffects, Slot};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::stdlib::{Behaviour, InternalAction};
use crate::agentspeak::system::{Memory, Output, OutputKind, Platform};
use crate::agentspeak::term::{Census, KeySet, Term};
use crate::agentspeak::trace::{AgentId, Ground, Record, Site, Trace};

/// About what it costs to word a warning.
const WARNING_FUEL: u64 = 100;

/// The memory of a formula's bindings is measured each time that it has burnt this much.
const FUEL_PER_CENSUS: u64 = 500_000;

/// What a formula may still burn.
pub(in crate::agentspeak) struct Fuel {
    until_census: u64,
    reserve: u64,
}

impl Fuel {
    #[inline(always)]
    pub fn new(all: u64) -> Self {
        let until_census = all.min(FUEL_PER_CENSUS);
        Self { until_census, reserve: all - until_census }
    }

    /// What is left once a little has been burnt.
    #[inline(always)]
    pub fn less(self, burnt: u32) -> Self {
        Self { until_census: self.until_census.saturating_sub(burnt.into()), ..self }
    }

    /// `None`, with nothing burnt, if that much would bring a census or the end of the fuel.
    pub fn burn_before_census(&mut self, fuel: u64) -> Option<()> {
        self.until_census = self.until_census.checked_sub(fuel)?;
        Some(())
    }

    #[inline(always)]
    pub fn left(&self) -> u64 {
        self.until_census + self.reserve
    }
}

/// The mind cannot change while a formula is being solved. A command in one takes effect after it.
pub struct Context<'c> {
    pub agent: AgentId,
    pub mind: &'c Mind,
    pub effects: &'c mut QueryEffects,
    pub platform: &'c mut Platform,
    pub trace: &'c mut Trace,
    /// Those of the intention in `slot`, which has lent them.
    pub bindings: Bindings,
    pub slot: Slot,
    pub site: Site,
    pub(in crate::agentspeak) fuel: Fuel,
    pub(in crate::agentspeak) has_drawn: bool,
    /// The predicates that have been called, for the memo.
    pub(in crate::agentspeak) reads: KeySet,
    /// Whether anything else has been read or changed.
    pub(in crate::agentspeak) is_impure: bool,
}

/// What an internal action says to a formula.
pub enum Answer {
    No,
    Yes,
    /// One answer for each candidate that `pattern` unifies with.
    Each {
        pattern: Term,
        candidates: Box<dyn Iterator<Item = Term>>,
    },
}

impl Answer {
    pub fn each(pattern: &Term, candidates: impl IntoIterator<Item = Term> + 'static) -> Self {
        Self::Each { pattern: pattern.clone(), candidates: Box::new(candidates.into_iter()) }
    }
}

impl From<bool> for Answer {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl Context<'_> {
    /// Answers by unifying an argument with a result.
    pub fn answer(&mut self, argument: &Term, result: Term) -> Result<Answer, Fault> {
        let result = result.within_limits()?;
        self.bindings.charge(result.weight());
        Ok(self.bindings.unify(argument.at(0), result.at(0))?.into())
    }

    /// The agent's own random stream. Asking for it marks the answer as one of chance.
    pub fn random(&mut self) -> &mut Xoshiro256PlusPlus {
        self.has_drawn = true;
        &mut self.effects.random
    }

    /// Charges for work of variable size.
    #[inline(always)]
    pub fn spend_fuel(&mut self, fuel: u64) -> Result<(), Fault> {
        match self.fuel.until_census.checked_sub(fuel) {
            Some(left) => self.fuel.until_census = left,
            None => self.spend_reserve(fuel)?,
        }
        Ok(())
    }

    #[cold]
    fn spend_reserve(&mut self, fuel: u64) -> Result<(), Fault> {
        self.fuel =
            Fuel::new(self.fuel.left().checked_sub(fuel).ok_or_else(|| self.out_of_fuel())?);
        let limit = self.platform.memory.limit;
        let held = Census::take(limit, |census| self.bindings.count_memory(census));
        if held > limit { Err(Memory::refusal()) } else { Ok(()) }
    }

    /// Spends a unit of fuel, and what is owed for work on large terms.
    #[inline(always)]
    pub(super) fn pay_for_step(&mut self) -> Result<(), Fault> {
        if !self.bindings.owes_fuel() {
            return self.spend_fuel(1);
        }
        self.is_impure = true;
        let owed = self.bindings.take_owed_fuel();
        self.platform.memory.note_large_terms(owed);
        self.spend_fuel(1 + owed)
    }

    #[cold]
    fn out_of_fuel(&self) -> Fault {
        let steps = self.platform.limits.query_fuel;
        Fault::new(ErrorKind::OutOfFuel, format!("no answer after {steps} steps (a rule may loop)"))
    }

    #[cold]
    pub(super) fn runaway(&self, what: &str) -> Fault {
        Fault::new(
            ErrorKind::OutOfFuel,
            format!("too many open {what} (a rule may call itself for ever)"),
        )
    }

    pub(super) fn warn(&mut self, text: String) -> Result<(), Fault> {
        let at = self.site.at;
        self.is_impure = true;
        self.trace.record(self.agent, || Record::Warned { text: text.clone(), at });
        let kind = OutputKind::Warning { text, at, stack: Vec::new() };
        self.platform.emit(Output { agent: self.agent, kind });
        self.spend_fuel(WARNING_FUEL)
    }

    /// Whether a call that only works on its arguments gets here is up to the solver's short cuts.
    #[cold]
    fn note_call(&mut self, call: Placed<'_>) {
        if let Some(keeper) = self.trace.point_keeper()
            && !call.term.name().is_some_and(crate::agentspeak::stdlib::is_repeatable)
        {
            keeper.note_call(self.agent, || self.bindings.shown(call));
        }
    }

    pub(super) fn ground(&self) -> Ground {
        if self.has_drawn { Ground::Chance } else { Ground::Computed }
    }

    pub(super) fn ask(
        &mut self,
        action: &'static InternalAction,
        call: Placed<'_>,
    ) -> Result<Answer, Fault> {
        self.has_drawn = false;
        if self.trace.keeps_points() {
            self.note_call(call);
        }
        match action.behaviour {
            Behaviour::Query(query) => {
                let args = action.arguments(call, &self.bindings)?;
                self.spend_fuel(args.iter().map(|arg| u64::from(arg.weight())).sum::<u64>() / 64)?;
                query(self, &args)
            }
            Behaviour::Command(_) => {
                self.effects.postpone(action, self.bindings.detach(call)?)?;
                Ok(Answer::Yes)
            }
        }
    }
}
