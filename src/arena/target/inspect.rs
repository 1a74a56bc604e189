//! Reading the game in a debugger's session. Each gives `None` if the session runs no game.

use std::sync::Arc;

pub(crate) use super::events::agent_of;
use super::opinions::{self, TrustRow};
use super::recorded_log::RecordedLog;
use crate::agentspeak::trace::AgentId;
use crate::arena::simulation::Simulation;
use crate::debug::{Session, TargetState};
use crate::game::{GameEvent, Logged, Map, Scene, SeatId};

/// `None` too where a recording's minds are unavailable.
pub(crate) fn simulation(session: &Session) -> Option<&Simulation> {
    session.target().downcast()
}

pub(crate) fn map(session: &Session) -> Option<&Arc<Map>> {
    let live = simulation(session).map(|simulation| simulation.game().map());
    live.or_else(|| session.target().downcast().map(RecordedLog::map))
}

/// The log so far.
pub(crate) fn log(target: &TargetState) -> Option<&[Logged]> {
    let live = target.downcast::<Simulation>().map(|simulation| simulation.game().log());
    live.or_else(|| target.downcast().map(RecordedLog::shown))
}

pub(crate) fn game_event(session: &Session, index: usize) -> Option<GameEvent> {
    Some(log(session.target())?.get(index)?.event)
}

/// `None` too for a teacher.
pub(crate) fn seat_of(session: &Session, agent: AgentId) -> Option<SeatId> {
    let GameEvent::Launched { seats, .. } = game_event(session, 0)? else { return None };
    SeatId::all(seats.into()).nth(agent.0 as usize)
}

/// The truth.
pub(crate) fn scene(session: &Session) -> Option<Scene> {
    Some(Scene { tick: session.tick(), ..Scene::from_log(map(session)?, log(session.target())?) })
}

/// The ship as a player's mind takes it to be.
pub(crate) fn believed_scene(session: &Session, agent: AgentId) -> Option<Scene> {
    let scene = opinions::believed_scene(simulation(session)?, seat_of(session, agent)?);
    Some(Scene { tick: session.tick(), ..scene })
}

pub(crate) fn trust(session: &Session) -> Option<Vec<TrustRow>> {
    simulation(session).map(opinions::trust)
}
