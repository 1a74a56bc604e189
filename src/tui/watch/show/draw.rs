//! Lays out and draws the show, from its view alone.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::Show;
use super::meeting::Meeting;
use super::view::View;
use crate::game::{Fate, GameEvent, Role, ScenePlayer, SeatId, SeatSet};
use crate::tui::ship::{HitAreas, Ship, picture_size};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

/// From this width on, the cast has a column of its own.
const WIDE: u16 = 110;
const SIDE_WIDTH: u16 = 34;
const CAPTION_HEIGHT: u16 = 7;
/// A meeting's table gives up rows before its transcript has fewer than this.
const TRANSCRIPT_ROWS: u16 = 5;
const NAME_WIDTH: u16 = 9;

impl Show {
    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let is_wide = area.width >= WIDE;
        let (view, suspects) = (&self.view, self.guess.suspects());
        let is_call = matches!(view.event, Some(GameEvent::MeetingCalled { .. }));
        let is_meeting = view.meeting.is_some() && !is_call;
        // A meeting's table lists the players.
        let has_roster = !is_wide && !is_meeting;
        let [roster, body] = Layout::vertical([Length(has_roster.into()), Fill(1)]).areas(area);
        let [main, side] =
            Layout::horizontal([Fill(1), Length(if is_wide { SIDE_WIDTH } else { 0 })]).areas(body);
        let cast_height = (view.scene.players.len() as u16 + 2).min(side.height * 2 / 3);
        let [cast, story] = Layout::vertical([Length(cast_height), Fill(1)]).areas(side);
        view.draw_roster(suspects, roster.inner(Margin::new(1, 0)), buffer, theme);
        view.draw_cast(suspects, cast, buffer, theme);
        view.draw_story(story, buffer, theme);

        self.hit_areas = HitAreas::default();
        let coverable = match is_meeting {
            true => self.draw_meeting(main, buffer, theme),
            false => self.draw_roaming(main, is_wide, buffer, theme),
        };
        if let Some(card) = self.card() {
            card.draw(coverable, main, buffer, theme);
        }
        self.draw_picker(main, buffer, theme);
    }

    /// Returns the part of the screen that a card may cover.
    fn draw_roaming(
        &mut self,
        area: Rect,
        is_wide: bool,
        buffer: &mut Buffer,
        theme: &Theme,
    ) -> Rect {
        let view = &self.view;
        let least = if is_wide { CAPTION_HEIGHT - 1 } else { CAPTION_HEIGHT }.min(area.height / 2);
        let most = Rect { height: area.height - least, ..area };
        let spare = most.height.saturating_sub(picture_size(&view.map, most.as_size()).height);
        let height = least + if is_wide { 0 } else { spare.min(area.height / 6) };
        let [ship, panes] = Layout::vertical([Fill(1), Length(height)]).areas(area);
        let story_width = if is_wide { 0 } else { panes.width * 9 / 20 };
        let [caption, story] = Layout::horizontal([Fill(1), Length(story_width)]).areas(panes);
        let picture = Ship::new(&view.map, &view.scene).with_rules(view.rules);
        self.hit_areas =
            picture.selected(view.scene.viewer.or(view.caption.seat)).draw(ship, buffer, theme);
        view.draw_caption(caption, buffer, theme);
        view.draw_story(story, buffer, theme);
        ship
    }

    /// One frame around the table, the transcript and the caption, so that all fit in 24 rows.
    fn draw_meeting(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        let view = &self.view;
        let Some(meeting) = &view.meeting else { return area };
        let caption_height = if area.height < 30 { 3 } else { 4 };
        // Besides the caption there are the frame, a heading and a divider.
        let rows = area.height.saturating_sub(TRANSCRIPT_ROWS + caption_height + 4).into();
        let mut players: Vec<_> = meeting.record.living.iter().collect();
        let title = match players.len() {
            all if all > rows => format!("Who was where, {rows} of {all}"),
            _ => "Who was where".to_owned(),
        };
        players.sort_by_key(|&seat| {
            let is_concerned =
                view.event.is_some_and(|it| [it.actor(), it.subject()].contains(&Some(seat)));
            Reverse((is_concerned, meeting.suspicions.level(seat)))
        });
        players.truncate(rows);
        let players: SeatSet = players.into_iter().collect();

        let inside = Pane::new(title).note(meeting.whereabouts.key()).draw(area, buffer, theme);
        let heights = [Length(players.len() as u16 + 1), Fill(1), Length(caption_height)];
        let [table, talk, caption] = Layout::vertical(heights).areas(inside);
        self.draw_table(meeting, players, table, buffer, theme);
        let talk = Pane::new("Meeting").note("↑ ↓ scroll").divide(talk, buffer, theme);
        let name = |seat| view.full_name(seat, theme);
        self.transcript.set_rows(meeting.transcript(&view.map, name, theme));
        self.transcript.draw(talk, buffer, theme, false);

        let caption = Pane::new(view.caption_title(theme)).divide(caption, buffer, theme);
        let detail = match &view.caption.detail {
            none if none.is_empty() && self.hides_roles => self.guess.status(view.narrator()),
            detail => detail.clone(),
        };
        let words = format!("{} {detail}", view.caption.headline);
        text::put_sentences(words.trim(), |words| theme.prose(words), caption, buffer);
        area
    }

    /// A row for each player: how far it is suspected, and where it is said to have been.
    fn draw_table(
        &self,
        meeting: &Meeting,
        players: SeatSet,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let (view, Meeting { suspicions, whereabouts, .. }) = (&self.view, meeting);
        let width = suspicions.width(area.width);
        let ticks = whereabouts.ticks(area.width.saturating_sub(NAME_WIDTH + width));
        let heading =
            (suspicions.heading(NAME_WIDTH, theme), whereabouts.heading(ticks.clone(), theme));
        let rows = players.iter().map(|seat| {
            let name = chip(&view.scene.players[seat.index()], self.guess.suspects(), theme);
            let mut line = text::fit(name.to_vec(), NAME_WIDTH);
            line.extend(suspicions.row(seat, width, theme));
            (line, whereabouts.row(&view.map, seat, ticks.clone(), theme))
        });
        for ((player, places), row) in std::iter::once(heading).chain(rows).zip(area.rows()) {
            let mut line = text::fit(player, NAME_WIDTH + width);
            line.extend(places);
            buffer.set_line(row.x, row.y, &line, row.width);
        }
    }
}

