//! The ship and its players as a mind takes them to be.

use serde::Serialize;

use crate::agentspeak::term::{Symbol, Term, Var};
use crate::agentspeak::trace::Named;
use crate::arena::simulation::Simulation;
use crate::debug::Question;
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

/// What a crewmate's bot makes of another player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suspicion {
    /// The percentage that it gives to their being an impostor.
    Chance(u8),
    /// From a bot that keeps no chances.
    Attitude(Attitude),
}

impl Suspicion {
    /// From 0 to 100, for drawing and comparing. Only a chance is a figure to show.
    pub(crate) fn level(self) -> u8 {
        match self {
            Self::Chance(percent) => percent,
            Self::Attitude(Attitude::Trusted) => 0,
            Self::Attitude(Attitude::Unknown) => 25,
            Self::Attitude(Attitude::Distrusted) => 100,
        }
    }
}

impl Simulation {
    /// Asks why a seat's bot holds the view that it now does of a player.
    pub(crate) fn suspicion_question(&self, seat: SeatId, of: SeatId) -> Question {
        let (agent, who) = (self.agent_of(seat), self.vocabulary().seat_term(of));
        match self.suspicions(seat, SeatSet::EMPTY.with(of))[..] {
            [(_, Suspicion::Chance(_))] => Question::Belief(
                agent,
                names::CHANCE.term([who, Term::Var(Var::new(0, Symbol::ANONYMOUS))]),
            ),
            [(_, Suspicion::Attitude(Attitude::Distrusted))] => {
                Question::Belief(agent, names::DISTRUSTED.term([who]))
            }
            _ => Question::Not(agent, names::DISTRUSTED.term([who])),
        }
    }

    /// What a seat's bot now believes of these players, where it has a view.
    pub(crate) fn suspicions(&self, seat: SeatId, of: SeatSet) -> Vec<(SeatId, Suspicion)> {
        let agent = self.agent_of(seat);
        let mut predicates = self.system().agent(agent).mind().beliefs().predicates();
        if !predicates.any(|it| it == names::CHANCE.predicate()) {
            let opinions = opinions(self, seat).into_iter().filter(|it| of.contains(it.of));
            return opinions.map(|it| (it.of, Suspicion::Attitude(it.attitude))).collect();
        }
        // One question about everyone costs little more than one about a single player.
        let only = of.first().filter(|_| of.len() == 1);
        let who =
            only.map_or(Term::Var(Var::new(1, "Who".into())), |it| self.vocabulary().seat_term(it));
        let question = names::CHANCE.term([who, Term::Var(Var::new(0, "Percent".into()))]);
        let answers = self.system().query(agent, &question).unwrap_or_default();
        let chance = |answer: &Named| {
            let who =
                only.or_else(|| answer.iter().find_map(|(_, it)| self.vocabulary().seat(it)))?;
            let percent = answer.iter().find_map(|(_, it)| it.as_number())?;
            Some((who, Suspicion::Chance(percent.round().clamp(0.0, 100.0) as u8)))
        };
        let chances: Vec<_> = answers.iter().filter_map(chance).collect();
        of.without(seat)
            .iter()
            .filter_map(|who| chances.iter().find(|it| it.0 == who).copied())
            .collect()
    }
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
    let row = |seat| TrustRow { seat, opinions: opinions(simulation, seat) };
    simulation.game().seats().map(row).collect()
}

fn opinions(simulation: &Simulation, seat: SeatId) -> Vec<Opinion> {
    let game = simulation.game();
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
    game.seats().filter(|it| *it != seat).map(opinion).collect()
}
