//! The notebook, which fills itself: sightings, claims, and where the two disagree.

use ratatui::text::{Line, Span};

use super::notes::{self, span_of};
use super::roster::roster;
use super::tones::event_tone;
use super::transcript::speech;
use crate::game::analysis::{Knowledge, is_noteworthy};
use crate::game::{GameEvent, Noticed, Sighting, Tick};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

/// The whole notebook: the players, then all that was seen and said, the latest first.
pub(super) fn pages(known: &Knowledge, theme: &Theme) -> Vec<Row<usize>> {
    let heading = |title: &'static str| Line::from(theme.span(title, Tone::Title));
    let mut dated: Vec<(Tick, Line)> = Vec::new();
    let same =
        |a: &Sighting, b: &Sighting| (a.room, a.company, a.bodies) == (b.room, b.company, b.bodies);
    for stay in known.observation.sightings.chunk_by(same) {
        let (first, last) = (stay[0].tick, stay[stay.len() - 1].tick);
        let when = span_of(first, last);
        dated.push((first, sighting_line(known, &stay[0], when, theme)));
    }
    let mut said = known.observation.meetings.iter().flat_map(|record| &record.lines);
    for &Noticed { tick, event } in known.history() {
        let text = match event {
            GameEvent::Said { .. } if let Some(line) = said.next() => speech(known, line, theme),
            GameEvent::Noted { claim, .. } => theme.prose(&notes::words(known, claim)),
            _ if is_noteworthy(known, event) => {
                theme.prose_in(&known.narrator().event(&event), event_tone(event))
            }
            _ => continue,
        };
        let mut line = Line::from(theme.span(format!("{tick:<8}"), Tone::Faint));
        line.extend(text);
        dated.push((tick, line));
    }
    dated.sort_by_key(|&(tick, _)| tick);

    let mut lines = vec![heading("Players")];
    lines.extend(roster(known).iter().map(|entry| entry.line(known, theme)));
    let cast =
        known.scene.players.iter().filter_map(|it| Some((it.seat, known.character(it.seat)?)));
    let cast: Vec<Line> = cast
        .filter(|it| it.0 != known.me())
        .map(|(seat, character)| {
            let mut line = text::pad(theme.name(seat).into(), 8);
            line.extend([
                Span::raw(format!("{}. ", character.name)),
                theme.span(character.blurb.clone(), Tone::Muted),
            ]);
            line
        })
        .collect();
    if !cast.is_empty() {
        lines.extend([Line::default(), heading("Who they are")].into_iter().chain(cast));
    }
    lines.extend([Line::default(), heading("Seen and heard, the latest first")]);
    lines.extend(dated.into_iter().rev().map(|(_, line)| line));
    lines.into_iter().enumerate().map(|(index, line)| Row::new(index, line).wrapped(8)).collect()
}

fn sighting_line(
    known: &Knowledge,
    sighting: &Sighting,
    when: String,
    theme: &Theme,
) -> Line<'static> {
    let names = |seats| known.narrator().names(seats);
    let mut words = known.room_name(sighting.room).to_owned();
    words += &match sighting.company.is_empty() {
        false => format!(", with {}", names(sighting.company)),
        true if known.was_blind(sighting.tick) => ", in the dark".to_owned(),
        true => ", alone".to_owned(),
    };
    if !sighting.bodies.is_empty() {
        words += &format!("; {} lay dead", names(sighting.bodies));
    }
    let mut line = Line::from(theme.span(format!("{when:<8}"), Tone::Faint));
    line.extend(theme.prose(&words));
    line
}
