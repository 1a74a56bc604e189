//! Claims as clauses.

use crate::game::{Claim, Map, RoomId, Route, SeatSet, Stay, Tick};

/// A log from a file may name a room that the map lacks.
pub(crate) fn room_name(map: &Map, room: RoomId) -> &str {
    map.room_at(room.index()).map_or("an unknown room", |room| &map.room(room).name)
}

/// "a, b and c", with `last` before the last.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, last: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => "nobody".into(),
        [only] => only.clone(),
        [most @ .., end] => format!("{} {last} {end}", most.join(", ")),
    }
}

pub(super) fn names(seats: SeatSet) -> String {
    listed(seats.iter().map(|seat| seat.to_string()), "and")
}

/// At every one of these ticks.
pub(super) fn throughout(from: Tick, to: Tick) -> String {
    if from == to { format!("at tick {from}") } else { format!("from tick {from} to {to}") }
}

/// At one of these ticks.
pub(super) fn sometime(from: Tick, to: Tick) -> String {
    if from == to { format!("at tick {from}") } else { format!("between ticks {from} and {to}") }
}

/// "Mess 1, Lab 2-5".
pub(super) fn itinerary(map: &Map, route: Route) -> String {
    let leg = |Stay { room, from, to }| match room_name(map, room) {
        room if from == to => format!("{room} {from}"),
        room => format!("{room} {from}-{to}"),
    };
    route.stays().map(leg).collect::<Vec<_>>().join(", ")
}

/// In the first person, with no capital but that of "I", and no full stop.
pub(crate) fn claim_clause(map: &Map, claim: Claim) -> String {
    let room = claim.room().map_or("", |room| room_name(map, room));
    let when = claim.ticks().map_or(String::new(), |(from, to)| throughout(from, to));
    match claim {
        Claim::Stay { .. } => format!("I was in {room} {when}"),
        Claim::With { who, .. } => format!("I was with {who} in {room} {when}"),
        Claim::Company { .. } if claim.named().is_empty() => {
            format!("I was alone in {room} {when}")
        }
        Claim::Company { .. } => {
            format!("I was in {room} {when} with only {}", names(claim.named()))
        }
        Claim::SawGo { who, from, .. } => {
            format!("I saw {who} go from {} to {room} {when}", room_name(map, from))
        }
        Claim::SawKill { killer, victim, .. } => {
            format!("I saw {killer} kill {victim} in {room} {when}")
        }
        Claim::SawVent { who, .. } => format!("I saw {who} use the vent in {room} {when}"),
        Claim::SawTask { who, .. } => format!("I saw {who} finish a real task in {room} {when}"),
        Claim::Died { victim, from, to } => {
            format!("I examined {victim}, who died {}", sometime(from, to))
        }
        Claim::SawBody { victim, .. } => {
            format!("the camera showed {victim} dead in {room} {when}")
        }
        Claim::Camera { .. } if claim.named().is_empty() => {
            format!("the camera showed {room} empty {when}")
        }
        Claim::Camera { .. } => {
            format!("the camera showed only {} in {room} {when}", names(claim.named()))
        }
        Claim::Logged { who, from, .. } => {
            format!("the door log has {who} going from {} to {room} {when}", room_name(map, from))
        }
        Claim::Role(role) => format!("I am the {}", role.name()),
        Claim::Vitals { victim, .. } => format!("as the medic, I know that {victim} died {when}"),
        Claim::Tracked { who, .. } => format!("my tracker had {who} in {room} {when}"),
    }
}

/// Several claims as one clause. One that has the same source as the last does not name it again.
pub(super) fn claims_clause(map: &Map, claims: &[Claim]) -> String {
    let mut text = String::new();
    for (at, &claim) in claims.iter().enumerate() {
        let room = claim.room().map_or("", |room| room_name(map, room));
        text += &match (at.checked_sub(1).map(|last| claims[last]), claim) {
            (None, _) => claim_clause(map, claim),
            (Some(Claim::Tracked { who: last, .. }), Claim::Tracked { who, from, to, .. })
            | (Some(Claim::With { who: last, .. }), Claim::With { who, from, to, .. })
                if who == last =>
            {
                format!(", in {room} {}", throughout(from, to))
            }
            (Some(Claim::Logged { .. }), Claim::Logged { who, from, tick, .. })
            | (Some(Claim::SawGo { .. }), Claim::SawGo { who, from, tick, .. }) => {
                format!(", {who} from {} to {room} at tick {tick}", room_name(map, from))
            }
            _ => format!("; {}", claim_clause(map, claim)),
        };
    }
    text
}
