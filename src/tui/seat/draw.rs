//! Lays out and draws the seat screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::menu::Menu;
use super::roster::Entry;
use super::screen::{MeetingTab, SeatScreen};
use super::tones::role_tone;
use super::{alibi_table, event_log, hints, notebook, roster, transcript};
use crate::game::analysis::Knowledge;
use crate::game::{Fate, GameEvent, Question};
use crate::tui::ship::{HitAreas, Ship, picture_size};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

/// From this width on, the tasks and the players have a column of their own.
const WIDE: u16 = 110;
const SIDE_WIDTH: u16 = 36;
const MENU_WIDTH: u16 = 47;
const MIN_TRANSCRIPT_HEIGHT: u16 = 12;
const MENU_HEIGHT: u16 = 8;
/// What the right of the header needs beside its bar.
const HEADER_RIGHT: u16 = 26;

impl SeatScreen {
    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let [header, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        draw_header(&self.known, header.inner(Margin::new(1, 0)), buffer, theme);
        let side_width = if body.width >= WIDE { SIDE_WIDTH } else { 0 };
        let [main, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(body);
        if !side.is_empty() {
            let roster = self.roster.get_or_insert_with(|| roster::roster(&self.known));
            draw_side(&self.known, roster, side, buffer, theme);
        }

        self.hit_areas = HitAreas::default();
        let coverable = match self.known.in_meeting() {
            true => self.draw_meeting(main, buffer, theme),
            false => self.draw_roaming(main, buffer, theme),
        };
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(&self.known, main, buffer, theme);
            if let Some(picker) = self.pickers.last() {
                let height = meeting_menu_height(picker, main, theme).max(MENU_HEIGHT);
                let [_, menu] = Layout::vertical([Fill(1), Length(height)]).areas(main);
                Clear.render(menu, buffer);
                self.draw_menu(menu, buffer, theme);
            }
        } else if let Some(pages) = &mut self.notebook {
            let pane = Pane::new("Notebook").note("/ finds a name or a room");
            let inside = pane.popup(body.width.min(100) - 4, body.height - 2, body, buffer, theme);
            pages.set_rows(notebook::pages(&self.known, theme));
            pages.draw(inside, buffer, theme, true);
        } else if let Some(card) = self.cards.front() {
            card.draw(
                self.move_through_card()
                    .filter(|_| !self.known.in_meeting() && self.auto_action.is_none()),
                coverable,
                main,
                buffer,
                theme,
            );
        }
    }

    /// Returns the part of the screen that a card may cover.
    fn draw_roaming(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        let least = MENU_HEIGHT.min(area.height / 2).max(area.height / 4);
        let most = Rect { height: area.height - least - 1, ..area };
        let spare =
            most.height.saturating_sub(picture_size(&self.known.map, most.as_size()).height);
        let panes_height = least + spare.saturating_sub(2).min(area.height / 6);
        let [ship, advice, panes] =
            Layout::vertical([Fill(1), Length(1), Length(panes_height)]).areas(area);
        let menu = self.pickers.last().unwrap_or(&self.menu);
        let needed = menu.width(panes.height.saturating_sub(2), theme).saturating_add(4);
        let usual = MENU_WIDTH.max(panes.width * 2 / 5).min(panes.width * 2 / 3);
        let menu_width = usual.max(needed.min(panes.width * 3 / 4));
        let [menu, told] = Layout::horizontal([Length(menu_width), Fill(1)]).areas(panes);
        self.draw_ship(ship, buffer, theme);
        self.draw_advice(advice, buffer, theme);
        self.draw_menu(menu, buffer, theme);
        let inside = Pane::new("What you see").draw(told, buffer, theme);
        self.event_log.set_rows(event_log::rows(&self.known, self.first_unseen, theme));
        self.event_log.draw(inside, buffer, theme, false);
        ship.union(advice)
    }