impl View {
    /// A player's colour, marked if it is known to be an impostor, and its character's short name.
    pub(super) fn full_name(&self, seat: SeatId, theme: &Theme) -> Line<'static> {
        let is_impostor = self.scene.players[seat.index()].role == Some(Role::Impostor);
        let mut line = Line::from(vec![
            theme.span(if is_impostor { "◆" } else { "" }, Tone::Impostor),
            theme.name(seat),
        ]);
        line.extend(
            self.character(seat)
                .map(|it| theme.span(format!(" ({})", it.short_name()), Tone::Muted)),
        );
        line
    }

    fn draw_roster(&self, suspects: SeatSet, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let chips = |letters: usize, gap: &'static str| -> Line {
            let chip = |player: &ScenePlayer| {
                let [mark, name] = chip(player, suspects, theme);
                [
                    mark,
                    Span::styled(format!("{:.letters$}", name.content), name.style),
                    Span::raw(gap),
                ]
            };
            self.scene.players.iter().flat_map(chip).collect()
        };
        let mut fitting =
            [(9, "  "), (9, " "), (3, " ")].into_iter().map(|(letters, gap)| chips(letters, gap));
        let line = fitting.find(|line| text::width(line) <= row.width);
        text::put(line.unwrap_or_else(|| chips(2, " ")), row, buffer);
    }

    fn draw_cast(&self, suspects: SeatSet, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let inside = Pane::new("Aboard").draw(area, buffer, theme);
        for (player, row) in self.scene.players.iter().zip(inside.rows()) {
            let mut line =
                text::pad(Line::from(chip(player, suspects, theme).to_vec()), NAME_WIDTH);
            let tone = if player.fate == Fate::Alive { Tone::Muted } else { Tone::Faint };
            line.extend(self.character(player.seat).map(|it| theme.span(it.name.clone(), tone)));
            let was_impostor = player.fate != Fate::Alive && player.role == Some(Role::Impostor);
            line.extend(was_impostor.then(|| theme.span(" ◆", Tone::Impostor)));
            text::put(line, row, buffer);
            if self.caption.seat == Some(player.seat) {
                theme.select(row.outer(Margin::new(1, 0)), buffer);
            }
        }
    }

    fn draw_story(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let rows = self.story.iter().map(|(tick, words, tone)| {
            let mut line = Line::from(theme.span(format!("{tick:>2} "), Tone::Faint));
            line.extend(
                theme.prose_in(words, if *tone == Tone::Plain { Tone::Muted } else { *tone }),
            );
            Row::new((), line).wrapped(3)
        });
        let mut list = List::log("Nothing yet.");
        list.set_rows(rows.collect());
        list.draw(Pane::new("So far").draw(area, buffer, theme), buffer, theme, false);
    }

    fn caption_title(&self, theme: &Theme) -> Line<'static> {
        let caption = &self.caption;
        let mut title = Line::from(match caption.tone {
            Tone::Muted => theme.span(caption.title, Tone::Muted),
            tone => theme.badge(caption.title, tone),
        });
        title.extend(
            caption
                .seat
                .into_iter()
                .flat_map(|seat| [" ".into()].into_iter().chain(self.full_name(seat, theme))),
        );
        title
    }

    fn draw_caption(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (caption, pane) = (&self.caption, Pane::new(self.caption_title(theme)));
        let inside = pane.focused(caption.seat.is_some()).draw(area, buffer, theme);
        let headline =
            (!caption.headline.is_empty()).then(|| theme.prose_in(&caption.headline, Tone::Strong));
        let rest = text::put_wrapped(headline.as_slice(), inside, buffer);
        text::put_sentences(&caption.detail, |words| theme.prose(words), rest, buffer);
    }
}

/// A mark for what is known of a player, and its name.
fn chip(player: &ScenePlayer, suspects: SeatSet, theme: &Theme) -> [Span<'static>; 2] {
    let gone =
        |mark| [theme.span(mark, Tone::Faint), theme.span(player.seat.to_string(), Tone::Faint)];
    match (player.fate, player.role) {
        (Fate::Killed, _) => gone("†"),
        (Fate::Expelled, _) => gone("↑"),
        (_, Some(Role::Impostor)) => [theme.span("◆", Tone::Impostor), theme.name(player.seat)],
        (_, Some(Role::Crewmate)) => [theme.span("○", Tone::Muted), theme.name(player.seat)],
        _ if suspects.contains(player.seat) => {
            [theme.span("⚑", Tone::Warning), theme.name(player.seat)]
        }
        (_, None) => [theme.span("·", Tone::Faint), theme.name(player.seat)],
    }
}
