//! What in a game is worth stopping for.

use std::collections::VecDeque;

use super::viewpoint::Viewpoints;
use crate::game::{Answer, Game, GameEvent, GameView, SeatId, Tick};

/// An impostor is stalking if it can kill within this many ticks.
const STALKING_TICKS: Tick = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beat {
    Opening,
    /// A tick has gone by.
    Quiet,
    /// An impostor has the only crewmate in a room within reach.
    Stalk {
        impostor: SeatId,
        prey: SeatId,
    },
    /// A line of the log.
    Event(usize),
    End,
}

impl Beat {
    pub(super) fn line(self) -> Option<usize> {
        if let Self::Event(line) = self { Some(line) } else { None }
    }

    pub(super) fn is_same_stalk(self, other: Self) -> bool {
        matches!(self, Self::Stalk { .. }) && self == other
    }

    /// This beat, or a quiet one if it happens out of the watcher's sight.
    pub(super) fn as_seen(self, game: &Game, viewpoints: &Viewpoints) -> Self {
        match self {
            Self::Stalk { .. } => Self::Quiet,
            Self::Event(line) if viewpoints.seen(game, line).is_none() => Self::Quiet,
            _ => self,
        }
    }
}

/// The beats in the log from `first_line` on. `tick` is the one in which that line was to fall.
/// With viewpoints, only what they see has a beat.
pub(super) fn since(
    game: &Game,
    first_line: usize,
    tick: Tick,
    viewpoints: Option<&Viewpoints>,
) -> VecDeque<Beat> {
    use GameEvent::*;
    let (news, hides_roles) = (&game.log()[first_line..], viewpoints.is_some());
    let is_called = news.iter().any(|logged| matches!(logged.event, MeetingCalled { .. }));
    let beats = (first_line..).zip(news).filter_map(|(line, logged)| {
        let stops = match viewpoints.map_or(Some(logged.event), |it| it.seen(game, line))? {
            Ended(_) => return Some(Beat::End),
            // With the roles shown, the saboteur's beat tells of the alarm, and a vent's exit of its entry.
            Alarm { .. } | EnteredVent { .. } => hides_roles,
            Finished { seat, visibly, .. } => {
                visibly && viewpoints.is_some_and(|it| it.at(line) != seat)
            }
            Restored(_) => !is_called,
            Looked { seen, .. } => seen.len() == 1,
            Answered { answer, .. } => answer != Answer::Abstain,
            Killed { .. }
            | Missed { .. }
            | LeftVent { .. }
            | Sabotaged { .. }
            | Examined { .. }
            | MeetingCalled { .. }
            | Said { .. }
            | Voted { .. }
            | Expelled { .. }
            | NobodyExpelled { .. }
            | Accused { .. }
            | Acquitted { .. } => true,
            _ => false,
        };
        stops.then_some(Beat::Event(line))
    });
    let mut beats: VecDeque<_> = beats.collect();
    if game.tick() != tick && hides_roles {
        // Every tick has its beat, so that none is missing for a reason out of sight.
        beats.push_back(Beat::Quiet);
    } else if game.tick() != tick && beats.is_empty() {
        beats.push_back(stalk(game).unwrap_or(Beat::Quiet));
    }
    beats
}

/// The first tick at which this impostor may kill, unless that is past. `None` where kills need no wait.
pub(super) fn ready_at(game: &Game, impostor: SeatId) -> Option<Tick> {
    match game.situation(impostor).view {
        GameView::Voyage(around) => Some(game.tick() + around.kill_in?),
        GameView::Classic { .. } => None,
    }
}

/// The stalk that is nearest to a kill.
fn stalk(game: &Game) -> Option<Beat> {
    let stalks = (game.living() & game.impostors()).iter().filter_map(|impostor| {
        let crew = (game.living() - game.impostors()).iter();
        let mut near = crew.filter(|&seat| game.room(seat) == game.room(impostor));
        let prey = near.next().filter(|_| near.next().is_none())?;
        let ready = ready_at(game, impostor).filter(|&tick| tick < game.tick() + STALKING_TICKS)?;
        Some((ready, impostor, prey))
    });
    stalks.min_by_key(|stalk| stalk.0).map(|(_, impostor, prey)| Beat::Stalk { impostor, prey })
}
