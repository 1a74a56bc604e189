//! The selected agent's beliefs: those that matter now, and then the rest by predicate.

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::panel::{Link, Panel, Request};
use super::rows::{Rows, RowsPanel, Subject};
use crate::agentspeak::beliefs::Clause;
use crate::agentspeak::term::{Predicate, Term};
use crate::agentspeak::trace::AgentId;
use crate::debug::{self, Place, Question, Session};
use crate::files::{counted, printable};
use crate::tui::keys::{Key, KeyGroup};
use crate::tui::screen::Mouse;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::code;
use crate::tui::widgets::list::{List, Row};

/// How many beliefs of one predicate are listed. The console lists all.
const MOST_OF_A_KIND: usize = 500;
/// How many of the conclusions that the last decision used are listed, and how many answers of one
/// pin while it is folded.
const MOST_USED: usize = 3;
const MOST_PINNED: usize = 2;

pub(in crate::tui::watch) struct BeliefsPanel {
    rows: RowsPanel,
    unfolded: BTreeSet<String>,
}

impl BeliefsPanel {
    pub(super) fn new() -> Self {
        Self {
            rows: RowsPanel::new(List::new("None to show."), |_, _| Vec::new()),
            unfolded: BTreeSet::new(),
        }
    }

    fn toggle(&mut self) -> Option<Request> {
        let group = self.rows.selected()?.group.clone()?;
        if !self.unfolded.remove(&group) {
            self.unfolded.insert(group);
        }
        Some(Request::Refresh)
    }

    fn group_row(&self, group: String, title: String, theme: &Theme) -> Row<Subject> {
        let handle = if self.unfolded.contains(&group) { "▾ " } else { "▸ " };
        let line = vec![theme.span(handle, Tone::Muted), theme.span(title, Tone::Plain)];
        Row::new(Subject { group: Some(group), ..Subject::default() }, line)
    }

    fn pinned_rows(&self, agent: AgentId, pinned: &[Term], theme: &Theme) -> Rows {
        let mut rows = Vec::new();
        for alike in pinned.chunk_by(|a, b| a.predicate() == b.predicate()) {
            let group =
                format!("pinned {}", alike[0].predicate().map(signature).unwrap_or_default());
            let shown = if self.unfolded.contains(&group) { alike.len() } else { MOST_PINNED };
            rows.extend(alike.iter().take(shown).map(|it| conclusion(agent, it, "◆ ", theme)));
            if alike.len() > MOST_PINNED {
                rows.push(self.group_row(group, format!("{} pinned in all", alike.len()), theme));
            }
        }
        rows
    }
}

fn signature(predicate: Predicate) -> String {
    let sign = if predicate.functor.negated { "~" } else { "" };
    printable(&format!("{sign}{}/{}", predicate.functor.name, predicate.arity)).into_owned()
}

