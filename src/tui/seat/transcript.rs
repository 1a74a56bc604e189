//! What has been said at the meeting under way.

use ratatui::text::Line;

use super::card::special_findings;
use super::help_level::verdict;
use super::{notes, roster};
use crate::game::analysis::{Knowledge, Verdict};
use crate::game::{self, GameEvent, Ground, Narrator, Record, SeatId, SeatSet, Statement, Stay};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;

const NUMBER_WIDTH: u16 = 3;
const MOST_NAMES: usize = 3;

pub(super) fn rows(known: &Knowledge, theme: &Theme) -> Vec<Row<usize>> {
    let mut opening = theme.prose_in(&common_knowledge(known), Tone::Warning);
    for finding in special_findings(known) {
        opening.extend(theme.prose_in(&format!(" {finding}"), Tone::Accent));
    }
    let said = known.record().into_iter().flat_map(|record| &record.lines).map(|said| {
        let mut line = Line::from(theme.span(format!("{:>2} ", said.number), Tone::Faint));
        line.extend(speech(known, said, theme));
        Row::new(said.number.into(), line).wrapped(NUMBER_WIDTH)
    });
    std::iter::once(Row::new(0, opening).wrapped(0)).chain(said).collect()
}

/// Why the meeting was called, and what everybody knows of the round.
pub(super) fn common_knowledge(known: &Knowledge) -> String {
    known.record().map_or_else(String::new, |record| opening(record, known.narrator()))
}

pub(crate) fn opening(record: &Record, narrator: Narrator) -> String {
    let call =
        GameEvent::MeetingCalled { caller: record.caller, body: record.body, room: record.room };
    let mut words = format!("{} at tick {}.", narrator.event(&call), record.last);
    let missing = record.victims - record.body.into_iter().collect();
    if !missing.is_empty() {
        words += &format!(" Missing: {}.", narrator.names(missing));
    }
    if !record.victims.is_empty() && record.earliest_death > record.first {
        words += &format!(" Nobody could kill before tick {}.", record.earliest_death);
    }
    let dark: Vec<_> =
        record.blackouts.iter().map(|&(from, to)| notes::span_of(from, to)).collect();
    if !dark.is_empty() {
        words += &format!(" Lights out: {}.", dark.join(", "));
    }
    words
}

/// A line in its speaker's own words, with what it proves and what the notebook makes of it.
pub(super) fn speech(known: &Knowledge, said: &game::Line, theme: &Theme) -> Line<'static> {
    let mut line = roster::full_name(known, said.speaker, theme);
    line.push_span(theme.span(": ", Tone::Muted));
    line.extend(theme.prose(&said.words));
    // A crewmate knows its own word to be good.
    let trusted = (!known.is_impostor()).then(|| known.me());
    if let Some(words) = conclusion(said, trusted, known.narrator()) {
        line.extend(theme.prose_in(&words, Tone::Accent));
    }
    match verdict(known, said.speaker, said.statement) {
        Some(Verdict::Confirmed) => line.push_span(theme.span(" ✓", Tone::Good)),
        Some(Verdict::Contradicted(why)) => {
            line.push_span(theme.span(format!(" ✗ {}", why.describe(known)), Tone::Danger))
        }
        None => {}
    }
    line
}

/// What an argument proves to a reader who may take one player's word as good.
pub(crate) fn conclusion(
    said: &game::Line,
    trusted: Option<SeatId>,
    narrator: Narrator,
) -> Option<String> {
    let (Statement::Argue(argument), Some(unless)) = (said.statement, said.unless) else {
        return None;
    };
    let unless = unless - trusted.filter(|&it| it != argument.who).into_iter().collect();
    Some(match (unless, argument.is_defence()) {
        (SeatSet::EMPTY, is_defence) => {
            let verb = if is_defence { "cleared" } else { "proved" };
            let own = if said.unless == Some(unless) { "" } else { ", on your word" };
            format!(" ⇒ {verb}{own}")
        }
        (_, true) if unless.contains(argument.who) => {
            format!(" ⇒ not cleared: it needs {}'s own word", argument.who)
        }
        (_, true) => format!(" ⇒ cleared, on the word of {}", few_names(narrator, unless)),
        (_, false) if let Ground::OnlyChance(suspects) = argument.ground => {
            match unless - suspects.seats() {
                SeatSet::EMPTY => " ⇒ an impostor among them".to_owned(),
                witnesses => format!(" ⇒ on the word of {}", few_names(narrator, witnesses)),
            }
        }
        (_, false) => format!(" ⇒ an impostor among {}", narrator.names(unless.with(argument.who))),
    })
}

fn few_names(narrator: Narrator, seats: SeatSet) -> String {
    if seats.len() > MOST_NAMES {
        format!("{} players", seats.len())
    } else {
        narrator.names(seats)
    }
}

/// A statement in plain words after its speaker's name, marked if the notebook can check it.
pub(super) fn brief_claim(
    known: &Knowledge,
    speaker: SeatId,
    statement: Statement,
    theme: &Theme,
) -> Line<'static> {
    let words = match statement {
        Statement::Route(route) => {
            let leg = |it: Stay| {
                format!("{}\u{a0}{}", known.room_name(it.room), notes::span_of(it.from, it.to))
            };
            route.stays().map(leg).collect::<Vec<_>>().join(", ")
        }
        Statement::Argue(argument) if argument.notes().next().is_some() => argument
            .notes()
            .map(|it| known.narrator().claim(it) + ".")
            .collect::<Vec<_>>()
            .join(" "),
        _ => known.narrator().statement(statement),
    };
    let mut line = Line::from(vec![theme.name(speaker), theme.span(": ", Tone::Muted)]);
    line.extend(theme.prose(&words));
    line.extend(verdict(known, speaker, statement).map(|verdict| match verdict {
        Verdict::Confirmed => theme.span(" ✓", Tone::Good),
        Verdict::Contradicted(_) => theme.span(" ✗", Tone::Danger),
    }));
    line
}
