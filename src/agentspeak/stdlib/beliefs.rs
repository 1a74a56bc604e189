//! Changing beliefs.

use super::{InternalAction, command};
use crate::agentspeak::beliefs::End;

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".abolish", 1..=1, |agent, _, args| agent.abolish(&args[0].detached()).map(|_| ())),
    command(".asserta", 1..=1, |agent, _, args| agent.assert(args[0].detached(), End::Front)),
    command(".assertz", 1..=1, |agent, _, args| agent.assert(args[0].detached(), End::Back)),
];
