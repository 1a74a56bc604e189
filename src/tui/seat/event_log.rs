//! What a seat saw and heard, from its own point of view.

use std::collections::BTreeMap;

use ratatui::text::Line;

use super::card::tally;
use super::games::game_ui;
use super::notes;
use super::tones::event_tone;
use crate::game::analysis::Knowledge;
use crate::game::{Claim, GameEvent, Group, Noticed, RoomId, SeatSet, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;

/// Every event so far. What came before the event numbered `first_unseen` is muted.
pub(super) fn rows(known: &Knowledge, first_unseen: usize, theme: &Theme) -> Vec<Row<usize>> {
    let mut describer = Describer {
        known,
        room: known.now().room,
        working: SeatSet::EMPTY,
        cameras: BTreeMap::new(),
    };
    let row = |index: usize, tick: Tick, words: &str, tone| {
        let mut line = Line::from(theme.span(format!("{tick:>2} "), Tone::Faint));
        line.extend(theme.prose_in(words, tone));
        Row::new(index, line).wrapped(3)
    };
    let (bodies, mut meeting, mut rows) = (bodies_found(known), 0, Vec::new());
    for (index, &Noticed { tick, event }) in known.history().iter().enumerate() {
        match event {
            GameEvent::MeetingCalled { .. } => meeting = index,
            GameEvent::Expelled { .. } | GameEvent::NobodyExpelled { .. } => {
                let ballots = tally(known, &known.history()[meeting..index]);
                rows.extend(ballots.iter().map(|words| row(index, tick, words, Tone::Muted)));
            }
            _ => {}
        }
        let tone =
            Some(event_tone(event)).filter(|&tone| tone != Tone::Plain || index >= first_unseen);
        let words = describer.describe(event);
        rows.extend(words.map(|words| row(index, tick, &words, tone.unwrap_or(Tone::Muted))));
        let found = bodies.iter().filter(|found| found.0 == index);
        rows.extend(found.map(|(_, tick, words)| row(index, *tick, words, Tone::Danger)));
    }
    rows
}

/// The first sight of each body, which is no event: the event that it follows, its tick and its words.
fn bodies_found(known: &Knowledge) -> Vec<(usize, Tick, String)> {
    let (history, mut seen) = (known.history(), SeatSet::EMPTY.with(known.me()));
    let found = known.observation.sightings.iter().filter_map(|sighting| {
        let new = Some(sighting.bodies - seen).filter(|it| !it.is_empty())?;
        seen = seen | new;
        let until = &history[..history.partition_point(|it| it.tick <= sighting.tick)];
        let is_cause = |it: &Noticed| match it.event {
            GameEvent::Moved { seat, .. } => seat == known.me(),
            GameEvent::Killed { victim, .. } => new.contains(victim),
            _ => false,
        };
        let cause = until.iter().rposition(|it| it.tick == sighting.tick && is_cause(it));
        let (names, room) = (known.narrator().names(new), known.room_name(sighting.room));
        let words = format!("You see {names} dead in {room}");
        Some((cause.or(until.len().checked_sub(1))?, sighting.tick, words))
    });
    found.collect()
}

struct Describer<'a> {
    known: &'a Knowledge,
    room: RoomId,
    /// Those whose work has been mentioned since they were last seen to do anything else.
    working: SeatSet,
    /// Whom each camera last showed.
    cameras: BTreeMap<RoomId, Group>,
}

impl Describer<'_> {
    fn describe(&mut self, event: GameEvent) -> Option<String> {
        use GameEvent::*;
        let known = self.known;
        let mine = event.actor() == Some(known.me());
        match event {
            Adjourned { room } if known.is_alive() => self.room = room,
            _ if mine => self.room = event.room().unwrap_or(self.room),
            _ => {}
        }
        let doer = event.actor().filter(|_| !matches!(event, Noted { .. }));
        if let Some(actor) = doer.filter(|_| game_ui(&known.rules).work_takes_several_turns()) {
            let is_work = matches!(
                event,
                SeenWorking { .. } | Faked { .. } | Fixing { .. } | UsedConsole { .. }
            );
            if is_work && self.working.contains(actor) {
                return None;
            }
            self.working =
                if is_work { self.working.with(actor) } else { self.working.without(actor) };
        }
        Some(match event {
            Launched { .. } | Assigned { .. } | Worked { .. } | Passed { .. } => return None,
            Said { .. } | Voted { .. } | Counted { .. } | Sabotaged { .. } if mine => return None,
            Said { .. } | Counted { .. } => return None,
            Moved { to, .. } if mine => format!("You went to {}", known.room_name(to)),
            Moved { seat, from, to } if to == self.room => {
                format!("{seat} came in from {}", known.room_name(from))
            }
            Moved { seat, to, .. } => format!("{seat} left for {}", known.room_name(to)),
            Noted { claim: Claim::Camera { room, everyone, .. }, .. }
                if self.cameras.insert(room, everyone) == Some(everyone) =>
            {
                return None;
            }
            Noted { claim: claim @ (Claim::Camera { .. } | Claim::SawBody { .. }), .. } => {
                notes::words(known, claim)
            }
            Noted { claim, .. } => known.narrator().claim(claim),
            SeenWorking { seat, .. } => format!("{seat} is working here"),
            _ => known.narrator().event(&event),
        })
    }
}
