//! With the roles hidden, the watcher follows one crewmate and learns only what it notices.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::game::analysis::Knowledge;
use crate::game::{Fate, Game, GameEvent, Observation, Role, Scene, SeatId, SeatSet, Seen};

/// Keeps the draw apart from the others that the game's seed decides.
const STREAM: u64 = 0x7669_6577;

/// Whom the watcher follows at each line of the log, and after the last.
pub(super) struct Viewpoints(Vec<SeatId>);

impl Viewpoints {
    /// The order is drawn by lot: in seat order, whoever was passed over would be an impostor.
    pub(super) fn new(game: &Game, seed: u64) -> Option<Self> {
        let mut order: Vec<_> = game.seats().collect();
        order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed ^ STREAM));
        order.retain(|&seat| game.role(seat) == Role::Crewmate);
        let mut seat = *order.first()?;
        let mut seats = vec![seat];
        for logged in game.log() {
            if let GameEvent::Killed { victim: gone, .. } | GameEvent::Expelled { seat: gone, .. } =
                logged.event
            {
                order.retain(|&it| it != gone);
                seat = order.first().copied().unwrap_or(seat);
            }
            seats.push(seat);
        }
        Some(Self(seats))
    }

    pub(super) fn at(&self, line: usize) -> SeatId {
        self.0[line]
    }

    /// A line as the watcher sees it. A ballot is secret only until the last one is in.
    pub(super) fn seen(&self, game: &Game, line: usize) -> Option<GameEvent> {
        match game.log()[line] {
            logged if matches!(logged.event, GameEvent::Voted { .. }) => Some(logged.event),
            logged => logged.noticed_by(self.at(line)).map(|it| it.event),
        }
    }

    /// What the crewmate who is followed at `line` knows, as far as `shown` lines of the log.
    pub(super) fn knowledge(&self, game: &Game, line: usize, shown: usize) -> Knowledge {
        let seat = self.at(line);
        let history = game.log()[..shown].iter().filter_map(|it| it.noticed_by(seat)).collect();
        let observation = Observation { history, ..game.observe(seat) };
        let mut known =
            Knowledge::new(Arc::clone(game.map()), *game.rules(), observation, Vec::new());
        self.add_earlier(&mut known.scene, game, line);
        // A victim sees its killer, and the watcher must not.
        if known.scene.players[seat.index()].fate != Fate::Alive {
            let others = known.scene.players.iter_mut().filter(|it| it.seat != seat);
            others.for_each(|player| (player.room, player.seen) = (None, Seen::Never));
        }
        known
    }

    /// The watcher still knows whom it has followed, and whom it has seen die.
    fn add_earlier(&self, scene: &mut Scene, game: &Game, line: usize) {
        let followed: SeatSet = self.0[..=line].iter().copied().collect();
        followed.iter().for_each(|it| scene.players[it.index()].role = Some(Role::Crewmate));
        for event in (0..line).filter_map(|line| self.seen(game, line)) {
            if let GameEvent::Killed { victim, .. } = event {
                let player = &mut scene.players[victim.index()];
                (player.fate, player.room, player.seen) = (Fate::Killed, None, Seen::Never);
            }
        }
    }
}
