//! All that the show draws for one beat. With the roles hidden it is made from the public lines of
//! the log alone, so drawing cannot give a secret away.

use std::sync::Arc;

use super::beat::{Beat, is_public};
use super::caption::{Caption, told};
use super::meeting::Meeting;
use crate::arena::inspect;
use crate::debug::Session;
use crate::game::{
    Answer, Character, Console, Game, GameEvent, Logged, Map, Narrator, Rules, Scene, SeatId, Seen,
    Tick,
};
use crate::tui::seat::event_tone;
use crate::tui::theme::Tone;

pub(super) struct View {
    pub map: Arc<Map>,
    pub rules: Rules,
    pub scene: Scene,
    pub impostor_count: usize,
    /// By seat.
    pub cast: Vec<Option<Character>>,
    pub caption: Caption,
    /// What has happened that matters, outside the talk of meetings.
    pub story: Vec<(Tick, String, Tone)>,
    pub meeting: Option<Meeting>,
    /// The event of this beat.
    pub event: Option<GameEvent>,
}

impl View {
    /// The game as far as `shown` lines of its log.
    pub(super) fn new(
        session: &Session,
        beat: Beat,
        shown: usize,
        hides_roles: bool,
    ) -> Option<Self> {
        let simulation = inspect::simulation(session)?;
        let game = simulation.game();
        // The opening keeps the roles back, for a watcher who is about to hide them.
        let hides_roles = hides_roles || beat == Beat::Opening;
        let beat = if hides_roles { beat.in_public(game) } else { beat };
        let (log, map) = (&game.log()[..shown], game.map());
        let mut scene = Scene { tick: session.tick(), ..Scene::from_log(map, log) };
        if hides_roles {
            scene = public_scene(map, log, &scene);
        }
        let event = beat.line().map(|line| log[line].event);
        let is_verdict =
            matches!(event, Some(GameEvent::Expelled { .. } | GameEvent::NobodyExpelled { .. }));
        let meeting = (scene.in_meeting || is_verdict)
            .then(|| Meeting::new(session, simulation, log, hides_roles));
        Some(Self {
            map: Arc::clone(map),
            rules: *game.rules(),
            impostor_count: game.impostors().len(),
            cast: game.seats().map(|seat| game.character(seat).cloned()).collect(),
            caption: Caption::new(session, game, beat, &scene, hides_roles),
            story: story(game, log, hides_roles),
            meeting: meeting.flatten(),
            event,
            scene,
        })
    }

    pub(super) fn character(&self, seat: SeatId) -> Option<&Character> {
        self.cast[seat.index()].as_ref()
    }
}

/// A ship with nobody in sight, and of the truth only the task bar.
fn public_scene(map: &Map, log: &[Logged], truth: &Scene) -> Scene {
    let public = Scene::from_log(map, log.iter().filter(|logged| is_public(logged.event)));
    let mut scene = Scene { tick: truth.tick, progress: truth.progress, ..public };
    scene.players.iter_mut().for_each(|player| player.room = None);
    scene.rooms.iter_mut().for_each(|room| (room.seen, room.broken) = (Seen::Never, None));
    scene
}

fn story(game: &Game, log: &[Logged], hides_roles: bool) -> Vec<(Tick, String, Tone)> {
    use GameEvent::*;
    let matters = |logged: &&Logged| match logged.event {
        event if hides_roles && !is_public(event) => false,
        Mourned { .. } | Alarm { .. } => hides_roles,
        Answered { answer, .. } => answer != Answer::Abstain,
        Finished { visibly, .. } => visibly && !logged.witnesses.is_empty(),
        Responded { accepts, .. } => accepts,
        UsedConsole { console, .. } => console != Console::Monitors,
        Killed { .. }
        | Missed { .. }
        | EnteredVent { .. }
        | LeftVent { .. }
        | Sabotaged { .. }
        | Restored(_)
        | Examined { .. }
        | Tagged { .. }
        | Repaired { .. }
        | MeetingCalled { .. }
        | Expelled { .. }
        | NobodyExpelled { .. }
        | Accused { .. }
        | Acquitted { .. } => true,
        _ => false,
    };
    let narrator = Narrator::new(game.map(), None);
    let line =
        |logged: &Logged| (logged.tick, told(logged, game, narrator), event_tone(logged.event));
    log.iter().filter(matters).map(line).collect()
}
