//! Putting the panes on screen, and remembering where they went.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};

use super::layout::{Slot, Tab, View};
use super::regions::{Region, Regions};
use super::timeline::Track;
use super::{Watch, header};
use crate::arena::inspect;
use crate::debug;
use crate::game::Fate;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

/// In a whole window of this width, the beliefs stand beside the intentions.
const TWO_COLUMNS: u16 = 74;

impl Watch {
    pub(super) fn draw_all(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let drawer = if self.console.is_open { self.console.height(area.height) } else { 0 };
        let [status, roster, body, console, timeline] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(drawer), Length(1)])
                .areas(area);
        let scene = inspect::scene(&self.session);
        header::draw_status(&self.session, scene.as_ref(), &self.playback, status, buffer, theme);
        let agents = header::draw_roster(&self.session, roster, buffer, theme);
        self.regions = Regions {
            places: agents
                .into_iter()
                .map(|(place, agent)| (place, Region::Agent(agent)))
                .collect(),
            track: Track::draw(&debug::timeline(&self.session), timeline, buffer, theme),
        };

        let main = self.main_size(body, theme);
        for (slot, place) in self.arrangement.places(body, main) {
            self.draw_slot(slot, place, buffer, theme);
        }
        if self.console.is_open {
            let agent = header::name(&self.session, self.session.selected(), theme);
            self.console.draw(agent, console, buffer, theme);
            self.regions.places.push((console, Region::Console));
        }
    }

    /// The size, frame included, that the ship or the list of agents would like.
    fn main_size(&mut self, body: Rect, theme: &Theme) -> Size {
        self.freshen(View::Ship, theme);
        self.freshen(View::Grid, theme);
        let room = Size::new(body.width * 3 / 5 - 2, (body.height * 3 / 4).saturating_sub(2));
        let agents = self.session.agents().len().min(usize::from(body.height / 4)) as u16;
        let size = self
            .panels
            .ship
            .size_in(room)
            .or(self.panels.grid.size_in(room))
            .unwrap_or(Size::new(0, 2 * agents));
        Size::new(size.width.saturating_add(2), size.height.saturating_add(2))
    }

    fn freshen(&mut self, view: View, theme: &Theme) {
        if self.fresh.insert(view) {
            self.panels.get_mut(view).refresh(&self.session, theme);
        }
    }

    fn draw_slot(&mut self, slot: Slot, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let view = self.arrangement.shown(slot);
        self.freshen(view, theme);
        let focused = self.arrangement.focus().slot() == slot && !self.console.is_open;
        let note = self.panels.get(view).note();
        let title = self.tabs(slot, area, &note, theme);
        let mut inner = Pane::new(title).note(note).focused(focused).draw(area, buffer, theme);
        if slot == Slot::Inspector && inner.height > 2 {
            self.draw_identity(inner, buffer, theme);
            inner = Rect { y: inner.y + 1, height: inner.height - 1, ..inner };
        }
        if view == View::Mind {
            self.draw_mind(inner, buffer, theme);
        } else {
            self.draw_panel(view, inner, buffer, theme);
        }
    }

    fn draw_panel(&mut self, view: View, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.freshen(view, theme);
        let focused = self.arrangement.focus() == view && !self.console.is_open;
        self.panels.get_mut(view).draw(area, buffer, theme, focused);
        self.regions.places.push((area.outer(Margin::new(1, 0)), Region::Pane(view)));
    }

    /// The tabs of a slot. Where they do not fit, those not on top are shortened.
    fn tabs(&mut self, slot: Slot, area: Rect, note: &str, theme: &Theme) -> Line<'static> {
        let shown = self.arrangement.shown(slot);
        let focused = self.arrangement.focus().slot() == slot;
        let count = || debug::warnings(&self.session).len() + self.session.notices.len();
        let warnings = if slot == Slot::Logs { count() } else { 0 };
        let label = |tab: Tab, name: fn(Tab) -> &'static str| {
            let (name, tone) = match tab.view {
                view if view == shown && focused => (tab.name, Tone::Title),
                view if view == shown => (tab.name, Tone::Strong),
                _ => (name(tab), Tone::Faint),
            };
            let count =
                (tab.view == View::Warnings && warnings > 0).then(|| format!(" ⚠{warnings}"));
            let digit = if tab.view == shown { Tone::Key } else { Tone::Muted };
            Line::from(vec![
                theme.span(tab.digit.to_string(), digit),
                theme.span(format!(" {name}").trim_end().to_owned(), tone),
                theme.span(count.unwrap_or_default(), Tone::Warning),
            ])
        };
        let tabs = self.arrangement.tabs().filter(|tab| tab.view.slot() == slot);
        let room = usize::from(area.width).saturating_sub(2 + note.len() + 3 * note.len().min(1));
        let names: [fn(Tab) -> &'static str; 2] = [|tab| tab.name, |tab| tab.short_name];
        let fits =
            |name: &_| tabs.clone().map(|tab| label(tab, *name).width() + 2).sum::<usize>() <= room;
        let name = names.into_iter().find(fits).unwrap_or(|_| "");

        let mut title = Line::default();
        for tab in tabs {
            if title.width() > 0 {
                title.push_span("  ");
            }
            let label = label(tab, name);
            let place = Rect::new(area.x + 2 + text::width(&title), area.y, text::width(&label), 1);
            self.regions.places.push((place, Region::Tab(tab.view)));
            title.spans.extend(label.spans);
        }
        title
    }

    /// Whose mind this is.
    fn draw_identity(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (session, agent) = (&self.session, self.session.selected());
        let name = header::name(session, agent, theme);
        let name = Span::styled(format!(" {} ", name.content), name.style.reversed());
        let left =
            Line::from(vec![name, Span::raw(format!(" {}", debug::role_label(session, agent)))]);
        let figure = inspect::scene(session).zip(inspect::seat_of(session, agent));
        let figure = figure.and_then(|(scene, seat)| scene.players.get(seat.index()).copied());
        let state = figure.zip(inspect::map(session)).map(|(figure, map)| {
            match (figure.fate, figure.room) {
                (Fate::Killed, _) => "killed".to_owned(),
                (Fate::Expelled, _) => "expelled".to_owned(),
                (Fate::Alive, room) => room.map(|it| map.room(it).name.clone()).unwrap_or_default(),
            }
        });
        let right = Line::from(theme.span(state.unwrap_or_default(), Tone::Muted));
        let fits = left.width() + right.width() < area.width.into();
        text::put_ends(left, if fits { right } else { Line::default() }, area, buffer);
    }

    /// What the agent is doing, what it believes and, for a learner, the row that it chose from.
    fn draw_mind(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.freshen(View::Table, theme);
        let learning = self.panels.table.current_row(theme);
        let (area, beside) = match self.arrangement.zoomed && area.width >= TWO_COLUMNS {
            true => {
                let [left, right] = Layout::horizontal([Fill(1), Fill(1)]).spacing(2).areas(area);
                (left, Some(right))
            }
            false => (area, None),
        };
        let values = learning.as_ref().map(|(_, values)| text::wrap(values, area.width, 0));
        let strip =
            values.as_ref().map_or(0, |lines| (lines.len() as u16 + 1).min(area.height / 3));
        let shared = area.height - strip;
        // The divider moves only when it must, and further for the half that is in focus.
        let most = match self.arrangement.focus() {
            _ if beside.is_some() => shared,
            View::Beliefs => shared / 3,
            View::Mind => shared * 2 / 3,
            _ => shared * 3 / 5,
        };
        let least = if beside.is_some() { shared } else { most.min(shared * 2 / 5) };
        let activity = self.panels.mind.height(area.width, most).max(least);
        let [top, middle, bottom] =
            Layout::vertical([Length(activity), Fill(1), Length(strip)]).areas(area);
        self.draw_panel(View::Mind, top, buffer, theme);
        let focused = self.arrangement.focus() == View::Beliefs;
        let beliefs = match beside {
            Some(column) => {
                text::put(
                    theme.span("Beliefs", if focused { Tone::Title } else { Tone::Strong }),
                    column,
                    buffer,
                );
                Rect { y: column.y + 1, height: column.height.saturating_sub(1), ..column }
            }
            None => Pane::new("Beliefs").focused(focused).divide(middle, buffer, theme),
        };
        self.draw_panel(View::Beliefs, beliefs, buffer, theme);
        if let Some(((state, _), values)) = learning.zip(values) {
            let inner = Pane::new("Q row")
                .note(text::cut(state.into(), area.width.saturating_sub(8)))
                .divide(bottom, buffer, theme);
            text::put_wrapped(&values, inner, buffer);
            self.regions.places.push((bottom, Region::Tab(View::Table)));
        }
    }
}
