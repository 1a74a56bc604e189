//! Building an argument by picking lines of the transcript and of the notebook.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::conclusions::{arguments, conclusions, shortfall, warning};
use super::help_level::{HelpLevel, is_marked_false, unanswered_lie};
use super::keys::{ARGUMENT_KEYS, ArgumentCommand};
use super::menu::{Choice, Menu};
use super::{invent, notes, transcript};
use crate::game::analysis::{Knowledge, Sound, death_window, sound_arguments};
use crate::game::{Action, Claim, Ground, Premise, Premises, Statement, Tick};
use crate::tui::keys::Key;
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const MOST_CONCLUSIONS: usize = 4;
const INDENT: u16 = 2;
/// Lines and notes have keys of their own, so that a new line moves none.
const LINE_KEYS: &str = "abcdefghijklmnoprstuvwxyz,.;'[]-=/";
const NOTE_KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()<>{}";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Said,
    Noted,
}

pub(super) struct ArgumentBuilder {
    /// The lines that claim something, and then the notes. Each has the key of its place here.
    premises: Vec<Premise>,
    picks: Vec<Premise>,
    /// The pairs and single lines that prove somebody a liar, as far as the level points them out.
    hints: Vec<Premises>,
    conclusions: Menu,
    lists: [(List<Premise>, Rect); 2],
    side: Side,
    /// The tick whose notes are to be scrolled into view at the next drawing.
    notes_from: Option<Tick>,
    /// The line that is to be marked at the first drawing.
    first_mark: Option<Premise>,
    /// What the picks show, if it is no proof.
    shortfall: Option<String>,
}

impl ArgumentBuilder {
    pub(super) fn new(known: &Knowledge) -> Self {
        let lines = known.record().into_iter().flat_map(|record| &record.lines);
        let lines =
            lines.filter(|it| !it.statement.claims().is_empty() || it.statement.room().is_some());
        let said = std::iter::once(0).chain(lines.map(|line| line.number)).map(Premise::Line);
        let hints = match HelpLevel::of(known) {
            HelpLevel::Arguments => sound_arguments(known),
            HelpLevel::Marks => refutations(known),
            HelpLevel::Nothing => Vec::new(),
        };
        let is_clash =
            |ground| matches!(ground, Ground::Contradiction | Ground::TooFar | Ground::InTheDark);
        let hints = hints.into_iter().map(|it| it.argument).filter(|it| is_clash(it.ground));
        let mut premises: Vec<_> = said.collect();
        let lie = unanswered_lie(known).map(|line| Premise::Line(line.number));
        let first_mark = lie.or(premises.last().copied());
        premises.extend(notes::worth_citing(known).map(Premise::Note));
        Self {
            premises,
            first_mark,
            shortfall: None,
            picks: Vec::new(),
            hints: hints.map(|it| it.premises).collect(),
            conclusions: Menu::default(),
            lists: [List::new(""), List::new("You noted nothing.")].map(|it| (it, Rect::ZERO)),
            side: Side::Said,
            notes_from: death_window(known).map(|window| window.0),
        }
    }

    /// Adds a note that the person has made up, and picks it.
    pub(super) fn invent(&mut self, claim: Claim, known: &Knowledge) {
        let note = Premise::Note(claim);
        if !self.premises.contains(&note) {
            self.premises.push(note);
        }
        self.picks.retain(|&it| it != note);
        self.toggle(note, known);
    }

    fn toggle(&mut self, premise: Premise, known: &Knowledge) {
        match self.picks.iter().position(|&it| it == premise) {
            Some(at) => _ = self.picks.remove(at),
            None => {
                self.picks.push(premise);
                let flagged = self.premises.iter().find_map(|&it| match it {
                    Premise::Note(note) if it != premise && self.is_hinted(it) => {
                        Some(note.ticks()?.0)
                    }
                    _ => None,
                });
                self.notes_from = flagged.or(first_tick(known, premise));
            }
        }
        // Whoever goes on to a third line after two that prove nothing is trying another pair.
        if self.picks.len() == 3
            && !self.are_all_notes()
            && arguments(known, &self.picks).is_empty()
        {
            self.picks.remove(1);
        }
        let items = conclusions(known, &self.picks).take(MOST_CONCLUSIONS);
        self.conclusions = Menu::numbered("", items);
        let proves = self.default_choice().is_some()
            && self.statements().any(|it| matches!(it, Statement::Argue(_)));
        self.shortfall = shortfall(known, &self.picks).filter(|_| !proves);
        self.side = side_of(premise);
        self.list().select(|&it| it == premise);
    }

    fn statements(&self) -> impl Iterator<Item = Statement> {
        self.conclusions.items.iter().filter_map(|item| item.statement())
    }

    /// What Enter chooses. An accusation with no grounds takes its digit.
    fn default_choice(&self) -> Option<&Choice> {
        let first = self.conclusions.items.first();
        first
            .filter(|it| !matches!(it.statement(), Some(Statement::Accuse(_))))
            .map(|it| &it.choice)
    }

