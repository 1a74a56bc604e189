//! After the game: who was who, the turning points, and the reasons for each.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::keys::{DEBRIEF_KEYS, DebriefCommand};
use super::tones::{outcome, role_tone};
use crate::arena::GameSummary;
use crate::game::analysis::TurningPoint;
use crate::game::{Fate, GameEvent, Narrator, Role, Scene};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::Mouse;
use crate::tui::ship::Ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const ROSTER_WIDTH: u16 = 30;

#[derive(Clone, Copy)]
pub(crate) enum DebriefRequest {
    /// Open the inspector at this line of the log, or else at the end.
    Inspect(Option<usize>),
    PlayAgain,
    Quit,
}

pub(crate) struct Debrief {
    summary: GameSummary,
    can_play_again: bool,
    /// Its items index the turning points.
    list: List<usize>,
    /// The line of the log that was last explained, and the reason for it.
    reason: Option<(usize, String)>,
}

impl Debrief {
    pub(crate) const ABOUT: &str = "Everything is revealed. Each turning point was some player's \
        choice: its reason is below the list, and Enter opens that bot's mind at that moment. Leave \
        the inspector to come back.";

    pub(crate) fn new(summary: GameSummary, can_play_again: bool) -> Self {
        let points = &summary.turning_points;
        let mut list = List::new("Nobody was killed or accused.");
        list.set_rows((0..points.len()).map(|index| Row::new(index, "")).collect());
        let first =
            points.iter().rposition(|point| point.is_personal).or(points.len().checked_sub(1));
        list.select(|&index| Some(index) == first);
        Self { summary, can_play_again, list, reason: None }
    }

    /// Asks for the reason for the selected point, by its line of the log, unless it is known.
    /// Reasons are not in the summary because each one runs part of the game again.
    pub(crate) fn fetch_reason(&mut self, explain: impl FnOnce(usize) -> String) {
        let decision = self.selected_decision();
        if self.reason.as_ref().map(|(line, _)| *line) != decision {
            self.reason = decision.map(|line| (line, explain(line)));
        }
    }

    pub(crate) fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(DEBRIEF_KEYS.describe_with(|command| match command {
            DebriefCommand::Again if !self.can_play_again => Offer::Absent,
            _ => Offer::Hinted,
        }))
    }

    pub(crate) fn key(&mut self, key: Key) -> Option<DebriefRequest> {
        if self.list.key(key) {
            return None;
        }
        Some(match DEBRIEF_KEYS.action(key)? {
            DebriefCommand::Explain => DebriefRequest::Inspect(self.selected_decision()),
            DebriefCommand::Inspect => DebriefRequest::Inspect(None),
            DebriefCommand::Again => DebriefRequest::PlayAgain,
            DebriefCommand::Quit => DebriefRequest::Quit,
        })
    }

    pub(crate) fn mouse(&mut self, mouse: Mouse) -> Option<DebriefRequest> {
        self.list.mouse(mouse).then(|| DebriefRequest::Inspect(self.selected_decision()))
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn selected(&self) -> Option<&TurningPoint> {
        self.list.selected().map(|&index| &self.summary.turning_points[index])
    }

    fn selected_decision(&self) -> Option<usize> {
        self.selected().map(|point| point.decision)
    }

    pub(crate) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let ship_height = if area.height >= 33 { area.height * 9 / 20 } else { 0 };
        let reason_height = if self.summary.players.len() > 14 { 5 } else { 6 };
        let [header, ship, middle, reason] =
            Layout::vertical([Length(1), Length(ship_height), Fill(1), Length(reason_height)])
                .areas(area);
        let [points, roster] = Layout::horizontal([Fill(1), Length(ROSTER_WIDTH)]).areas(middle);
        self.draw_header(header.inner(Margin::new(1, 0)), buffer, theme);
        self.draw_points(points, buffer, theme);
        self.draw_roster(roster, buffer, theme);
        self.draw_reason(reason, buffer, theme);
        self.draw_ship(ship, buffer, theme);
    }

    fn draw_header(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let GameSummary { viewer, seed, ending, last_tick, ref players, .. } = self.summary;
        let (title, tone) = outcome(ending, players[viewer.index()].role);
        let left = vec![theme.badge(title, tone), Span::raw(format!(" {}.", ending.sentence()))];
        let right = theme.span(format!("tick {last_tick} · seed {seed}"), Tone::Muted);
        text::put_ends(left.into(), right.into(), row, buffer);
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
                line.push_span(match player.seat == self.summary.viewer {
                    true => theme.span("you", Tone::Strong),
                    false => {
                        let name = player.character.as_ref().map_or(&player.agent, |it| &it.name);
                        theme.span(name, Tone::Muted)
                    }
                });
                line.extend((role == Role::Impostor).then(|| theme.span(" ◆", Tone::Impostor)));
                lines.push(line);
            }
        }
        lines.into_iter().zip(inside.rows()).for_each(|(line, row)| text::put(line, row, buffer));
    }

    fn draw_points(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let narrator = Narrator::new(&self.summary.map, Some(self.summary.viewer));
        let rows = self.summary.turning_points.iter().enumerate().map(|(index, point)| {
            let mut line =
                Line::from(theme.span(format!("{:>2} ", point.logged.tick), Tone::Faint));
            line.extend(theme.prose_in(&point.describe(narrator), tone(point)));
            Row::new(index, line).wrapped(3)
        });
        self.list.set_rows(rows.collect());
        let inside = Pane::new("Turning points").focused(true).draw(area, buffer, theme);
        self.list.draw(inside, buffer, theme, true);
    }

    fn draw_reason(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let inside = Pane::new("Why").draw(area, buffer, theme);
        if let Some((_, reason)) = &self.reason {
            text::put_wrapped(&[theme.prose(reason)], inside, buffer);
        }
    }

    /// The ship as it truly was at the selected point.
    fn draw_ship(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let GameSummary { map, log, .. } = &self.summary;
        let point = self.selected();
        let scene = Scene::from_log(map, &log[..point.map_or(log.len(), |point| point.line + 1)]);
        let actor = point.and_then(|point| log[point.decision].event.actor());
        Ship::new(map, &scene).selected(actor).draw(area, buffer, theme);
    }
}

fn tone(point: &TurningPoint) -> Tone {
    match point.logged.event {
        GameEvent::Killed { .. } => Tone::Danger,
        GameEvent::Expelled { .. } | GameEvent::Voted { .. } | GameEvent::Answered { .. } => {
            Tone::Warning
        }
        GameEvent::Said { .. } => Tone::Muted,
        _ => Tone::Plain,
    }
}
