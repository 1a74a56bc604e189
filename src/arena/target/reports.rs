//! The console's `trust` and `map`.

use serde_json::json;

use super::opinions::{self, Attitude, TrustRow};
use crate::arena::simulation::Simulation;
use crate::debug::{Report, columns, listed};
use crate::game::{Fate, Role, RoomId, Scene, SeatId, Seen};

pub(super) fn trust(simulation: &Simulation) -> Report {
    let rows = opinions::trust(simulation);
    let data = rows.iter().flat_map(|row| {
        row.opinions.iter().map(|it| {
            json!({
                "agent": row.seat.to_string(), "of": it.of.to_string(), "stance": it.attitude,
                "is_impostor": it.is_impostor,
            })
        })
    });
    Report::list(
        rows.iter().filter_map(trust_line),
        "Nobody has an opinion of anyone yet",
        json!({ "trust": data.collect::<Vec<_>>() }),
    )
}

fn trust_line(row: &TrustRow) -> Option<String> {
    let clause = |(attitude, verb)| {
        let opinions = row.opinions.iter().filter(|opinion| opinion.attitude == attitude);
        let names = listed(opinions.map(|it| match (it.is_impostor, attitude) {
            (true, Attitude::Trusted) => format!("{} (an impostor)", it.of),
            (false, Attitude::Distrusted) => format!("{} (a crewmate)", it.of),
            _ => it.of.to_string(),
        }));
        (!names.is_empty()).then(|| format!("{verb} {names}"))
    };
    let verbs = [(Attitude::Trusted, "trusts"), (Attitude::Distrusted, "distrusts")];
    let clauses: Vec<_> = verbs.into_iter().filter_map(clause).collect();
    (!clauses.is_empty()).then(|| format!("{} {}", row.seat, clauses.join("; ")))
}

pub(super) fn rooms(simulation: &Simulation, seat: SeatId) -> Report {
    let map = simulation.game().map();
    let known = opinions::believed_scene(simulation, seat);
    let truth = Scene::from_log(map, simulation.game().log());
    let mut grid = vec![vec![String::new(), format!("as {seat} knows it"), "in truth".into()]];
    let mut data = Vec::new();
    for id in map.room_ids() {
        let (name, known, truth) =
            (&map.room(id).name, occupants(&known, id), occupants(&truth, id));
        grid.push(vec![name.clone(), known.join(", "), truth.join(", ")]);
        data.push(json!({ "room": name, "known": known, "truth": truth }));
    }
    Report::list(columns(&grid), "", json!({ "rooms": data }))
}

fn occupants(scene: &Scene, room: RoomId) -> Vec<String> {
    let present = scene.players.iter().filter(|it| it.room == Some(room) && it.fate == Fate::Alive);
    let present = present.map(|it| {
        let role = if it.role == Some(Role::Impostor) { " the impostor" } else { "" };
        let when =
            if let Seen::At(tick) = it.seen { format!(" at tick {tick}") } else { String::new() };
        format!("{}{role}{when}", it.seat)
    });
    let bodies = scene.rooms[room.index()].bodies.iter().map(|seat| format!("{seat}'s body"));
    present.chain(bodies).collect()
}
