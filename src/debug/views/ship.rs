//! The ship and its players, as they are and as a mind takes them to be.

use serde::Serialize;

use crate::agentspeak::term::{Term, Var};
use crate::agentspeak::trace::AgentId;
use crate::debug::{Session, mind};
use crate::game::{Fate, Role, Scene, SeatId, SeatSet, Seen, Tick};
use crate::learn::names;

#[derive(Clone, Debug)]
pub(crate) struct TrustRow {
    pub agent: AgentId,
    pub opinions: Vec<Opinion>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opinion {
    pub of: AgentId,
    pub stance: Attitude,
    pub is_impostor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attitude {
    Trusted,
    Unknown,
    Distrusted,
}

impl Session {
    /// The truth.
    pub(crate) fn scene(&self) -> Option<Scene> {
        Some(Scene { tick: self.tick(), ..Scene::from_log(self.map()?, self.world().log()) })
    }

    /// What a seat has observed, with its mind's own conclusions over it: whoever is `distrusted`
    /// is an impostor, and if it keeps `seen(Who, Room, Tick)`, those out of sight are there.
    pub(crate) fn believed_scene(&self, agent: AgentId) -> Option<Scene> {
        let game = self.simulation()?;
        let observation = game.game().observe(game.seat_of(agent)?);
        let mut scene =
            Scene { tick: self.tick(), ..Scene::from_observation(self.map()?, &observation) };
        for suspect in self.seats_believed(agent, names::DISTRUSTED.text()).iter() {
            scene.players[suspect.index()].role.get_or_insert(Role::Impostor);
        }
        let beliefs = mind::agent(self.world(), agent)?.mind().beliefs();
        let sightings = names::SEEN.facts(beliefs).filter_map(|[who, room, tick]| {
            Some((
                game.vocabulary().seat(who)?,
                game.vocabulary().room(room)?,
                tick.as_number()? as Tick,
            ))
        });
        let sightings: Vec<_> = sightings.collect();
        let unseen =
            scene.players.iter_mut().filter(|it| it.seen != Seen::Now && it.fate == Fate::Alive);
        for figure in unseen.filter(|_| !sightings.is_empty()) {
            let latest = sightings
                .iter()
                .filter(|(who, ..)| *who == figure.seat)
                .max_by_key(|(.., tick)| *tick);
            figure.room = latest.map(|(_, room, _)| *room);
            figure.seen = latest.map_or(Seen::Never, |(.., tick)| Seen::At(*tick));
        }
        Some(scene)
    }

    /// The players of whom a predicate holds, as a fact or by a rule.
    fn seats_believed(&self, agent: AgentId, predicate: &str) -> SeatSet {
        let question =
            Term::structure(predicate, [Term::Var(Var { index: 0, name: "Who".into() })]);
        let answers = mind::answers(self.world(), agent, &question).unwrap_or_default();
        let seat = |who: &Term| self.simulation()?.vocabulary().seat(who);
        answers.iter().flatten().filter_map(|(_, who)| seat(who)).collect()
    }

    /// What each player's `trusted` and `distrusted` say of every other.
    pub(crate) fn trust(&self) -> Vec<TrustRow> {
        let Some(game) = self.simulation().map(|simulation| simulation.game()) else {
            return Vec::new();
        };
        let row = |seat: SeatId| {
            let agent = self.agent_of(seat);
            let (trusted, distrusted) = (
                self.seats_believed(agent, names::TRUSTED.text()),
                self.seats_believed(agent, names::DISTRUSTED.text()),
            );
            let opinion = |other| Opinion {
                of: self.agent_of(other),
                stance: match (distrusted.contains(other), trusted.contains(other)) {
                    (true, _) => Attitude::Distrusted,
                    (false, true) => Attitude::Trusted,
                    (false, false) => Attitude::Unknown,
                },
                is_impostor: game.role(other) == Role::Impostor,
            };
            TrustRow {
                agent,
                opinions: game.seats().filter(|other| *other != seat).map(opinion).collect(),
            }
        };
        game.seats().map(row).collect()
    }
}