    fn draw_meeting(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        let alibis_height = alibi_table::height(&self.known);
        let menu = self.pickers.last().unwrap_or(&self.menu);
        let menu_height =
            if menu.items.is_empty() { 0 } else { meeting_menu_height(menu, area, theme) };
        let [coverable, advice, menu] =
            Layout::vertical([Fill(1), Length(menu_height.min(1)), Length(menu_height)])
                .areas(area);
        let tab_height = match self.tab {
            MeetingTab::Ship => {
                picture_size(&self.known.map, coverable.as_size()).height.min(area.height * 3 / 5)
            }
            MeetingTab::Alibis => alibis_height,
            MeetingTab::Transcript
                if area.height >= alibis_height + MIN_TRANSCRIPT_HEIGHT + MENU_HEIGHT =>
            {
                alibis_height
            }
            MeetingTab::Transcript => 0,
        };
        let tab_height =
            if tab_height + 3 > coverable.height { coverable.height } else { tab_height };
        let [tab, talk] = Layout::vertical([Length(tab_height), Fill(1)]).areas(coverable);
        match self.tab {
            MeetingTab::Ship => self.draw_ship(tab, buffer, theme),
            MeetingTab::Transcript | MeetingTab::Alibis => {
                alibi_table::draw(&self.known, None, tab, buffer, theme)
            }
        }
        let keys = if menu_height == 0 {
            "enter skips the pauses · ↑ ↓ scroll"
        } else {
            "↑ ↓ scroll"
        };
        let inside = Pane::new("Meeting").note(keys).draw(talk, buffer, theme);
        self.event_log.set_rows(transcript::rows(&self.known, theme));
        self.event_log.draw(inside, buffer, theme, false);
        // The latest line is never out of sight.
        match self.known.record().and_then(|it| it.lines.last()).filter(|_| talk.is_empty()) {
            Some(said) => text::put(transcript::speech(&self.known, said, theme), advice, buffer),
            None => self.draw_advice(advice, buffer, theme),
        }
        self.draw_menu(menu, buffer, theme);
        coverable.union(advice)
    }

    fn draw_ship(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let menu = self.pickers.last().unwrap_or(&self.menu);
        let keys = if self.auto_action.is_some() { Vec::new() } else { menu.room_keys() };
        let focus = menu.under_cursor().and_then(|item| item.room).unwrap_or(self.known.now().room);
        let ship = Ship::new(&self.known.map, &self.known.scene).selected(Some(self.known.me()));
        self.hit_areas =
            ship.with_rules(self.known.rules).focus(focus).keys(&keys).draw(area, buffer, theme);
    }

    fn draw_advice(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let advice = match self.auto_action {
            // A card would leave only the ends of the line in view.
            _ if !self.cards.is_empty()
                && !self.known.in_meeting()
                && self.menu.items.is_empty() =>
            {
                return;
            }
            _ if self.awaits_program => "Waiting for another program to choose…".into(),
            Some((auto_action, _)) => {
                format!("{}… any key stops.", auto_action.describe(&self.known))
            }
            None => hints::advice(&self.known),
        };
        text::put_centred(theme.prose_in(&advice, Tone::Accent), row, buffer);
    }

    fn draw_menu(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let known = &self.known;
        let is_root = self.pickers.is_empty();
        let menu = self.pickers.last_mut().unwrap_or(&mut self.menu);
        let title = match known.now().question {
            None | Some(Question::Turn) if is_root => whereabouts(known),
            _ => menu.title.clone(),
        };
        let pane = Pane::new(theme.prose(&title)).focused(!menu.items.is_empty());
        menu.draw(pane.draw(area, buffer, theme), buffer, theme);
    }
}

fn meeting_menu_height(menu: &Menu, area: Rect, theme: &Theme) -> u16 {
    (menu.height(area.width.saturating_sub(4), MENU_HEIGHT - 2, theme) + 2).min(area.height / 2)
}

fn whereabouts(known: &Knowledge) -> String {
    let room = known.room_name(known.now().room);
    match known.surroundings().map(|around| around.company) {
        Some(company) if company.len() > 3 => format!("{room}, with {} others", company.len()),
        Some(company) if !company.is_empty() => {
            format!("{room}, with {}", known.narrator().names(company))
        }
        Some(_) if known.is_dark() && known.is_alive() && !known.is_impostor() => {
            format!("{room}, in the dark")
        }
        Some(_) => format!("{room}, alone"),
        None => room.to_owned(),
    }
}

