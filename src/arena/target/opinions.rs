//! The ship and its players as a mind takes them to be.

use serde::Serialize;

use crate::agentspeak::term::{Term, Var};
use crate::arena::simulation::Simulation;
use crate::game::{Fate, Role, Scene, SeatId, SeatSet, Seen, Tick};
use crate::learn::names;

#[derive(Clone, Debug)]
pub(crate) struct TrustRow {
    pub seat: SeatId,
    pub opinions: Vec<Opinion>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opinion {
    pub of: SeatId,
    pub attitude: Attitude,
    pub is_impostor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attitude {
    Trusted,
    Unknown,
    Distrusted,
}

/// What a seat has observed, with its mind's own conclusions over it: whoever is `distrusted`
/// is an impostor, and if it keeps `seen(Who, Room, Tick)`, those out of sight are there.
pub(super) fn believed_scene(simulation: &Simulation, seat: SeatId) -> Scene {
    let (game, vocabulary) = (simulation.game(), simulation.vocabulary());
    let mut scene = Scene::from_observation(game.map(), &game.observe(seat));
    for suspect in seats_believed(simulation, seat, names::DISTRUSTED.text()).iter() {
        scene.players[suspect.index()].role.get_or_insert(Role::Impostor);
    }
    let beliefs = simulation.system().agent(simulation.agent_of(seat)).mind().beliefs();
    let sightings = names::SEEN.facts(beliefs).filter_map(|[who, room, tick]| {
        Some((vocabulary.seat(who)?, vocabulary.room(room)?, tick.as_number()? as Tick))
    });
    let sightings: Vec<_> = sightings.collect();
    let unseen =
        scene.players.iter_mut().filter(|it| it.seen != Seen::Now && it.fate == Fate::Alive);
    for figure in unseen.filter(|_| !sightings.is_empty()) {
        let latest =
            sightings.iter().filter(|(who, ..)| *who == figure.seat).max_by_key(|(.., tick)| *tick);
        figure.room = latest.map(|(_, room, _)| *room);
        figure.seen = latest.map_or(Seen::Never, |(.., tick)| Seen::At(*tick));
    }
    scene
}

/// The players of whom a predicate holds in a seat's mind, as a fact or by a rule.
fn seats_believed(simulation: &Simulation, seat: SeatId, predicate: &str) -> SeatSet {
    let question = Term::structure(predicate, [Term::Var(Var::new(0, "Who".into()))]);
    let answers = simulation.system().query(simulation.agent_of(seat), &question);
    let named = answers.iter().flatten().flatten();
    named.filter_map(|(_, who)| simulation.vocabulary().seat(who)).collect()
}

/// What each player's `trusted` and `distrusted` say of every other.
pub(super) fn trust(simulation: &Simulation) -> Vec<TrustRow> {
    let game = simulation.game();
    let row = |seat: SeatId| {
        let [trusted, distrusted] = [names::TRUSTED.text(), names::DISTRUSTED.text()]
            .map(|predicate| seats_believed(simulation, seat, predicate));
        let opinion = |of| Opinion {
            of,
            attitude: match (distrusted.contains(of), trusted.contains(of)) {
                (true, _) => Attitude::Distrusted,
                (false, true) => Attitude::Trusted,
                (false, false) => Attitude::Unknown,
            },
            is_impostor: game.role(of) == Role::Impostor,
        };
        TrustRow { seat, opinions: game.seats().filter(|it| *it != seat).map(opinion).collect() }
    };
    game.seats().map(row).collect()
}
