//! An explanation: a sentence or two, then the tree of causes.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::panel::{Link, Panel, Request};
use crate::debug;
use crate::debug::{Explanation, Node, NodeKind, Place, Question, Session, sparkline};
use crate::tui::keys::{Key, KeyGroup, Keymap, bind};
use crate::tui::screen::Mouse;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::{List, Row};
use crate::tui::widgets::text;

/// Deeper nodes are indented no further, so that there is always room for their text.
const DEEPEST_INDENT: usize = 10;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Visit,
    Unfold,
    Fold,
}

pub(crate) const WHY_KEYS: Keymap<Action> = Keymap {
    title: "Why",
    bindings: &[
        bind(&[Key::Right, Key::Char('l')], Action::Unfold, "unfold this cause").hint("unfold"),
        bind(&[Key::Left, Key::Char('h')], Action::Fold, "fold it, or go to what it caused"),
        bind(&[Key::Enter], Action::Visit, "go to its moment and its source line").hint("go there"),
    ],
};

/// The way to a node: an index among the children at each level.
type Path = Vec<usize>;

pub(in crate::tui::watch) struct WhyPanel {
    /// An answer that stays while the user travels to the moments that it names. Without one,
    /// the pane explains the selected agent's last action as that changes.
    pinned: bool,
    explanation: Explanation,
    /// Set while only the folding has changed since the last refresh.
    refolded: bool,
    summary: Line<'static>,
    list: List<Path>,
}

impl WhyPanel {
    pub(in crate::tui::watch) fn new() -> Self {
        Self {
            pinned: false,
            explanation: Explanation::default(),
            refolded: false,
            summary: Line::default(),
            list: List::new(""),
        }
    }

    pub(in crate::tui::watch) fn pinned(explanation: Explanation) -> Self {
        Self { pinned: true, explanation, ..Self::new() }
    }

    fn node(&mut self, path: &[usize]) -> Option<&mut Node> {
        let (first, rest) = path.split_first()?;
        let root = self.explanation.nodes.get_mut(*first)?;
        rest.iter().try_fold(root, |node, &index| node.children.get_mut(index))
    }

    fn perform(&mut self, action: Action, session: &Session) -> Option<Request> {
        let path = self.list.selected()?.clone();
        let node = self.node(&path)?;
        match action {
            Action::Visit if node.moment.is_some() || node.place.is_some() => {
                let link =
                    Link { agent: node.agent, moment: node.moment, place: node.place.clone() };
                self.pinned = true;
                return Some(Request::Visit(link));
            }
            Action::Unfold | Action::Visit if is_folded(node) => {
                debug::unfold(session, node);
                node.open = true;
            }
            Action::Unfold => {
                self.list.select(|row| row.len() > path.len() && row.starts_with(&path))
            }
            Action::Fold | Action::Visit if node.open && !node.children.is_empty() => {
                node.open = false
            }
            Action::Fold | Action::Visit => self.list.select(|row| *row == path[..path.len() - 1]),
        }
        self.refolded = true;
        Some(Request::Refresh)
    }
}

impl Panel for WhyPanel {
    fn refresh(&mut self, session: &Session, theme: &Theme) {
        if !std::mem::take(&mut self.refolded) && !self.pinned {
            self.explanation = debug::ask(session, &Question::LastAction(session.selected()));
        }
        self.summary = theme.prose_in(&self.explanation.summary, Tone::Strong);
        let mut rows = Vec::new();
        add_rows(&self.explanation.nodes, &mut Vec::new(), &mut rows, theme);
        self.list.set_rows(rows);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool) {
        let top = Rect { height: area.height.div_ceil(2), ..area };
        let mut taken =
            text::put_wrapped(std::slice::from_ref(&self.summary), top, buffer).y - area.y;
        taken += u16::from(area.height > taken + 8);
        let rest = Rect { y: area.y + taken, height: area.height - taken, ..area };
        let [tree, foot] =
            Layout::vertical([Fill(1), Length((rest.height > 4).into())]).areas(rest);
        self.list.draw(tree, buffer, theme, focused);
        if let Some(node) = self.list.selected().cloned().and_then(|path| self.node(&path)) {
            text::put_ends(
                Line::default(),
                theme.span(remarks(node), Tone::Muted).into(),
                foot,
                buffer,
            );
        }
    }

    fn note(&self) -> String {
        if self.pinned { "pinned" } else { "last action" }.to_owned()
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.list.keys_after(WHY_KEYS.describe())
    }

    fn is_typing(&self) -> bool {
        self.list.is_typing()
    }

    fn key(&mut self, key: Key, session: &Session) -> Option<Request> {
        if self.list.key(key) {
            return Some(Request::Nothing);
        }
        let action = WHY_KEYS.action(key)?;
        self.perform(action, session).or(Some(Request::Nothing))
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        let path = self.list.mouse(mouse).then(|| self.list.selected().cloned())??;
        let action = if is_folded(self.node(&path)?) { Action::Unfold } else { Action::Visit };
        self.perform(action, session)
    }
}

fn is_folded(node: &Node) -> bool {
    node.more.is_some() || (!node.open && !node.children.is_empty())
}

fn add_rows(nodes: &[Node], path: &mut Path, rows: &mut Vec<Row<Path>>, theme: &Theme) {
    let indent = "│ ".repeat(path.len().min(DEEPEST_INDENT));
    for (index, node) in nodes.iter().enumerate() {
        path.push(index);
        let (glyph, tone) = look(node.kind);
        let handle = match node {
            _ if is_folded(node) => '▸',
            _ if node.children.is_empty() => glyph,
            _ => '▾',
        };
        let mut line = Line::from(vec![
            theme.span(indent.clone(), Tone::Border),
            theme.span(format!("{handle} "), tone),
        ]);
        let hang = text::width(&line);
        let set_aside = matches!(node.kind, NodeKind::PassedOver | NodeKind::Note);
        let tone = if set_aside { Tone::Muted } else { Tone::Plain };
        line.spans.extend(theme.prose_in(&node.text, tone).spans);
        if !node.series.is_empty() {
            let sparkline = sparkline(&node.series);
            line.spans.extend([Span::raw(" "), theme.span(sparkline, Tone::Accent)]);
        }
        let (row, remarks) = (Row::new(path.clone(), line).wrapped(hang), remarks(node));
        let remarks = theme.span(remarks, Tone::Faint);
        rows.push(if node.kind == NodeKind::Plan { row.note(remarks) } else { row.aside(remarks) });
        if node.open {
            add_rows(&node.children, path, rows, theme);
        }
        path.pop();
    }
}

/// Where a node came from, and when.
fn remarks(node: &Node) -> String {
    let place = node.place.as_ref().map(Place::to_string);
    [node.note.clone(), place].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The glyph of a node with nothing beneath it, and the tone of its kind.
fn look(kind: NodeKind) -> (char, Tone) {
    match kind {
        NodeKind::Action | NodeKind::Goal | NodeKind::Event => ('•', Tone::Goal),
        NodeKind::Plan | NodeKind::Choice | NodeKind::Update => ('•', Tone::Taught),
        NodeKind::Belief | NodeKind::Rule | NodeKind::Test | NodeKind::Absent => ('✓', Tone::Good),
        NodeKind::PassedOver | NodeKind::Failure => ('✗', Tone::Danger),
        NodeKind::Message | NodeKind::Account => ('»', Tone::Crew),
        NodeKind::Note => ('·', Tone::Muted),
        NodeKind::Percept | NodeKind::Initial | NodeKind::Random | NodeKind::Human => {
            ('●', Tone::Warning)
        }
    }
}
