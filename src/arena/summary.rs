//! The whole truth about a finished game, as a value for the debrief.

use std::sync::Arc;

use super::Simulation;
use crate::game::analysis::{TurningPoint, turning_points};
use crate::game::{Character, Ending, Fate, Logged, Map, Role, SeatId, Tick};

pub(crate) struct GameSummary {
    /// The player for whom the turning points were chosen. `None` for a spectator.
    pub viewer: Option<SeatId>,
    pub seed: u64,
    pub map: Arc<Map>,
    pub ending: Ending,
    pub last_tick: Tick,
    /// By seat.
    pub players: Vec<PlayerSummary>,
    pub log: Vec<Logged>,
    pub turning_points: Vec<TurningPoint>,
}

pub(crate) struct PlayerSummary {
    pub seat: SeatId,
    pub role: Role,
    pub fate: Fate,
    /// The bot that the seat was dealt.
    pub agent: String,
    /// `None` for a person's seat too.
    pub character: Option<Character>,
}

impl GameSummary {
    /// `None` until the game has ended.
    pub(crate) fn new(simulation: &Simulation, seed: u64, viewer: Option<SeatId>) -> Option<Self> {
        let game = simulation.game();
        let player = |seat| PlayerSummary {
            seat,
            role: game.role(seat),
            fate: game.fate(seat),
            agent: simulation.spec(simulation.agent_of(seat)).name.clone(),
            character: game.character(seat).cloned(),
        };
        Some(Self {
            ending: game.ending()?,
            viewer,
            seed,
            map: Arc::clone(game.map()),
            last_tick: game.tick(),
            players: game.seats().map(player).collect(),
            log: game.log().to_vec(),
            turning_points: turning_points(game, viewer),
        })
    }

    pub(crate) fn own_role(&self) -> Option<Role> {
        self.viewer.map(|seat| self.players[seat.index()].role)
    }
}
