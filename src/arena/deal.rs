//! Which program plays which seat.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::loader::AgentSpec;
use super::scenario::Scenario;

/// Sets the stream that casts are dealt from apart from that of the game with the same seed.
const STREAM: u64 = 0x6361_7374_696e_6721;

/// By seat. A cast's seats get its members by a generator of their own, and in seat order, so
/// that who sits where says nothing of the roles.
pub(super) fn deal(
    scenario: &Scenario,
    seed: u64,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Arc<AgentSpec>> {
    let mut seats = scenario.players.clone();
    seats.shuffle(rng);
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed ^ STREAM);
    if let Some(guest) = &scenario.guest {
        let seat = rng.random_range(0..seats.len());
        seats[seat] = Arc::new(AgentSpec { role: seats[seat].role, ..AgentSpec::clone(guest) });
    }
    for seat in 0..seats.len() {
        let seated = |member: &&Arc<AgentSpec>| {
            seats.iter().filter(|it| it.source.name() == member.source.name()).count()
        };
        let members = seats[seat].members.iter();
        let Some(fewest) = members.clone().map(|it| seated(&it)).min() else { continue };
        let chosen = members.filter(|it| seated(it) == fewest).choose(rng).cloned();
        seats[seat] = chosen.expect("some member has the fewest seats");
    }
    seats
}
