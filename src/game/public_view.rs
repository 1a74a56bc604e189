//! What every player knows, whatever its role and wherever it stands.

use std::sync::Arc;

use super::{Character, Fate, Game, GameEvent, Logged, Map, Record, Rules, Scene, SeatSet, Seen};

/// All that a spectator is shown.
pub(crate) struct PublicView {
    pub map: Arc<Map>,
    pub rules: Rules,
    /// The clock, the task bar, any sabotage and the fates that were announced. Nobody has a room.
    pub scene: Scene,
    pub announcements: Vec<Logged>,
    pub meetings: Vec<Arc<Record>>,
    /// By seat.
    pub cast: Vec<Option<Arc<Character>>>,
}

impl GameEvent {
    /// Whether everyone is always told of it. Others may be seen by everyone, but only by chance.
    fn is_announced(self) -> bool {
        use GameEvent::*;
        matches!(
            self,
            Launched { .. }
                | Alarm { .. }
                | Restored(_)
                | MeetingCalled { .. }
                | Mourned { .. }
                | Said { .. }
                | Counted { .. }
                | Expelled { .. }
                | NobodyExpelled { .. }
                | Adjourned { .. }
                | Accused { .. }
                | Acquitted { .. }
                | Ended(_)
        )
    }
}

impl Game {
    pub(crate) fn public_view(&self) -> PublicView {
        let announcements: Vec<_> =
            self.log().iter().filter(|line| line.event.is_announced()).copied().collect();
        let mut scene = Scene::from_log(self.map(), &announcements);
        (scene.tick, scene.progress) = (self.tick(), self.progress());
        scene.players.iter_mut().for_each(|it| (it.room, it.seen) = (None, Seen::Never));
        scene.rooms.iter_mut().for_each(|room| room.broken = None);
        PublicView {
            map: Arc::clone(self.map()),
            rules: *self.rules(),
            scene,
            announcements,
            meetings: self.meetings().cloned().collect(),
            cast: self.world.voices.cast.clone(),
        }
    }
}

impl PublicView {
    /// Everyone not yet announced as dead or ejected.
    pub(crate) fn aboard(&self) -> SeatSet {
        self.scene.players.iter().filter(|it| it.fate == Fate::Alive).map(|it| it.seat).collect()
    }
}
