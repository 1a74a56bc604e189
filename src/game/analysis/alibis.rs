//! Who was where in this round, by what the latest meeting has heard.

use super::Knowledge;
use super::claims::is_contradicted;
use super::whereabouts::had_the_chance;
use crate::game::{SeatId, SeatSet, Statement, Tick};

/// What a meeting has heard for or against one player.
pub(crate) struct ClaimsAbout {
    pub accusers: SeatSet,
    pub backers: SeatSet,
    /// A body was reported, and neither the seat's own eyes nor another player's word keeps this one
    /// from the scene throughout.
    pub had_the_chance: bool,
}

/// The last tick at which the reported victim is known or said to have been alive.
fn last_alive(known: &Knowledge) -> Option<Tick> {
    let (victim, _) = known.reported_body()?;
    let seen =
        known.observation.sightings.iter().filter(|sighting| sighting.company.contains(victim));
    let said = known.plain_statements().filter(|&(speaker, said)| {
        said.subject() == Some(victim)
            && said.room().is_some()
            && !is_contradicted(known, speaker, said)
    });
    seen.map(|sighting| sighting.tick).chain(said.filter_map(|(_, said)| said.tick())).max()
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
    let backers: SeatSet = speakers(|said| matches!(said, Statement::Vouch(_)));

    ClaimsAbout {
        accusers: speakers(|said| {
            matches!(
                said,
                Statement::Accuse(_) | Statement::SawKill { .. } | Statement::SawVent { .. }
            )
        }),
        backers: backers.without(who),
        had_the_chance: had_the_chance(known, who),
    }
}
