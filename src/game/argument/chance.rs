//! Who can have made the kill that was reported.

use super::facts::{Cited, Fact, covers};
use crate::game::{Argument, Claim, Ground, Record, Role, SeatId, SeatSet, Tick};

/// The ticks in which the reported victim can have died. `None` if there is no such victim, or if
/// the facts leave no tick.
pub(crate) fn window<'a>(
    record: &Record,
    facts: impl IntoIterator<Item = &'a Cited>,
) -> Option<(Tick, Tick)> {
    let (body, mut first, mut last) = (record.body?, record.earliest_death, record.last);
    for cited in facts {
        if let Fact::Death { victim, from, to } = cited.fact
            && victim == body
        {
            (first, last) = (first.max(from), last.min(to));
        }
    }
    (first <= last).then_some((first, last))
}

/// The ticks at which a fact keeps a player from the scene, however it travels.
fn kept_away(record: &Record, suspect: SeatId, fact: Fact) -> Option<(Tick, Tick)> {
    if let Fact::Only { room, from, to, everyone } = fact {
        return (room == record.room && !everyone.contains(suspect)).then_some((from, to));
    }
    let (_, [early, late]) = fact.placement().filter(|placed| placed.0 == suspect)?;
    let margin = Tick::from(record.to_scene[early.room.index()]).checked_sub(1)?;
    Some((late.from.saturating_sub(margin), early.to + margin))
}

/// Whether a fact could matter to a conclusion about the chance to kill.
pub(super) fn bears_on(record: &Record, arguer: SeatId, argument: Argument, cited: &Cited) -> bool {
    match argument.ground {
        _ if matches!(cited.fact, Fact::Death { .. }) => true,
        Ground::Together => {
            cited.speaker == Some(arguer)
                && cited.claim.is_some_and(|claim| claim.named().contains(argument.who))
        }
        Ground::OutOfReach => kept_away(record, argument.who, cited.fact).is_some(),
        _ => true,
    }
}

/// Whether the word of others keeps a player from the scene throughout.
pub(crate) fn is_out_of_reach(
    record: &Record,
    facts: &[&Cited],
    who: SeatId,
    (first, last): (Tick, Tick),
) -> bool {
    let others = facts.iter().filter(|cited| cited.speaker != Some(who));
    let spans: Vec<_> = others.filter_map(|cited| kept_away(record, who, cited.fact)).collect();
    covers(spans.iter().copied(), first, last)
}

/// Whether `witness` says that it stood beside a player throughout, away from the scene.
pub(super) fn was_together(
    record: &Record,
    facts: &[&Cited],
    witness: SeatId,
    companion: SeatId,
    (first, last): (Tick, Tick),
) -> bool {
    let own = facts.iter().filter(|cited| cited.speaker == Some(witness));
    let spans = own.filter_map(|cited| match cited.claim? {
        claim @ (Claim::With { room, from, to, .. } | Claim::Company { room, from, to, .. }) => {
            (room != record.room && claim.named().contains(companion)).then_some((from, to))
        }
        _ => None,
    });
    covers(spans, first, last)
}

/// Those at the meeting, besides `arguer`, whom the facts do not clear.
pub(super) fn suspects(
    record: &Record,
    facts: &[&Cited],
    arguer: SeatId,
    window: (Tick, Tick),
) -> SeatSet {
    let is_cleared = |who| {
        facts.iter().any(|cited| cited.fact == Fact::Side { who, role: Role::Crewmate })
            || is_out_of_reach(record, facts, who, window)
    };
    record.living.without(arguer).iter().filter(|&who| !is_cleared(who)).collect()
}
