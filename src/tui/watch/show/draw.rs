//! Lays out and draws the show, from its view alone.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::Show;
use super::beat::Beat;
use super::view::View;
use crate::files::counted;
use crate::game::{Fate, GameEvent, Narrator, Role, ScenePlayer, SeatId};
use crate::tui::seat::role_tone;
use crate::tui::ship::{self, HitAreas, Ship, picture_size};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

/// From this width on, the cast has a column of its own.
const WIDE: u16 = 110;
const SIDE_WIDTH: u16 = 34;
const CAPTION_HEIGHT: u16 = 7;
const CAPTION_WIDTH: u16 = 34;
const TRANSCRIPT_HEIGHT: u16 = 12;
const CARD_WIDTH: u16 = 66;
const FIGURE_ROWS: u16 = 3;

impl Show {
    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let is_wide = area.width >= WIDE;
        let [roster, body] = Layout::vertical([Length((!is_wide).into()), Fill(1)]).areas(area);
        let [main, side] =
            Layout::horizontal([Fill(1), Length(if is_wide { SIDE_WIDTH } else { 0 })]).areas(body);
        let view = &self.view;
        let cast_height = (view.scene.players.len() as u16 + 2).min(side.height * 2 / 3);
        let [cast, story] = Layout::vertical([Length(cast_height), Fill(1)]).areas(side);
        view.draw_roster(roster.inner(Margin::new(1, 0)), buffer, theme);
        view.draw_cast(cast, buffer, theme);
        view.draw_story(story, buffer, theme);

        self.hit_areas = HitAreas::default();
        let is_call = matches!(view.event, Some(GameEvent::MeetingCalled { .. }));
        let coverable = match view.meeting.is_some() && !is_call {
            true => self.draw_meeting(main, buffer, theme),
            false => self.draw_roaming(main, is_wide, buffer, theme),
        };
        self.draw_card(coverable, main, buffer, theme);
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
        self.hit_areas = picture.selected(view.caption.seat).draw(ship, buffer, theme);
        view.draw_caption(caption, buffer, theme);
        view.draw_story(story, buffer, theme);
        ship
    }

    fn draw_meeting(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) -> Rect {
        let view = &self.view;
        let Some(meeting) = &view.meeting else { return area };
        let (grid, table) = (meeting.grid_size(), meeting.whereabouts.height());
        // With no minds to show, what the meeting has been told takes their place.
        let (top, bottom) = match self.hides_roles {
            true => (table.min(area.height * 11 / 20), 0),
            false => {
                let bottom = grid.height.max(CAPTION_HEIGHT).min(area.height / 2);
                (if area.height >= table + TRANSCRIPT_HEIGHT + bottom { table } else { 0 }, bottom)
            }
        };
        let [top, talk, bottom] =
            Layout::vertical([Length(top), Fill(1), Length(bottom)]).areas(area);
        let grid_width = grid.width.min(area.width.saturating_sub(CAPTION_WIDTH));
        let [caption, grid] = Layout::horizontal([Fill(1), Length(grid_width)]).areas(bottom);
        meeting.whereabouts.draw(&view.map, top, buffer, theme);
        let inside = Pane::new("Meeting").note("↑ ↓ scroll").draw(talk, buffer, theme);
        self.transcript.set_rows(meeting.transcript(
            &view.map,
            |seat| view.full_name(seat, theme),
            theme,
        ));
        self.transcript.draw(inside, buffer, theme, false);
        view.draw_caption(caption, buffer, theme);
        meeting.draw_grid(grid, buffer, theme);
        top.union(talk)
    }

    /// The opening, a meeting's verdict and the end are announced over the rest.
    fn draw_card(&self, coverable: Rect, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let view = &self.view;
        let (players, headline) =
            (view.scene.players.iter().copied(), view.caption.headline.clone());
        let (title, tone, players, lines): (_, _, Vec<ScenePlayer>, Vec<String>) =
            match (self.beat, view.event, &view.meeting) {
                (Beat::Opening, ..) => {
                    let count = format!(
                        "{} aboard, with {} among them.",
                        players.len(),
                        counted(view.impostor_count, "impostor")
                    );
                    let offer = match self.hides_roles {
                        true => "The roles are hidden, so that you can guess. h shows them.",
                        false => "You will see who they are. To guess instead, press h now.",
                    };
                    (
                        view.map.name(),
                        Tone::Accent,
                        players.collect(),
                        vec![count, offer.to_owned()],
                    )
                }
                (Beat::End, ..) if self.hides_roles => {
                    let lines =
                        vec![headline, "Have you made your guess? h shows the roles.".to_owned()];
                    ("The end", view.caption.tone, players.collect(), lines)
                }
                (Beat::End, ..) => {
                    let impostors: Vec<_> =
                        players.filter(|it| it.role == Some(Role::Impostor)).collect();
                    let names = Narrator::new(&view.map, None)
                        .names(impostors.iter().map(|it| it.seat).collect());
                    let lines = vec![
                        headline,
                        format!(
                            "{}: {names}.",
                            if impostors.len() == 1 { "The impostor" } else { "The impostors" }
                        ),
                    ];
                    ("The end", view.caption.tone, impostors, lines)
                }
                (
                    _,
                    Some(event @ (GameEvent::Expelled { .. } | GameEvent::NobodyExpelled { .. })),
                    Some(meeting),
                ) => {
                    let ejected: Vec<_> =
                        players.filter(|it| Some(it.seat) == event.subject()).collect();
                    let tone =
                        ejected.first().and_then(|it| it.role).map_or(Tone::Accent, role_tone);
                    let title =
                        if ejected.is_empty() { "No verdict" } else { "Out of the airlock" };
                    let tally = meeting.tally(Narrator::new(&view.map, None));
                    (title, tone, ejected, std::iter::once(headline).chain(tally).collect())
                }
                _ => return,
            };
        Clear.render(coverable, buffer);
        ship::draw_stars(coverable, buffer, theme);
        let width = CARD_WIDTH.min(area.width.saturating_sub(4));
        let lines: Vec<_> =
            lines.iter().flat_map(|line| text::wrap(&theme.prose(line), width, 0)).collect();
        let figures = if players.is_empty() { 0 } else { FIGURE_ROWS + 1 };
        let height = lines.len() as u16 + figures + 2;
        let inside = Pane::new("").popup(
            width,
            height,
            if height + 2 <= coverable.height { coverable } else { area },
            buffer,
            theme,
        );
        let [badge, _, picture, words] =
            Layout::vertical([Length(1), Length(1), Length(figures), Fill(1)]).areas(inside);
        text::put_centred(theme.badge(&title.to_uppercase(), tone), badge, buffer);
        let players: Vec<_> =
            players.into_iter().map(|it| ScenePlayer { working: false, ..it }).collect();
        ship::line_up(
            &players,
            Rect { height: picture.height.min(FIGURE_ROWS), ..picture },
            buffer,
            theme,
        );
        lines
            .into_iter()
            .zip(words.rows())
            .for_each(|(line, row)| text::put_centred(line, row, buffer));
    }
}

