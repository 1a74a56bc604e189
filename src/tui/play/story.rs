//! What a seat saw and heard, told as it would tell it.

use ratatui::text::Line;

use super::knowledge::Knowledge;
use super::notebook;
use crate::game::{GameEvent, Noticed, RoomId, SeatSet};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;

pub(super) fn tone(event: GameEvent) -> Tone {
    use GameEvent::*;
    match event {
        Killed { .. } | EnteredVent { .. } | LeftVent { .. } | Alarm { .. } => Tone::Danger,
        MeetingCalled { .. } | Accused { .. } | Expelled { .. } | Missed { .. } => Tone::Warning,
        Finished { .. } | Repaired { .. } | Restored(_) => Tone::Good,
        _ => Tone::Plain,
    }
}

/// The story so far. What came before the event numbered `fresh` is muted.
pub(super) fn rows(known: &Knowledge, fresh: usize, theme: &Theme) -> Vec<Row<usize>> {
    let mut teller = Teller { known, room: known.now().room, working: SeatSet::EMPTY };
    let told =
        known.history().iter().enumerate().filter_map(|(index, &Noticed { tick, event })| {
            let words = teller.tell(event)?;
            let tone = Some(tone(event)).filter(|&tone| tone != Tone::Plain || index >= fresh);
            let mut line = Line::from(theme.span(format!("{tick:>2} "), Tone::Faint));
            line.extend(theme.prose_in(&words, tone.unwrap_or(Tone::Muted)));
            Some(Row::new(index, line).wrapped(3))
        });
    told.collect()
}

struct Teller<'a> {
    known: &'a Knowledge,
    room: RoomId,
    /// Those whose work has been mentioned since they were last seen to do anything else.
    working: SeatSet,
}

impl Teller<'_> {
    fn tell(&mut self, event: GameEvent) -> Option<String> {
        use GameEvent::*;
        let known = self.known;
        let (mine, is_voyage) = (event.actor() == Some(known.me()), known.voyage().is_some());
        match event {
            Adjourned { room } if known.is_alive() => self.room = room,
            _ if mine => self.room = event.room().unwrap_or(self.room),
            _ => {}
        }
        if let Some(actor) = event.actor().filter(|_| is_voyage) {
            let is_work = matches!(event, SeenWorking { .. } | Faked { .. } | Fixing { .. });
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
            SeenWorking { seat, .. } => format!("{seat} is working here"),
            _ => known.narrator().event(&event),
        })
    }
}

/// The meeting under way, as the conversation that it is.
pub(super) fn transcript(known: &Knowledge, theme: &Theme) -> Vec<Row<usize>> {
    let reported = known.meeting().first().and_then(|call| call.event.subject());
    let rows = known.meeting().iter().enumerate().filter_map(|(index, &Noticed { event, .. })| {
        let line = match event {
            GameEvent::Said { seat, statement } => notebook::claim(known, seat, statement, theme),
            GameEvent::Mourned { seat } if Some(seat) == reported => return None,
            GameEvent::MeetingCalled { .. } | GameEvent::Mourned { .. } => {
                theme.prose_in(&format!("{}.", known.narrator().event(&event)), Tone::Warning)
            }
            _ => return None,
        };
        Some(Row::new(index, line).wrapped(8))
    });
    rows.collect()
}
