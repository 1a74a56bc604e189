//! Who was where in this round, by what the latest meeting has heard.

use super::Knowledge;
use super::arguments::had_the_chance;
use super::claims::is_contradicted;
use crate::game::{RoomId, SeatId, SeatSet, Statement, Tick};

/// Somebody's statement that a player was in a room.
pub(crate) struct LocationClaim {
    pub who: SeatId,
    pub room: RoomId,
    pub tick: Tick,
    /// Whether the seat saw otherwise.
    pub is_contradicted: bool,
}

/// What a meeting has heard for or against one player.
pub(crate) struct ClaimsAbout {
    pub accusers: SeatSet,
    pub backers: SeatSet,
    /// A body was reported, and neither the seat's own eyes nor another player's word keeps this one
    /// from the scene throughout.
    pub had_the_chance: bool,
}

pub(crate) fn location_claims(known: &Knowledge) -> impl Iterator<Item = LocationClaim> {
    known.plain_statements().filter_map(|(speaker, statement)| {
        Some(LocationClaim {
            who: statement.subject().unwrap_or(speaker),
            room: statement.room()?,
            tick: statement.tick()?,
            is_contradicted: is_contradicted(known, speaker, statement),
        })
    })
}

/// The last tick at which the reported victim is known or said to have been alive.
fn last_alive(known: &Knowledge) -> Option<Tick> {
    let (victim, _) = known.reported_body()?;
    let seen =
        known.observation.sightings.iter().filter(|sighting| sighting.company.contains(victim));
    let said = location_claims(known).filter(|claim| claim.who == victim && !claim.is_contradicted);
    seen.map(|sighting| sighting.tick).chain(said.map(|claim| claim.tick)).max()
}

/// Midway between the victim's last sighting and the report.
pub(crate) fn likely_time_of_death(known: &Knowledge) -> Tick {
    let now = known.now().tick;
    last_alive(known).map_or(now, |alive| (alive + now).div_ceil(2))
}

pub(crate) fn hearsay(known: &Knowledge, who: SeatId) -> ClaimsAbout {
    let speakers = |wanted: fn(&Statement) -> bool| {
        let about = known
            .plain_statements()
            .filter(|(_, said)| said.subject() == Some(who) && wanted(said));
        about.map(|(speaker, _)| speaker).collect()
    };

    ClaimsAbout {
        accusers: speakers(|said| {
            matches!(
                said,
                Statement::Accuse(_) | Statement::SawKill { .. } | Statement::SawVent { .. }
            )
        }),
        backers: speakers(|said| matches!(said, Statement::Vouch(_))),
        had_the_chance: had_the_chance(known, who),
    }
}
