//! The pop-ups that announce kills, alarms, meetings, verdicts and the end.

use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::hints;
use super::menu::Item;
use super::notes::span_of;
use super::tones::{outcome, role_tone};
use crate::game::analysis::Knowledge;
use crate::game::{Claim, Console, Fate, GameEvent, Noticed, Role, ScenePlayer, SeatId, SeatSet};
use crate::tui::ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const WIDTH: u16 = 62;
const PICTURE_ROWS: u16 = 3;
const LEAST_TIME: Duration = Duration::from_millis(1500);
const LETTER_TIME: Duration = Duration::from_millis(25);

pub(super) struct Card {
    title: String,
    tone: Tone,
    players: Vec<ScenePlayer>,
    lines: Vec<String>,
    /// Otherwise the game runs on to the person's turn, whose keys can be pressed at once.
    pub stops_the_game: bool,
    /// Of a body or an alarm. The card of a meeting takes its place.
    pub yields_to_meeting: bool,
    /// It closes by itself, since the screen goes on to show the same.
    pub is_fleeting: bool,
}

impl Card {
    fn new(
        known: &Knowledge,
        title: impl Into<String>,
        tone: Tone,
        players: impl IntoIterator<Item = SeatId>,
    ) -> Self {
        let players = players.into_iter().filter_map(|seat| known.scene.players.get(seat.index()));
        let players = players.map(|&player| ScenePlayer { working: false, ..player }).collect();
        Self {
            title: title.into(),
            tone,
            players,
            lines: Vec::new(),
            stops_the_game: false,
            yields_to_meeting: false,
            is_fleeting: false,
        }
    }