    /// The one thing that a flagged note is picked for, which needs no confirming.
    fn refutation(&self, known: &Knowledge) -> Option<Choice> {
        let ([Premise::Line(_), note @ Premise::Note(_)], [only]) =
            (&self.picks[..], &self.conclusions.items[..])
        else {
            return None;
        };
        let is_safe = only
            .statement()
            .is_some_and(|it| matches!(it, Statement::Argue(_)) && warning(known, it).is_none());
        (is_safe && self.is_hinted(*note)).then(|| only.choice.clone())
    }

    fn are_all_notes(&self) -> bool {
        self.picks.iter().all(|&it| side_of(it) == Side::Noted)
    }

    fn list(&mut self) -> &mut List<Premise> {
        &mut self.lists[self.side as usize].0
    }

    fn keyed(&self) -> impl Iterator<Item = (Premise, Option<char>)> {
        let mut keys = [LINE_KEYS, NOTE_KEYS].map(str::chars);
        self.premises.iter().map(move |&it| (it, keys[side_of(it) as usize].next()))
    }

    pub(super) fn key(&mut self, key: Key, known: &Knowledge) -> Option<Choice> {
        let picked = match ARGUMENT_KEYS.action(key) {
            Some(ArgumentCommand::Say) if let Some(first) = self.default_choice() => {
                return Some(first.clone());
            }
            Some(ArgumentCommand::Say | ArgumentCommand::Pick) => self.list().selected().copied(),
            Some(ArgumentCommand::Numbered) => {
                return self.conclusions.with_key(key).map(|item| item.choice.clone());
            }
            Some(ArgumentCommand::Invent) => return Some(Choice::Open(invent::kinds(known, true))),
            Some(ArgumentCommand::Undo) => self.picks.last().copied(),
            Some(ArgumentCommand::Back) => return Some(Choice::Close),
            Some(ArgumentCommand::OtherSide) => {
                self.side = if self.side == Side::Said { Side::Noted } else { Side::Said };
                None
            }
            Some(ArgumentCommand::Move) => {
                self.list().key(key);
                None
            }
            None => self.keyed().find(|it| it.1.map(Key::Char) == Some(key)).map(|it| it.0),
        };
        let picked = picked?;
        self.toggle(picked, known);
        self.refutation(known).filter(|_| self.picks.last() == Some(&picked))
    }

    pub(super) fn mouse(&mut self, mouse: Mouse, known: &Knowledge) -> Option<Choice> {
        if let Some(item) =
            self.conclusions.at(mouse.at).filter(|_| mouse.gesture == Gesture::Click)
        {
            return Some(item.choice.clone());
        }
        self.side = self.side_at(mouse.at)?;
        self.list().mouse(mouse);
        let picked = self.list().selected().copied().filter(|_| mouse.gesture == Gesture::Click)?;
        self.toggle(picked, known);
        None
    }

    fn side_at(&self, at: Position) -> Option<Side> {
        [Side::Said, Side::Noted].into_iter().find(|&side| self.lists[side as usize].1.contains(at))
    }

    /// Short of easy, only once a line is picked.
    fn shows_hints(&self, known: &Knowledge) -> bool {
        HelpLevel::of(known) == HelpLevel::Arguments || !self.picks.is_empty()
    }

    fn is_hinted(&self, premise: Premise) -> bool {
        let mut fitting =
            self.hints.iter().filter(|it| self.picks.iter().all(|pick| it.contains(pick)));
        fitting.any(|it| it.contains(&premise))
    }

    fn row(
        &self,
        premise: Premise,
        key: Option<char>,
        known: &Knowledge,
        theme: &Theme,
    ) -> Row<Premise> {
        let mark = match premise {
            _ if self.picks.contains(&premise) => theme.span(" ● ", Tone::Accent),
            _ if self.is_hinted(premise) && self.shows_hints(known) => {
                theme.span(" ⚑ ", Tone::Danger)
            }
            _ => Span::raw("   "),
        };
        let mut line =
            Line::from(vec![theme.span(key.unwrap_or(' ').to_string(), Tone::Key), mark]);
        line.extend(match (premise, known.record()) {
            (Premise::Note(note), _) => notes::line(known, note, theme),
            (Premise::Line(number), Some(record)) if let Some(said) = record.line(number) => {
                let mut line = Line::from(theme.span(format!("{number} "), Tone::Muted));
                line.extend(transcript::brief_claim(known, said.speaker, said.statement, theme));
                line
            }
            _ => theme.prose_in(&transcript::common_knowledge(known), Tone::Warning),
        });
        Row::new(premise, line).wrapped(INDENT)
    }

