//! What a seat knows and has heard of each other player.

use ratatui::text::Line;

use super::help_level::HelpLevel;
use super::tones::evidence_tone;
use crate::game::analysis::{Evidence, Knowledge, hearsay, strongest_evidence};
use crate::game::{Fate, Role, ScenePlayer, SeatId, SeatSet, Seen, Statement};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

const HAD_THE_CHANCE: &str = "had the chance";

/// What this seat knows of a player and then, during a meeting, what it has heard.
fn notes(known: &Knowledge, who: SeatId) -> impl Iterator<Item = (String, Tone)> {
    let is_helped = HelpLevel::of(known) > HelpLevel::Nothing;
    let strongest = strongest_evidence(known, who);
    let is_open = strongest != Some(Evidence::ProvedInnocent);
    let evidence = strongest
        .filter(|&it| it != Evidence::CaughtLying || is_helped)
        .map(|it| (it.describe().to_owned(), evidence_tone(it)));
    let heard = known.in_meeting().then(|| hearsay(known, who)).map(|heard| {
        let (accusers, backers) = (heard.accusers.len(), heard.backers.len());
        [
            is_proved_guilty(known, who).then(|| ("proved guilty".to_owned(), Tone::Danger)),
            (accusers > 0).then(|| (format!("accused by {accusers}"), Tone::Warning)),
            (heard.had_the_chance && is_open).then(|| (HAD_THE_CHANCE.to_owned(), Tone::Warning)),
            (backers > 0).then(|| (format!("backed by {backers}"), Tone::Good)),
        ]
    });
    evidence.into_iter().chain(heard.into_iter().flatten().flatten())
}

/// Whether an argument against it rests on nobody's word, or only on that of this crewmate.
fn is_proved_guilty(known: &Knowledge, who: SeatId) -> bool {
    let own = SeatSet::from_iter((!known.is_impostor()).then(|| known.me()));
    known.record().into_iter().flat_map(|record| &record.lines).any(|line| {
        let is_charge =
            matches!(line.statement, Statement::Argue(it) if it.who == who && !it.is_defence());
        is_charge && line.unless.is_some_and(|unless| (unless - own).is_empty())
    })
}

/// What to say beside a player's name in a menu.
pub(super) fn note_on(known: &Knowledge, who: SeatId) -> String {
    with_short_name(known, who, notes(known, who).take(2).map(|(words, _)| words))
}

/// The same for a player whom an argument names as having had the chance. Lines that the argument
/// does not cite may still give it an alibi.
pub(super) fn note_on_suspect(known: &Knowledge, who: SeatId) -> String {
    let chance = match hearsay(known, who).had_the_chance {
        true => HAD_THE_CHANCE.to_owned(),
        false => format!("{HAD_THE_CHANCE}, unless its alibi is true"),
    };
    let others = notes(known, who).map(|(words, _)| words).filter(|it| it != HAD_THE_CHANCE);
    with_short_name(known, who, others.take(1).chain([chance]))
}

fn with_short_name(known: &Knowledge, who: SeatId, notes: impl Iterator<Item = String>) -> String {
    let name = short_name(known, who).map_or(String::new(), |name| format!("({name}) "));
    name + &notes.collect::<Vec<_>>().join(", ")
}

fn short_name(known: &Knowledge, who: SeatId) -> Option<&str> {
    known.character(who).map(|it| it.short_name())
}

/// A player's colour, and its character's short name.
pub(super) fn full_name(known: &Knowledge, who: SeatId, theme: &Theme) -> Line<'static> {
    let name = if who == known.me() { Some("you") } else { short_name(known, who) };
    let mut line = Line::from(theme.name(who));
    line.extend(name.map(|name| theme.span(format!(" ({name})"), Tone::Muted)));
    line
}

/// What there is to say of one player.
pub(super) struct Entry {
    seat: SeatId,
    words: String,
    tone: Tone,
}

impl Entry {
    pub(super) fn line(&self, known: &Knowledge, theme: &Theme) -> Line<'static> {
        let mut line = text::pad(theme.name(self.seat).into(), 7);
        let name = short_name(known, self.seat).map(|it| theme.span(it.to_owned(), Tone::Muted));
        line.extend(
            name.into_iter().flat_map(|name| text::fit(name, 8).into_iter().chain([" ".into()])),
        );
        line.push_span(theme.span(self.words.clone(), self.tone));
        line
    }
}

/// For each other player: its fate, or else the first note on it, or where it was last seen.
pub(super) fn roster(known: &Knowledge) -> Vec<Entry> {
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
    let entry = |player @ &ScenePlayer { seat, fate, role, .. }: &ScenePlayer| {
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
        Entry { seat, words, tone }
    };
    players.into_iter().map(entry).collect()
}
