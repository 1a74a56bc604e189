//! Lays out and draws the debrief.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::entries::Mind;
use super::{Debrief, Page, pages};
use crate::arena::GameSummary;
use crate::game::{Fate, Question, Role, Scene, SeatId};
use crate::tui::seat::{outcome, role_tone};
use crate::tui::ship::Ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const ROSTER_WIDTH: u16 = 27;
/// From this width on, the first page has the chart beside it.
const WIDE: u16 = 116;
/// From this height on, the ship is shown too.
const TALL: u16 = 35;

impl Debrief {
    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let has_ship = area.height >= TALL && self.page != Page::Suspicion;
        let ship_height = if has_ship { area.height * 2 / 5 } else { 0 };
        let detail_height = if area.height < 20 || self.page == Page::Suspicion { 5 } else { 6 };
        let [header, impostors, ship, middle, detail] = Layout::vertical([
            Length(1),
            Length(1),
            Length(ship_height),
            Fill(1),
            Length(detail_height),
        ])
        .areas(area);
        self.draw_header(header.inner(Margin::new(1, 0)), buffer, theme);
        text::put(self.impostors(theme), impostors.inner(Margin::new(1, 0)), buffer);
        let side_width = match self.page {
            Page::Deciding if area.width >= WIDE => area.width * 2 / 5,
            Page::TurningPoints if area.width >= 80 => ROSTER_WIDTH,
            _ => 0,
        };
        let [main, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(middle);
        let scale = if self.page == Page::Suspicion { self.chart.scale() } else { String::new() };
        let inside =
            Pane::new(self.titles(main, theme)).note(scale).focused(true).draw(main, buffer, theme);
        self.chart.hide();
        match self.page {
            Page::Suspicion => {
                let selected = self.list().selected().copied();
                self.chart.draw(&self.review.samples, selected, inside, buffer, theme);
            }
            Page::Deciding => {
                self.draw_entries(inside, buffer, theme);
                let inside = Pane::new("Suspicion of you")
                    .note(self.chart.scale())
                    .draw(side, buffer, theme);
                self.chart.draw(&self.review.samples, None, inside, buffer, theme);
            }
            Page::TurningPoints => {
                self.draw_entries(inside, buffer, theme);
                self.draw_roster(side, buffer, theme);
            }
        }
        self.draw_detail(detail, buffer, theme);
        self.draw_ship(ship, buffer, theme);
    }

    fn draw_header(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let GameSummary { seed, ending, last_tick, .. } = self.summary;
        let (title, tone) =
            self.summary.own_role().map_or(("Game over", Tone::Accent), |it| outcome(ending, it));
        let left = Line::from(vec![
            theme.badge(title, tone),
            Span::raw(format!(" {}.", ending.sentence())),
        ]);
        let right = Line::from(theme.span(format!("tick {last_tick} · seed {seed}"), Tone::Muted));
        let fits = text::width(&left) + text::width(&right) < row.width;
        text::put_ends(left, if fits { right } else { Line::default() }, row, buffer);
    }

    fn impostors(&self, theme: &Theme) -> Line<'static> {
        let mut line = Line::from(theme.span("◆ Impostors:", Tone::Impostor));
        for player in self.summary.players.iter().filter(|player| player.role == Role::Impostor) {
            let name = format!(" ({}) ", self.who_played(player.seat));
            line.extend([Span::raw(" "), theme.name(player.seat), theme.span(name, Tone::Muted)]);
        }
        line
    }

    fn who_played(&self, seat: SeatId) -> &str {
        let player = &self.summary.players[seat.index()];
        match &player.character {
            _ if Some(seat) == self.summary.viewer => "you",
            Some(character) => &character.name,
            None => &player.agent,
        }
    }

    /// The pages' titles, for the top edge of `area`.
    fn titles(&mut self, area: Rect, theme: &Theme) -> Line<'static> {
        let mut line = Line::default();
        self.tabs.clear();
        for &(page, title) in pages(&self.summary) {
            line.push_span(if self.tabs.is_empty() { "" } else { "  " });
            let place = Rect::new(area.x + 2 + text::width(&line), area.y, title.len() as u16, 1);
            self.tabs.push((place, page));
            line.push_span(
                theme.span(title, if page == self.page { Tone::Title } else { Tone::Faint }),
            );
        }
        line
    }

    fn draw_entries(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (page, log) = (self.page as usize, &self.summary.log);
        let rows = self.entries[page].iter().enumerate().map(|(index, entry)| {
            let tick = entry
                .line
                .and_then(|line| log.get(line))
                .map_or("·".to_owned(), |it| it.tick.to_string());
            let mut line = Line::from(theme.span(format!("{tick:>2} "), Tone::Warning));
            line.extend(
                (!entry.label.is_empty())
                    .then(|| theme.span(format!("{}. ", entry.label), Tone::Title)),
            );
            line.extend(theme.prose_in(&entry.text, entry.tone));
            Row::new(index, line).wrapped(3)
        });
        self.lists[page].set_rows(rows.collect());
        self.lists[page].draw(area, buffer, theme, true);
    }

    fn draw_roster(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let players = &self.summary.players;
        let inside = Pane::new("Who was who").draw(area, buffer, theme);
        let has_headings = players.len() + 2 <= inside.height.into();
        let mut lines = Vec::new();
        for (role, heading) in [(Role::Impostor, "Impostors"), (Role::Crewmate, "Crew")] {
            lines.extend(has_headings.then(|| Line::from(theme.span(heading, role_tone(role)))));
            for player in players.iter().filter(|player| player.role == role) {
                let fate = match player.fate {
                    Fate::Alive => "  ",
                    Fate::Killed => "† ",
                    Fate::Expelled => "⊘ ",
                };
                let mut line = text::pad(
                    vec![theme.span(fate, Tone::Muted), theme.name(player.seat)].into(),
                    10,
                );
                line.push_span(theme.span(self.who_played(player.seat), Tone::Muted));
                lines.push(line);
            }
        }
        lines.into_iter().zip(inside.rows()).for_each(|(line, row)| text::put(line, row, buffer));
    }

    fn draw_detail(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let end = self.review.own_end.as_ref().map_or(usize::MAX, |end| end.line);
        let is_gone = self.selected().and_then(|entry| entry.line).is_some_and(|line| line >= end);
        let branch = self.turn_to_play().map_or(String::new(), |turn| {
            let which = match turn.question {
                Question::Speak { .. } => "your turn to speak",
                _ if is_gone => "your last turn alive",
                _ => "your turn",
            };
            format!("b goes back to {which}, at tick {}, to try another way", turn.tick)
        });
        let detail = self.selected().and_then(|entry| entry.detail.as_ref());
        let title = if detail.is_some() { "" } else { "Why" };
        let inside = Pane::new(title).note(branch).draw(area, buffer, theme);
        if let Some(words) = detail.or(self.reason.as_ref().map(|(_, reason)| reason)) {
            text::put_sentences(words, |words| theme.prose(words), inside, buffer);
        }
    }

    /// The ship as it truly was at the selected entry.
    fn draw_ship(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let GameSummary { map, log, .. } = &self.summary;
        let entry = self.selected();
        let shown = entry.and_then(|entry| entry.line).map_or(log.len(), |line| line + 1);
        let actor = match entry.and_then(|entry| entry.mind) {
            Some(Mind::Decision(line)) => log[line].event.actor(),
            _ => None,
        };
        let scene = Scene::from_log(map, log.iter().take(shown));
        Ship::new(map, &scene).selected(actor).draw(area, buffer, theme);
    }
}
