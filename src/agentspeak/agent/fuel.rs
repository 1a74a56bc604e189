//! What commands cost. They cannot stop half way, so they are charged for their work as it is done.

use super::Reasoner;
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::stdlib;
use crate::agentspeak::term::Term;

impl Reasoner<'_> {
    #[inline]
    pub(in crate::agentspeak) fn spend_fuel(&mut self, fuel: usize) {
        self.outcome.work += fuel as u64;
    }

    /// Charges for reading the arguments of a command.
    #[inline]
    pub(super) fn pay_for(&mut self, args: &[Term]) {
        self.spend_fuel(stdlib::cost_of_copying(args));
    }

    /// Refuses more work once this cycle has burnt what one formula may.
    #[inline]
    pub(in crate::agentspeak) fn check_fuel(&self) -> Result<(), Fault> {
        let fuel = self.platform.limits.query_fuel;
        let refusal = || Fault::new(ErrorKind::OutOfFuel, format!("not done after {fuel} steps"));
        (self.outcome.work <= fuel).then_some(()).ok_or_else(refusal)
    }
}