    fn says(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    pub(super) fn reading_time(&self) -> Duration {
        LEAST_TIME + LETTER_TIME * self.lines.iter().map(String::len).sum::<usize>() as u32
    }

    fn with_tally(mut self, known: &Knowledge) -> Self {
        let tally = tally(known, known.meeting());
        self.lines.extend((!tally.is_empty()).then(String::new).into_iter().chain(tally));
        self
    }

    /// Who the player is, and how its side wins.
    pub(super) fn briefing(known: &Knowledge) -> Self {
        let title = format!("You are {}, {}", known.me(), known.now().role.with_article());
        let players = std::iter::once(known.me()).chain(known.partners().iter());
        let card = Self::new(known, title, role_tone(known.now().role), players);
        Self { lines: hints::briefing(known), ..card }
    }

    /// Warnings about the files that the game was opened from.
    pub(super) fn warning(known: &Knowledge, notices: &[String]) -> Self {
        let headlines = notices.iter().filter_map(|notice| notice.lines().next());
        headlines.fold(Self::new(known, "Before you start", Tone::Warning, []), Self::says)
    }

    /// The cards for whatever `known` holds and `before` did not.
    pub(super) fn since(before: &Knowledge, known: &Knowledge) -> Vec<Self> {
        let news = known.history().get(before.history().len()..).unwrap_or_default();
        let mut cards: Vec<Self> =
            news.iter().filter_map(|noticed| Self::of(known, noticed.event)).collect();
        cards.extend(Self::of_door_log(known, news));
        let bodies = known.surroundings().map_or(SeatSet::EMPTY, |around| around.bodies);
        let found = bodies & before.others(Fate::Alive);
        if cards.is_empty() && !found.is_empty() && known.is_alive() {
            let (names, room) = (known.narrator().names(found), known.room_name(known.now().room));
            let card = Self {
                yields_to_meeting: true,
                is_fleeting: true,
                ..Self::new(known, "A body", Tone::Danger, found.iter())
            };
            cards.push(card.says(format!("You find {names} dead in {room}.")));
        }
        cards
    }

    fn of_door_log(known: &Knowledge, news: &[Noticed]) -> Option<Self> {
        let room = news.iter().find_map(|it| match it.event {
            GameEvent::UsedConsole { seat, console: Console::DoorLog(of), .. }
                if seat == known.me() =>
            {
                Some(of)
            }
            _ => None,
        })?;
        let entries = news.iter().filter_map(|it| match it.event {
            GameEvent::Noted { claim: Claim::Logged { who, from, to, tick }, .. } if to == room => {
                Some((who, format!("in from {} at {tick}", known.room_name(from))))
            }
            GameEvent::Noted { claim: Claim::Logged { who, to, tick, .. }, .. } => {
                Some((who, format!("out to {} at {tick}", known.room_name(to))))
            }
            _ => None,
        });
        let mut by_player = BTreeMap::<SeatId, Vec<String>>::new();
        entries.for_each(|(who, entry)| by_player.entry(who).or_default().push(entry));
        let card =
            Self::new(known, format!("The doors of {}", known.room_name(room)), Tone::Accent, []);
        let lines = by_player.iter().map(|(who, entries)| format!("{who}: {}", entries.join(", ")));
        Some(match by_player.is_empty() {
            true => card.says("Nobody has used them lately. A vent leaves no entry."),
            false => lines.fold(card, Self::says),
        })
    }

    fn of(known: &Knowledge, event: GameEvent) -> Option<Self> {
        let me = known.me();
        let sentence = format!("{}.", known.narrator().event(&event));
        let card = match event {
            GameEvent::Killed { killer, victim, .. } => {
                let title = match me {
                    _ if me == victim => "You are dead",
                    _ if me == killer => "You strike",
                    _ => "Murder!",
                };
                let mut card =
                    Self::new(known, title, Tone::Danger, [killer, victim]).says(sentence);
                card.players[0].role = Some(Role::Impostor);
                card.lines.extend(hints::after_kill(known, killer, victim));
                card
            }
            GameEvent::EnteredVent { seat, .. } | GameEvent::LeftVent { seat, .. }
                if !known.is_impostor() && known.is_alive() =>
            {
                let mut card = Self::new(known, "An impostor!", Tone::Danger, [seat]);
                card.players[0].role = Some(Role::Impostor);
                card.says(sentence).says(hints::after_vent(known))
            }
            GameEvent::LeftVent { seat, room } if seat == me && !known.is_dark() => {
                let crew = known.surroundings()?.company - known.partners();
                let (names, room) = (known.narrator().names(crew), known.room_name(room));
                Some(Self::new(known, "You were seen", Tone::Danger, crew.iter()))
                    .filter(|_| !crew.is_empty())?
                    .says(format!("{names} saw you come out of the vent in {room}."))
            }
            GameEvent::Alarm { deadline, .. } if !known.is_impostor() && known.is_alive() => {
                let sabotage = known.surroundings()?.sabotage?;
                let room = known.room_name(sabotage.room);
                let card = match deadline {
                    None => Self::new(known, "Lights out", Tone::Warning, [])
                        .says(format!("You can see nobody until they are fixed in {room}.")),
                    Some(tick) => Self::new(known, "Meltdown!", Tone::Danger, []).says(format!(
                        "Unless it is stopped in {room} by tick {tick}, the crew loses."
                    )),
                };
                Self { yields_to_meeting: true, ..card }
            }
            GameEvent::MeetingCalled { caller, body, .. } => {
                let others =
                    body.map_or(known.newly_dead(), |body| known.newly_dead().without(body));
                let title = if body.is_some() { "A body is reported" } else { "Emergency meeting" };
                let players = [caller].into_iter().chain(body).chain(others.iter());
                let mut card = Self::new(known, title, Tone::Warning, players).says(sentence);
                let missing =
                    format!("Missing, and presumed dead: {}.", known.narrator().names(others));
                card.lines.extend((!others.is_empty()).then_some(missing));
                card.lines.extend(special_findings(known));
                card
            }
            GameEvent::Noted {
                claim: claim @ (Claim::Died { victim, .. } | Claim::SawBody { victim, .. }),
                ..
            } => {
                let card = Self::new(known, "A body", Tone::Danger, [victim]);
                Self { yields_to_meeting: true, ..card.says(known.narrator().claim(claim) + ".") }
            }
            GameEvent::Accused { accuser, accused, counter } => {
                let words = match counter {
                    false => format!("{accuser}: “I saw {accused} kill!”"),
                    true => format!("{accuser}: “That was a lie. {accused} is the killer!”"),
                };
                Self::new(known, "A dispute", Tone::Warning, [accuser, accused]).says(words)
            }
            GameEvent::Expelled { seat, role } => {
                let title = if seat == me { "You are thrown out" } else { "Out of the airlock" };
                let tone = role.map_or(Tone::Warning, role_tone);
                Self::new(known, title, tone, [seat]).says(sentence).with_tally(known)
            }
            GameEvent::Acquitted { seat } => {
                Self::new(known, "No verdict", Tone::Accent, [seat]).says(sentence)
            }
            GameEvent::NobodyExpelled { .. } => {
                Self::new(known, "No verdict", Tone::Accent, []).says(sentence).with_tally(known)
            }
            GameEvent::Ended(ending) => {
                let (title, tone) = outcome(ending, known.now().role);
                Self::new(known, title, tone, [me])
                    .says(sentence)
                    .says("Now see what really happened, and why.")
            }
            _ => return None,
        };
        let is_talk = matches!(event, GameEvent::MeetingCalled { .. } | GameEvent::Accused { .. });
        let is_said_only_here = match event {
            GameEvent::LeftVent { seat, .. } => seat == me,
            _ => matches!(event, GameEvent::Ended(_)) || known.surroundings().is_none(),
        };
        Some(Self {
            stops_the_game: is_talk || !known.is_alive(),
            is_fleeting: !is_said_only_here,
            ..card
        })
    }

    /// Stays within `coverable` if it can, so as to leave the keys in view.
    /// `first` is the first choice, if one can be made at once.
    pub(super) fn draw(
        &self,
        first: Option<&Item>,
        coverable: Rect,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let width = WIDTH.min(area.width.saturating_sub(4));
        let lines: Vec<Line> =
            self.lines.iter().flat_map(|line| text::wrap(&theme.prose(line), width, 0)).collect();
        let words = lines.len() as u16 + 2;
        let holds_all = |area: Rect| words + PICTURE_ROWS + 4 <= area.height;
        let area = if holds_all(coverable) { coverable } else { area };
        let has_picture = !self.players.is_empty() && holds_all(area);
        let picture = if has_picture { PICTURE_ROWS + 1 } else { 0 };
        let inside = Pane::new("").popup(width, words + picture + 1, area, buffer, theme);
        let below = |rows: u16| Rect { y: inside.y + rows, ..inside }.intersection(inside);
        text::put_centred(theme.badge(&self.title.to_uppercase(), self.tone), inside, buffer);
        if has_picture {
            ship::line_up(&self.players, Rect { height: PICTURE_ROWS, ..below(2) }, buffer, theme);
        }
        for (line, row) in lines.into_iter().zip(below(2 + picture).rows()) {
            text::put_centred(line, row, buffer);
        }
        let (key, then) = match first.and_then(|item| Some((item.keys.first()?, &item.label))) {
            Some((key, label)) => (format!(" {key}"), format!(" {label}, or any other move ")),
            None if self.is_fleeting => return,
            None => (" enter".to_owned(), " go on ".to_owned()),
        };
        let prompt = vec![theme.span(key, Tone::Key), theme.span(then, Tone::Muted)];
        text::put_centred(prompt, Rect { y: inside.bottom(), height: 1, ..inside }, buffer);
    }
}

/// What the medic or the tracker learns when a meeting is called.
pub(super) fn special_findings(known: &Knowledge) -> Vec<String> {
    let vitals = known.notes().iter().filter_map(|note| match *note {
        Claim::Vitals { victim, tick } => {
            Some(format!("You alone know that {victim} died at tick {tick}."))
        }
        _ => None,
    });
    let trail = known.notes().iter().filter_map(|note| match *note {
        Claim::Tracked { who, room, from, to } => {
            Some((who, format!("{} {}", known.room_name(room), span_of(from, to))))
        }
        _ => None,
    });
    let (tagged, legs): (Vec<_>, Vec<_>) = trail.unzip();
    vitals
        .chain(tagged.first().map(|who| format!("Your tracker had {who} in {}.", legs.join(", "))))
        .collect()
}

/// The ballots among these events, the most voted against first.
pub(super) fn tally(known: &Knowledge, events: &[Noticed]) -> Vec<String> {
    let mut groups: Vec<(Option<SeatId>, SeatSet)> = Vec::new();
    for noticed in events {
        let GameEvent::Counted { voter, against } = noticed.event else { continue };
        match groups.iter_mut().find(|(choice, _)| *choice == against) {
            Some((_, voters)) => *voters = voters.with(voter),
            None => groups.push((against, SeatSet::EMPTY.with(voter))),
        }
    }
    groups.sort_by_key(|(_, voters)| std::cmp::Reverse(voters.len()));
    let line = |(against, voters): (Option<SeatId>, SeatSet)| {
        let choice = against.map_or("to skip".to_owned(), |seat| format!("against {seat}"));
        format!("{} {choice}: {}", voters.len(), known.narrator().names(voters))
    };
    groups.into_iter().map(line).collect()
}
