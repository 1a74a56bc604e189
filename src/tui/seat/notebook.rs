//! The notebook, which fills itself: sightings, claims, and where the two disagree.

use ratatui::text::Line;

use super::tones::{event_tone, evidence_tone};
use crate::game::analysis::{
    Knowledge, Verdict, check_claim, hearsay, is_noteworthy, strongest_evidence,
};
use crate::game::{
    Fate, GameEvent, Noticed, Role, ScenePlayer, SeatId, Seen, Sighting, Statement, Tick,
};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

/// What this seat knows of a player and then, during a meeting, what it has heard.
fn notes(known: &Knowledge, who: SeatId) -> impl Iterator<Item = (String, Tone)> {
    let evidence =
        strongest_evidence(known, who).map(|it| (it.describe().to_owned(), evidence_tone(it)));
    let heard = known.in_meeting().then(|| hearsay(known, who)).map(|heard| {
        let (accusers, backers) = (heard.accusers.len(), heard.backers.len());
        [
            (accusers > 0).then(|| (format!("accused by {accusers}"), Tone::Warning)),
            heard.had_the_chance.then(|| ("had the chance".to_owned(), Tone::Warning)),
            (backers > 0).then(|| (format!("backed by {backers}"), Tone::Good)),
        ]
    });
    evidence.into_iter().chain(heard.into_iter().flatten().flatten())
}

/// What to say beside a player's name in a menu.
pub(super) fn note_on(known: &Knowledge, who: SeatId) -> String {
    notes(known, who).take(2).map(|(words, _)| words).collect::<Vec<_>>().join(", ")
}

/// A line for each other player: its fate, or else the first note on it, or where it was last seen.
pub(super) fn roster(known: &Knowledge, theme: &Theme) -> Vec<Line<'static>> {
    let mut players: Vec<&ScenePlayer> =
        known.scene.players.iter().filter(|f| f.seat != known.me()).collect();
    players.sort_by_key(|player| player.fate != Fate::Alive);
    let began = known.round_began();
    let at = |room, tick| format!("{} at {tick}", known.room_name(room));
    let last_alive = |who| {
        let last = known.observation.sightings.iter().rfind(|seen| seen.company.contains(who))?;
        (last.tick > began).then(|| at(last.room, last.tick))
    };
    let last_seen = |player: &ScenePlayer| match (player.room, player.seen) {
        (Some(_), Seen::Now) if !known.in_meeting() => Some("here".to_owned()),
        (Some(room), Seen::At(tick)) if tick >= began => Some(at(room, tick)),
        _ => last_alive(player.seat),
    };
    let line = |player @ &ScenePlayer { seat, fate, role, .. }: &ScenePlayer| {
        let (words, tone) = match fate {
            Fate::Killed => {
                (format!("† {}", last_alive(seat).as_deref().unwrap_or("killed")), Tone::Faint)
            }
            Fate::Expelled => {
                (format!("⊘ {}", role.map_or("expelled", Role::with_article)), Tone::Faint)
            }
            Fate::Alive => (notes(known, seat).next())
                .or_else(|| Some((last_seen(player)?, Tone::Muted)))
                .unwrap_or(("not seen lately".to_owned(), Tone::Faint)),
        };
        let mut line = text::pad(theme.name(seat).into(), 8);
        line.push_span(theme.span(words, tone));
        line
    };
    players.into_iter().map(line).collect()
}

/// A statement after its speaker's name, marked if this seat can confirm or contradict it.
pub(super) fn claim(
    known: &Knowledge,
    speaker: SeatId,
    statement: Statement,
    theme: &Theme,
) -> Line<'static> {
    let mut line = text::pad(theme.name(speaker).into(), 8);
    line.extend(theme.prose(&known.narrator().statement(statement)));
    match check_claim(known, speaker, statement).filter(|_| speaker != known.me()) {
        Some(Verdict::Confirmed) => line.push_span(theme.span(" ✓", Tone::Good)),
        Some(Verdict::Contradicted(why)) => {
            line.push_span(theme.span(format!(" ✗ {}", why.describe(known)), Tone::Danger))
        }
        None => {}
    }
    line
}

/// The whole notebook: the players, then all that was seen and said, the latest first.
pub(super) fn pages(known: &Knowledge, theme: &Theme) -> Vec<Row<usize>> {
    let heading = |title: &'static str| Line::from(theme.span(title, Tone::Title));
    let mut dated: Vec<(Tick, Line)> = Vec::new();
    let same =
        |a: &Sighting, b: &Sighting| (a.room, a.company, a.bodies) == (b.room, b.company, b.bodies);
    for stay in known.observation.sightings.chunk_by(same) {
        let (first, last) = (stay[0].tick, stay[stay.len() - 1].tick);
        let when = if first == last { first.to_string() } else { format!("{first}-{last}") };
        dated.push((first, sighting_line(known, &stay[0], when, theme)));
    }
    for &Noticed { tick, event } in known.history() {
        let text = match event {
            GameEvent::Said { seat, statement } => claim(known, seat, statement, theme),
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
    lines.extend(roster(known, theme));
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