/// How the meeting before this round ended.
fn last_verdict(known: &Knowledge) -> Option<String> {
    known.meeting().iter().find_map(|noticed| match noticed.event {
        GameEvent::Expelled { seat, role: Some(role) } => Some(format!("· ⊘ {seat}, {role}")),
        GameEvent::Expelled { seat, role: None } => Some(format!("· ⊘ {seat}")),
        GameEvent::NobodyExpelled { .. } => Some("· nobody ejected".to_owned()),
        _ => None,
    })
}

fn draw_header(known: &Knowledge, row: Rect, buffer: &mut Buffer, theme: &Theme) {
    let now = known.now();
    let fate = match now.fate {
        Fate::Alive => "",
        Fate::Killed => " †",
        Fate::Expelled => " ⊘",
    };
    let mut left = Line::from(vec![
        theme.name(now.seat),
        Span::raw(" "),
        theme.badge(&format!("{}{fate}", now.role), role_tone(now.role)),
        theme.span(format!(" tick {} ", now.tick), Tone::Muted),
    ]);
    left.extend(
        known.countdown().map(|ticks| theme.badge(&format!("meltdown in {ticks}"), Tone::Danger)),
    );
    let special_role = known.surroundings().and_then(|around| around.special_role);
    left.extend(special_role.map(|role| theme.span(format!("· {} ", role.name()), Tone::Crew)));
    left.extend(known.is_dark().then(|| theme.badge("lights out", Tone::Warning)));
    let verdict = last_verdict(known).filter(|_| known.scene.sabotage.is_none());
    left.extend(verdict.into_iter().flat_map(|words| theme.prose_in(&words, Tone::Muted)));

    let (done, total) = (now.progress.done, now.progress.total);
    let work = if known.scene.has_machines() { "machines " } else { "tasks " };
    let bar_width =
        (row.width / 8).min(row.width.saturating_sub(text::width(&left) + HEADER_RIGHT));
    let mut right = Line::from(theme.span(work, Tone::Muted));
    right.extend(text::bar(done as usize, total as usize, bar_width, Tone::Good, theme));
    right.push_span(format!(" {done}/{total}"));
    if let Some(around) = known.surroundings() {
        right.push_span(theme.span(format!(" · {} aboard", around.aboard.len()), Tone::Muted));
    }
    text::put_ends(left, right, row, buffer);
}

fn draw_side(known: &Knowledge, roster: &[Entry], area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let tasks = known.surroundings().map_or(&[][..], |around| &around.tasks);
    let height = if tasks.is_empty() { 0 } else { (tasks.len() as u16 + 2).min(area.height / 2) };
    let [list, players] = Layout::vertical([Length(height), Fill(1)]).areas(area);
    let inside = Pane::new("What you know").draw(players, buffer, theme);
    for (entry, row) in roster.iter().zip(inside.rows()) {
        text::put(entry.line(known, theme), row, buffer);
    }
    let inside = Pane::new("Your tasks").note("✦ clears you").draw(list, buffer, theme);
    let mut tasks = tasks.to_vec();
    tasks.sort_by_key(|assigned| assigned.left == 0);
    let lines = tasks.iter().map(|assigned| {
        let room = known.map.room(assigned.task.room);
        let visible =
            room.tasks.get(usize::from(assigned.task.index)).is_some_and(|task| task.visible);
        let (sign, place, task) = match assigned.left {
            0 => ("✓", Tone::Faint, Tone::Faint),
            _ => (if visible { "✦" } else { "⚙" }, Tone::Warning, Tone::Muted),
        };
        Line::from(vec![
            theme.span(format!("{sign} {} ", room.name), place),
            theme.span(known.narrator().task(assigned.task), task),
        ])
    });
    lines.zip(inside.rows()).for_each(|(line, row)| text::put(line, row, buffer));
}