impl View {
    /// A player's colour, marked if it is known to be an impostor, and its character's short name.
    fn full_name(&self, seat: SeatId, theme: &Theme) -> Line<'static> {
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

    fn draw_roster(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let chips = |letters: usize, gap: &'static str| -> Line {
            let chip = |player: &ScenePlayer| {
                let [mark, name] = chip(player, theme);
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

    fn draw_cast(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let inside = Pane::new("Aboard").draw(area, buffer, theme);
        for (player, row) in self.scene.players.iter().zip(inside.rows()) {
            let mut line = text::pad(Line::from(chip(player, theme).to_vec()), 9);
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

    fn draw_caption(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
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
        let inside = Pane::new(title).focused(caption.seat.is_some()).draw(area, buffer, theme);
        let headline =
            (!caption.headline.is_empty()).then(|| theme.prose_in(&caption.headline, Tone::Strong));
        let rest = text::put_wrapped(headline.as_slice(), inside, buffer);
        text::put_sentences(&caption.detail, |words| theme.prose(words), rest, buffer);
    }
}

/// A mark for what is known of a player, and its name.
fn chip(player: &ScenePlayer, theme: &Theme) -> [Span<'static>; 2] {
    let gone =
        |mark| [theme.span(mark, Tone::Faint), theme.span(player.seat.to_string(), Tone::Faint)];
    match (player.fate, player.role) {
        (Fate::Killed, _) => gone("†"),
        (Fate::Expelled, _) => gone("↑"),
        (_, Some(Role::Impostor)) => [theme.span("◆", Tone::Impostor), theme.name(player.seat)],
        (_, Some(Role::Crewmate)) => [theme.span("○", Tone::Muted), theme.name(player.seat)],
        (_, None) => [theme.span("·", Tone::Faint), theme.name(player.seat)],
    }
}