    pub(super) fn draw(
        &mut self,
        known: &Knowledge,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        Clear.render(area, buffer);
        let advice = self.advice(known, theme);
        let width = area.width.saturating_sub(4);
        let rows = advice.iter().map(|line| text::wrap(line, width, 0).len());
        let choices = self.conclusions.height(width, MOST_CONCLUSIONS as u16, theme);
        let height = (choices + rows.sum::<usize>().max(2) as u16 + 2).min(area.height * 2 / 3);
        let [lists, outcome] = Layout::vertical([Fill(1), Length(height)]).areas(area);
        let [said, noted] = Layout::horizontal([Fill(3), Fill(2)]).areas(lists);
        for (side, title, area) in
            [(Side::Said, "What was said", said), (Side::Noted, "Your notes", noted)]
        {
            let own = self.keyed().filter(|&(premise, _)| side_of(premise) == side);
            let rows = own.map(|(premise, key)| self.row(premise, key, known, theme)).collect();
            let inside = Pane::new(title).focused(side == self.side).draw(area, buffer, theme);
            let (list, drawn) = &mut self.lists[side as usize];
            list.set_rows(rows);
            if let Some(line) = self.first_mark.take() {
                list.select(|&it| it == line);
            }
            if let Some(tick) = self.notes_from.take_if(|_| side == Side::Noted) {
                list.scroll_to(|it| matches!(it, Premise::Note(note) if note.ticks().is_some_and(|(_, to)| to >= tick)));
            }
            list.draw(inside, buffer, theme, side == self.side);
            *drawn = inside;
        }
        let inside = Pane::new("What follows").draw(outcome, buffer, theme);
        let [choices, words] = Layout::vertical([Length(choices), Fill(1)]).areas(inside);
        self.conclusions.draw(choices, buffer, theme);
        text::put_wrapped(&advice, words, buffer);
    }

    fn advice(&self, known: &Knowledge, theme: &Theme) -> Vec<Line<'static>> {
        let first = self.conclusions.items.first().and_then(|item| item.statement());
        let warning = first.and_then(|it| warning(known, it));
        let warning = warning.map(|it| theme.prose_in(&format!("Careful: it {it}."), Tone::Danger));
        let shortfall = self.shortfall.as_ref().map(|it| theme.prose_in(it, Tone::Accent));
        warning
            .into_iter()
            .chain(shortfall)
            .chain([theme.prose_in(&self.next_step(known), Tone::Muted)])
            .collect()
    }

    fn next_step(&self, known: &Knowledge) -> String {
        match (self.default_choice(), self.picks.len()) {
            (Some(&Choice::Act(Action::Say(statement))), _) => {
                format!("Enter says: “{}”", known.preview(statement))
            }
            (Some(_), _) => "Press a number, or pick another line.".to_owned(),
            (None, 0) if !self.hints.is_empty() && !self.shows_hints(known) => {
                "Press the letter of a line marked ✗, and then of the note that it does not fit."
                    .to_owned()
            }
            (None, 0) if !self.hints.is_empty() => {
                "Lines marked ⚑ catch somebody out. Press the letter of one.".to_owned()
            }
            (None, 0) => {
                let chance = known.reported_body().map_or("", |_| " Line a alone asks who had the chance.");
                format!("Press the letters of two lines that cannot both be true. A note alone (a capital) can be told.{chance}")
            }
            (None, 1) if self.picks == [Premise::Line(0)] => {
                "Nothing new follows yet. Ask for routes, or pick a line that this does not fit."
                    .to_owned()
            }
            (None, 1) if self.picks.iter().any(|&pick| self.is_hinted(pick)) => {
                "It does not fit what is marked ⚑. Press the letter of that: a note of yours is then said at once.".to_owned()
            }
            (None, _) if !self.conclusions.items.is_empty() => "Press a number, or pick another line.".to_owned(),
            (None, 1) => "Now pick a line that it does not fit.".to_owned(),
            (None, _) => {
                "These prove nothing new. Pick another, or take one back.".to_owned()
            }
        }
    }
}

/// The arguments that set a note against a line that the notebook marks as false.
fn refutations(known: &Knowledge) -> Vec<Sound> {
    let lines = known.record().into_iter().flat_map(|record| &record.lines);
    let lies = lines.filter(|line| is_marked_false(known, line));
    let pairs = lies.flat_map(|lie| {
        notes::worth_citing(known).map(|note| [Premise::Line(lie.number), Premise::Note(note)])
    });
    pairs.flat_map(|pair| arguments(known, &pair)).collect()
}

/// The first tick that a line of the meeting speaks of.
fn first_tick(known: &Knowledge, premise: Premise) -> Option<Tick> {
    let Premise::Line(number) = premise else { return None };
    let said = known.record()?.line(number)?.statement;
    said.claims().iter().filter_map(|claim| Some(claim.ticks()?.0)).min().or(said.tick())
}

fn side_of(premise: Premise) -> Side {
    if matches!(premise, Premise::Note(_)) { Side::Noted } else { Side::Said }
}
