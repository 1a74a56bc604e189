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
    map_of(session.target())
}

/// The log so far.
pub(crate) fn log(target: &TargetState) -> Option<&[Logged]> {
    let live = target.downcast::<Simulation>().map(|simulation| simulation.game().log());
    live.or_else(|| target.downcast().map(RecordedLog::shown))
}

/// The words of the statement at this line of the log, if they may differ from the plainest.
pub(crate) fn words(target: &TargetState, index: usize) -> Option<&str> {
    match target.downcast::<Simulation>() {
        Some(simulation) => Some(&simulation.game().line_at(index)?.words),
        None => target.downcast::<RecordedLog>()?.voices().words.get(&index).map(String::as_str),
    }
}

/// The name of the character who plays a seat.
pub(crate) fn character_name(target: &TargetState, seat: SeatId) -> Option<&str> {
    match target.downcast::<Simulation>() {
        Some(simulation) => Some(&simulation.game().character(seat)?.name),
        None => target.downcast::<RecordedLog>()?.voices().names.get(&seat).map(String::as_str),
    }
}

/// The ship of a game, live or recorded.
pub(crate) fn map_of(target: &TargetState) -> Option<&Arc<Map>> {
    let live = target.downcast::<Simulation>().map(|simulation| simulation.game().map());
    live.or_else(|| target.downcast().map(RecordedLog::map))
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
