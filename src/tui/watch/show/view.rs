//! All that the show draws for one beat. With the roles hidden it is made from what the crewmate
//! who is followed knows, so drawing cannot give a secret away.

use std::sync::Arc;

use super::beat::Beat;
use super::caption::{Caption, told};
use super::meeting::Meeting;
use super::viewpoint::Viewpoints;
use crate::arena::inspect;
use crate::debug::Session;
use crate::game::{
    Answer, Character, Claim, Console, Game, GameEvent, Logged, Map, Narrator, Rules, Scene,
    SeatId, Tick,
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
        let viewpoints =
            if hides_roles { Some(Viewpoints::new(game, session.seed())?) } else { None };
        let beat = viewpoints.as_ref().map_or(beat, |it| beat.as_seen(game, it));
        let (log, map) = (&game.log()[..shown], game.map());
        let known =
            viewpoints.as_ref().map(|it| it.knowledge(game, beat.line().unwrap_or(shown), shown));
        let scene = known.as_ref().map_or_else(|| Scene::from_log(map, log), |it| it.scene.clone());
        let mut scene = Scene { tick: session.tick(), ..scene };
        // The opening keeps the roles back, for a watcher who is about to hide them.
        if beat == Beat::Opening && !hides_roles {
            scene.players.iter_mut().for_each(|player| player.role = None);
        }
        let event = beat.line().map(|line| log[line].event);
        let is_verdict =
            matches!(event, Some(GameEvent::Expelled { .. } | GameEvent::NobodyExpelled { .. }));
        let meeting = (scene.in_meeting || is_verdict)
            .then(|| Meeting::new(session, simulation, log, known.as_ref()));
        Some(Self {
            map: Arc::clone(map),
            rules: *game.rules(),
            impostor_count: game.impostors().len(),
            cast: game.seats().map(|seat| game.character(seat).cloned()).collect(),
            caption: Caption::new(session, game, beat, &scene, known.as_ref()),
            story: viewpoints
                .map_or_else(|| story(game, log), |it| story_as_seen(game, shown, &it)),
            meeting: meeting.flatten(),
            event,
            scene,
        })
    }

    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.map, None)
    }

    pub(super) fn character(&self, seat: SeatId) -> Option<&Character> {
        self.cast[seat.index()].as_ref()
    }
}

fn story(game: &Game, log: &[Logged]) -> Vec<(Tick, String, Tone)> {
    let narrator = Narrator::new(game.map(), None);
    let matters = |logged: &&Logged| match logged.event {
        GameEvent::Finished { visibly, .. } => visibly && !logged.witnesses.is_empty(),
        event => matters(event),
    };
    let line =
        |logged: &Logged| (logged.tick, told(logged, game, narrator), event_tone(logged.event));
    log.iter().filter(matters).map(line).collect()
}

/// The comings and goings of others are told too, since they are the watcher's clues.
fn story_as_seen(game: &Game, shown: usize, viewpoints: &Viewpoints) -> Vec<(Tick, String, Tone)> {
    use GameEvent::*;
    let narrator = Narrator::new(game.map(), None);
    let told = (0..shown).filter_map(|line| {
        let (event, followed) = (viewpoints.seen(game, line)?, viewpoints.at(line));
        let words = match event {
            Killed { victim, room, .. } if victim == followed => {
                format!("{victim} was killed in {}", game.map().room(room).name)
            }
            Moved { seat, .. } if seat == followed => return None,
            Noted { claim: Claim::Camera { .. }, .. } => return None,
            Moved { .. }
            | Noted { .. }
            | Mourned { .. }
            | Alarm { .. }
            | Finished { visibly: true, .. } => narrator.event(&event),
            SeenWorking { .. } if matches!(game.rules(), Rules::Classic(_)) => {
                narrator.event(&event)
            }
            _ => matters(event).then(|| narrator.event(&event))?,
        };
        Some((game.log()[line].tick, words, event_tone(event)))
    });
    told.collect()
}

fn matters(event: GameEvent) -> bool {
    use GameEvent::*;
    match event {
        Answered { answer, .. } => answer != Answer::Abstain,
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
    }
}
