//! A seat's notes of the round, in a few words each.

use ratatui::text::Line;

use crate::game::analysis::Knowledge;
use crate::game::{Claim, Tick};
use crate::tui::theme::{Theme, Tone};

/// In order of time, without those that say less than another.
pub(super) fn worth_citing(known: &Knowledge) -> impl Iterator<Item = Claim> {
    let lit = |tick: Tick| {
        let covers = |note: &Claim| matches!(*note, Claim::Company { from, to, .. } if (from..=to).contains(&tick));
        known.notes().iter().any(covers)
    };
    let mut notes: Vec<Claim> = known.notes().to_vec();
    notes.retain(|note| match *note {
        Claim::With { .. } => false,
        Claim::Stay { from, to, .. } => !(from..=to).all(lit),
        _ => true,
    });
    notes.sort_by_key(|note| note.ticks());
    notes.into_iter()
}

pub(super) fn span_of(from: Tick, to: Tick) -> String {
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}

/// Its ticks, and then what it says.
pub(super) fn line(known: &Knowledge, note: Claim, theme: &Theme) -> Line<'static> {
    let when = note.ticks().map_or(String::new(), |(from, to)| span_of(from, to) + " ");
    let tone = match note {
        Claim::SawKill { .. } | Claim::SawVent { .. } | Claim::SawBody { .. } => Tone::Danger,
        Claim::SawTask { .. } => Tone::Good,
        _ => Tone::Plain,
    };
    let mut line = Line::from(theme.span(when, Tone::Muted));
    line.extend(theme.prose_in(&words(known, note), tone));
    line
}

/// What a note says, without its ticks.
pub(super) fn words(known: &Knowledge, note: Claim) -> String {
    let room = note.room().map_or("", |room| known.room_name(room));
    let names = note.named().iter().map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    match note {
        Claim::Stay { .. } => format!("{room}, in the dark"),
        Claim::Company { .. } if names.is_empty() => format!("{room}, alone"),
        Claim::With { .. } | Claim::Company { .. } => format!("{room}, with {names}"),
        Claim::SawGo { from, .. } => format!("{names}: {} → {room}", known.room_name(from)),
        Claim::Logged { from, .. } => format!("log: {names}, {} → {room}", known.room_name(from)),
        Claim::SawKill { killer, victim, .. } => format!("{killer} killed {victim} in {room}"),
        Claim::SawVent { .. } => format!("{names} vented in {room}"),
        Claim::SawTask { .. } => format!("{names} did a real task"),
        Claim::Died { .. } | Claim::Vitals { .. } => format!("{names} died"),
        Claim::SawBody { .. } => format!("camera: {names} dead in {room}"),
        Claim::Camera { .. } if names.is_empty() => format!("camera: {room} empty"),
        Claim::Camera { .. } => format!("camera: {names} in {room}"),
        Claim::Tracked { .. } => format!("tracker: {names} in {room}"),
        Claim::Role(role) => format!("you are the {}", role.name()),
    }
}
