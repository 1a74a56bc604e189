//! The selected agent's latest reasoning cycle, one stage under the other.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::panel::{Link, Panel, Request};
use super::rows::{Rows, RowsPanel, Subject};
use crate::debug::{self, CycleView, LineStatus, Moment, Session, Stage, StageKind};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::Mouse;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::text;

/// The width of the column with the stages' numbers and titles.
const MARGIN: u16 = 13;

pub(in crate::tui::watch) struct CyclePanel {
    rows: RowsPanel,
    cycle: Option<CycleView>,
    /// The stage that has been stepped to, in the cycle of this moment. Later ones are hidden.
    stage: Option<(Moment, usize)>,
}

impl CyclePanel {
    pub(super) fn new() -> Self {
        let list = List::new(
            "This agent has not reasoned yet. Press > for its first stage, or . for a whole cycle.",
        );
        Self { rows: RowsPanel::new(list, |_, _| Vec::new()), cycle: None, stage: None }
    }

    /// Moves to the next or the previous stage. False if this cycle has none.
    pub(in crate::tui::watch) fn step(&mut self, session: &Session, forwards: bool) -> bool {
        let Some(moment) = session.history().last_cycle(session.selected(), session.now()) else {
            return false;
        };
        let stage = self.stage.filter(|it| it.0 == moment).map_or(StageKind::COUNT - 1, |it| it.1);
        let next = if forwards {
            Some(stage + 1).filter(|it| *it < StageKind::COUNT)
        } else {
            stage.checked_sub(1)
        };
        next.inspect(|next| self.stage = Some((moment, *next))).is_some()
    }

    /// Goes to the first or the last stage of the cycle that the session stands on.
    pub(in crate::tui::watch) fn enter(&mut self, session: &Session, forwards: bool) {
        let moment = session.history().last_cycle(session.selected(), session.now());
        self.stage = moment.map(|it| (it, if forwards { 0 } else { StageKind::COUNT - 1 }));
    }

    fn current(&self) -> Option<(usize, &Stage)> {
        let (cycle, (moment, index)) = (self.cycle.as_ref()?, self.stage?);
        Some((index, cycle.stages.get(index)?)).filter(|_| cycle.moment == moment)
    }
}

fn stage_rows(number: usize, stage: &Stage, current: Option<usize>, theme: &Theme) -> Rows {
    let is_hidden = current.is_some_and(|current| number > current);
    let tone = match current {
        Some(current) if current == number => Tone::Title,
        _ if is_hidden || stage.lines.is_empty() => Tone::Faint,
        _ => Tone::Strong,
    };
    let margin = |is_first: bool| {
        let title =
            if is_first { format!("{} {}", number + 1, stage.kind.title()) } else { String::new() };
        theme.span(format!("{title:width$}", width = MARGIN.into()), tone)
    };
    let subject = Subject { stage: Some(number), ..Subject::default() };
    if is_hidden || stage.lines.is_empty() {
        let text = theme.span(if is_hidden { "" } else { "none" }, Tone::Faint);
        return vec![Row::new(subject, vec![margin(true), text])];
    }
    let rows = stage.lines.iter().enumerate().map(|(index, line)| {
        let (mark, tone) = match line.status {
            LineStatus::Selected => (Tone::Key, Tone::Strong),
            LineStatus::Passed => (Tone::Good, Tone::Plain),
            LineStatus::Failed => (Tone::Danger, Tone::Muted),
            LineStatus::Plain => (Tone::Faint, Tone::Muted),
        };
        let mut text = Line::from(vec![
            margin(index == 0),
            theme.span(format!("{} ", line.status.mark()), mark),
        ]);
        text.spans.extend(theme.prose_in(&line.text, tone).spans);
        let link =
            line.place.clone().map(|place| Link { agent: None, moment: None, place: Some(place) });
        let place = line.place.as_ref().map(ToString::to_string).unwrap_or_default();
        Row::new(Subject { question: line.question.clone(), link, ..subject.clone() }, text)
            .wrapped(MARGIN + 2)
            .aside(theme.span(place, Tone::Faint))
    });
    rows.collect()
}

impl Panel for CyclePanel {
    fn refresh(&mut self, session: &Session, theme: &Theme) {
        self.cycle = debug::last_cycle(session, session.selected());
        let current = self.current().map(|it| it.0);
        let stages = self.cycle.iter().flat_map(|cycle| cycle.stages.iter().enumerate());
        let rows = stages.flat_map(|(number, stage)| stage_rows(number, stage, current, theme));
        self.rows.show(rows.collect(), |subject| current.is_some() && subject.stage == current);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool) {
        let rule = self
            .current()
            .map(|(_, stage)| Line::from(theme.span(stage.kind.rule(), Tone::Accent)));
        let rule = rule.map_or(Vec::new(), |rule| text::wrap(&rule, area.width, 0));
        let [top, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rule.len() as u16)])
                .areas(area);
        self.rows.draw(top, buffer, theme, focused);
        text::put_wrapped(&rule, foot, buffer);
    }

    fn note(&self) -> String {
        self.cycle.as_ref().map_or(String::new(), |it| format!("moment {}", it.moment.0))
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.rows.keys()
    }

    fn is_typing(&self) -> bool {
        self.rows.is_typing()
    }

    fn key(&mut self, key: Key, session: &Session) -> Option<Request> {
        self.rows.key(key, session)
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        self.rows.mouse(mouse, session)
    }
}