impl Panel for BeliefsPanel {
    /// What the program pins, what the last decision used, what the last turn changed, the other
    /// facts, and the rules.
    fn refresh(&mut self, session: &Session, theme: &Theme) {
        let agent = session.selected();
        let Some(base) = session.minds().map(|minds| minds.agent(agent).mind().beliefs()) else {
            return self.rows.show(Vec::new(), |_| false);
        };
        let (pinned, changes) = (debug::pinned(session, agent), debug::changes(session, agent));
        let used = debug::last_decision(session, agent).used;
        let mut rows = self.pinned_rows(agent, &pinned, theme);
        let is_stored = |it: &Term| {
            it.predicate().is_some_and(|it| base.of(it).any(|clause| clause.rule.is_none()))
        };
        let concluded = used.iter().filter(|it| !is_stored(it) && !pinned.contains(it));
        rows.extend(concluded.take(MOST_USED).map(|it| conclusion(agent, it, "• ", theme)));

        // The predicates that appeared last say most about the present.
        let mut predicates: Vec<Predicate> =
            base.predicates().filter(|it| base.of(*it).next().is_some()).collect();
        predicates.reverse();
        predicates.sort_by_cached_key(|&predicate| {
            let place =
                |terms: &[Term]| terms.iter().position(|it| it.predicate() == Some(predicate));
            let is_rules = base.of(predicate).all(|clause| clause.rule.is_some());
            (is_rules, place(&used).unwrap_or(usize::MAX), place(&changes.added).is_none())
        });
        let first_rules = predicates.iter().position(|it| base.of(*it).all(|it| it.rule.is_some()));
        for (index, predicate) in predicates.into_iter().enumerate() {
            if Some(index) == first_rules {
                rows.extend(
                    changes.removed.iter().take(MOST_OF_A_KIND).map(|it| lost(agent, it, theme)),
                );
            }
            let (count, group) = (base.of(predicate).count(), signature(predicate));
            let mark = |clause: &Clause| match clause.head.literal().without_annotations() {
                _ if clause.rule.is_some() => "  ",
                fact if used.contains(&fact) => "• ",
                fact if changes.added.iter().rev().take(MOST_OF_A_KIND).any(|it| *it == fact) => {
                    "+ "
                }
                _ => "  ",
            };
            let is_single = count == 1 && base.of(predicate).all(|it| it.rule.is_none());
            let is_open = is_single || self.unfolded.contains(&group);
            if !is_single {
                let noun =
                    if base.of(predicate).all(|it| it.rule.is_some()) { "rule" } else { "belief" };
                let note = theme.span(counted(count, noun), Tone::Faint);
                rows.push(self.group_row(group.clone(), group, theme).note(note));
            }
            let clauses = base.of(predicate).take(MOST_OF_A_KIND);
            let shown = clauses.filter(|it| is_open || mark(it) == "• ").take(if is_open {
                MOST_OF_A_KIND
            } else {
                MOST_USED
            });
            rows.extend(shown.map(|clause| belief(agent, clause, mark(clause), theme)));
            if is_open && count > MOST_OF_A_KIND {
                let name = printable(predicate.functor.name.as_str());
                let rest = format!("  ⋮ {} more: type :beliefs {name}", count - MOST_OF_A_KIND);
                rows.push(Row::new(Subject::default(), theme.span(rest, Tone::Faint)));
            }
        }
        if first_rules.is_none() {
            rows.extend(
                changes.removed.iter().take(MOST_OF_A_KIND).map(|it| lost(agent, it, theme)),
            );
        }
        self.rows.show(rows, |_| false);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme, focused: bool) {
        self.rows.draw(area, buffer, theme, focused);
    }

    fn keys(&self) -> Vec<KeyGroup> {
        self.rows.keys()
    }

    fn is_typing(&self) -> bool {
        self.rows.is_typing()
    }

    fn key(&mut self, key: Key, session: &Session) -> Option<Request> {
        match self.rows.key(key, session)? {
            Request::Fold => self.toggle(),
            request => Some(request),
        }
    }

    fn mouse(&mut self, mouse: Mouse, session: &Session) -> Option<Request> {
        match self.rows.mouse(mouse, session)? {
            Request::Fold => self.toggle(),
            request => Some(request),
        }
    }
}

fn marked(mark: &'static str, term: &Term, theme: &Theme) -> Line<'static> {
    let tone = if mark == "+ " { Tone::Good } else { Tone::Key };
    Line::from([vec![theme.span(mark, tone)], code::term(term, theme)].concat())
}

fn conclusion(agent: AgentId, term: &Term, mark: &'static str, theme: &Theme) -> Row<Subject> {
    Row::new(Subject::asking(Question::Belief(agent, term.clone())), marked(mark, term, theme))
        .wrapped(4)
        .at_most(2)
}

fn lost(agent: AgentId, gone: &Term, theme: &Theme) -> Row<Subject> {
    let style = theme.style(Tone::Faint).add_modifier(Modifier::CROSSED_OUT);
    let text = printable(&format!("{gone:#.200}")).into_owned();
    let line = vec![theme.span("− ", Tone::Danger), Span::styled(text, style)];
    Row::new(Subject::asking(Question::Not(agent, gone.clone())), line)
}

fn belief(agent: AgentId, clause: &Clause, mark: &'static str, theme: &Theme) -> Row<Subject> {
    let bare = clause.head.literal().without_annotations();
    let mut subject = Subject::asking(Question::Belief(agent, bare.clone()));
    if let Some(rule) = &clause.rule {
        let link = Link { agent: None, moment: None, place: Place::of(rule.term.location()) };
        return Row::new(subject.at(link), marked(mark, &rule.term, theme)).wrapped(4).at_most(4);
    }
    subject.remove = Some(format!("forget {bare}"));
    subject.stop_on = Some(format!("break -{bare}"));
    let is_source = |note: &&Term| note.name().is_some_and(|name| name.as_str() == "source");
    let all = clause.head.annotations();
    let shown = bare.annotated(all.items().filter(|note| !is_source(note)).cloned());
    let sources: Vec<_> = clause.head.sources().map(|source| source.to_string()).collect();
    let sources = theme.span(printable(&sources.join(", ")).into_owned(), Tone::Faint);
    Row::new(subject, marked(mark, &shown, theme)).wrapped(4).at_most(2).aside(sources)
}
