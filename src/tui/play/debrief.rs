//! After the game: who was who, the turning points, and the reasons for each.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::keys::{Afterwards, DEBRIEF_KEYS};
use super::turning::{self, Point};
use super::{Play, Seating, game, outcome, role_tone, save};
use crate::arena::inspect;
use crate::debug::{Question, Session};
use crate::game::{Fate, Role, Scene, SeatId};
use crate::tui::keys::{Key, KeyGroup, Offer};
use crate::tui::screen::{Mouse, Screen, Shell};
use crate::tui::ship::Ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::watch::{Watch, new_seed};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;
use crate::{debug, launch};

const ROSTER_WIDTH: u16 = 28;

pub(super) struct Debrief {
    session: Session,
    human: SeatId,
    seating: Option<Seating>,
    points: Vec<Point>,
    /// Its items index `points`.
    list: List<usize>,
    /// The point that was last explained, and the reason.
    reason: Option<(usize, String)>,
    next_game: Option<Play>,
}

impl Debrief {
    pub(super) fn new(session: Session, human: SeatId, seating: Option<Seating>) -> Self {
        let points = turning::points(game(&session), human);
        let mut list = List::new("Nobody was killed or accused.");
        list.set_rows((0..points.len()).map(|index| Row::new(index, "")).collect());
        let first =
            points.iter().rposition(|point| point.is_personal).or(points.len().checked_sub(1));
        list.select(|&index| Some(index) == first);
        Self { session, human, seating, points, list, reason: None, next_game: None }
    }

    fn selected(&self) -> Option<&Point> {
        self.list.selected().map(|&index| &self.points[index])
    }

    fn open_mind(&self, shell: &mut Shell) {
        let mut copy = self.session.clone();
        let Some(point) = self.selected() else { return shell.open(Watch::new(copy)) };
        let question = Question::GameEvent(point.decision);
        if let Some(node) = debug::ask(&copy, &question).nodes.first() {
            node.moment.into_iter().for_each(|moment| copy.seek(moment));
            node.agent.into_iter().for_each(|agent| copy.select(agent));
        }
        shell.open(Watch::explaining(copy, &question));
    }

    fn draw_header(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let game = game(&self.session);
        let Some(ending) = game.ending() else { return };
        let (title, tone) = outcome(ending, game.role(self.human));
        let left = vec![theme.badge(title, tone), Span::raw(format!(" {}.", ending.sentence()))];
        let right =
            theme.span(format!("tick {} · seed {}", game.tick(), self.session.seed()), Tone::Muted);
        text::put_ends(left.into(), right.into(), row, buffer);
    }

    fn draw_roster(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let Some(simulation) = inspect::simulation(&self.session) else { return };
        let game = simulation.game();
        let inside = Pane::new("Who was who").draw(area, buffer, theme);
        let has_headings = game.seats().len() + 2 <= inside.height.into();
        let mut lines = Vec::new();
        for (role, heading) in [(Role::Impostor, "Impostors"), (Role::Crewmate, "Crew")] {
            lines.extend(has_headings.then(|| Line::from(theme.span(heading, role_tone(role)))));
            for seat in game.seats().filter(|&seat| game.role(seat) == role) {
                let fate = match game.fate(seat) {
                    Fate::Alive => "  ",
                    Fate::Killed => "† ",
                    Fate::Expelled => "⊘ ",
                };
                let mut line =
                    text::pad(vec![theme.span(fate, Tone::Muted), theme.name(seat)].into(), 10);
                line.push_span(match seat == self.human {
                    true => theme.span("you", Tone::Strong),
                    false => {
                        theme.span(&simulation.spec(simulation.agent_of(seat)).name, Tone::Muted)
                    }
                });
                line.extend((role == Role::Impostor).then(|| theme.span(" ◆", Tone::Impostor)));
                lines.push(line);
            }
        }
        lines.into_iter().zip(inside.rows()).for_each(|(line, row)| text::put(line, row, buffer));
    }

    fn draw_points(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let rows = self.points.iter().enumerate().map(|(index, point)| {
            let mut line = Line::from(theme.span(format!("{:>2} ", point.tick), Tone::Faint));
            line.extend(theme.prose_in(&point.text, point.tone));
            Row::new(index, line).wrapped(3)
        });
        self.list.set_rows(rows.collect());
        let inside = Pane::new("Turning points").focused(true).draw(area, buffer, theme);
        self.list.draw(inside, buffer, theme, true);
    }

    fn draw_reason(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let inside = Pane::new("Why").draw(area, buffer, theme);
        let Some(decision) = self.selected().map(|point| point.decision) else { return };
        self.reason.take_if(|(explained, _)| *explained != decision);
        let explain =
            || (decision, debug::ask(&self.session, &Question::GameEvent(decision)).summary);
        let (_, reason) = self.reason.get_or_insert_with(explain);
        text::put_wrapped(&[theme.prose(reason)], inside, buffer);
    }

    /// The ship as it truly was at the selected point.
    fn draw_ship(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let game = game(&self.session);
        let point = self.selected();
        let until = point.map_or(game.log().len(), |point| point.line + 1);
        let scene = Scene::from_log(game.map(), &game.log()[..until]);
        let actor = point.and_then(|point| game.log()[point.decision].event.actor());
        Ship::new(game.map(), &scene).selected(actor).draw(area, buffer, theme);
    }
}

impl Screen for Debrief {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let ship_height = if area.height >= 33 { area.height * 9 / 20 } else { 0 };
        let reason_height = if game(&self.session).seats().len() > 14 { 5 } else { 6 };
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

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(DEBRIEF_KEYS.describe_with(|action| match action {
            Afterwards::Again if self.seating.is_none() => Offer::Absent,
            _ => Offer::Hinted,
        }))
    }

    fn key(&mut self, key: Key, shell: &mut Shell) {
        if self.list.key(key) {
            return;
        }
        match (DEBRIEF_KEYS.action(key), &self.seating) {
            (Some(Afterwards::OpenMind), _) => self.open_mind(shell),
            (Some(Afterwards::Inspect), _) => shell.open(Watch::new(self.session.clone())),
            (Some(Afterwards::Again), Some(seating)) => match seating.start(new_seed()) {
                Ok(play) => {
                    if let Err(errors) = launch::autosave(&self.session) {
                        shell.refuse(errors.to_string());
                    }
                    self.next_game = Some(play);
                    shell.hand_over();
                }
                Err(errors) => shell.refuse(errors.to_string()),
            },
            (Some(Afterwards::Quit), _) => shell.close(),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: Mouse, shell: &mut Shell) {
        if self.list.mouse(mouse) {
            self.open_mind(shell);
        }
    }

    fn about(&self) -> &'static str {
        "Everything is revealed. Each turning point was some player's choice: its reason is below \
        the list, and Enter opens that bot's mind at that moment. Leave the inspector to come back."
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn successor(self: Box<Self>) -> Option<Box<dyn Screen>> {
        Some(Box::new(self.next_game?))
    }

    fn leave(&mut self) -> Option<String> {
        Some(save(&self.session))
    }
}
