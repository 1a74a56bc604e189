//! The answer to a question: one value, which the pane, the console and JSON all show.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::AgentId;
use crate::debug::history::{Entry, RecordId};
use crate::debug::place::Place;
use crate::debug::question::FollowUp;
use crate::debug::time::Moment;
use crate::files::printable;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Explanation {
    /// One or two plain sentences.
    pub summary: String,
    pub nodes: Vec<Node>,
    /// Of names in the question that nothing defines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Node {
    pub kind: NodeKind,
    pub text: String,
    /// Where it came from and when, in a few words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The belief, goal, action or failed conjunct that the text is about.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub term: Option<Term>,
    #[serde(skip)]
    pub agent: Option<AgentId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moment: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// Values over time, for a sparkline.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<f64>,
    /// How many levels behind it are worked out before the answer is given.
    #[serde(skip)]
    pub(super) unfold_levels: u8,
    /// Whether it is shown unfolded at first.
    #[serde(skip)]
    pub open: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Node>,
    /// What lies behind it and has not been worked out yet.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_flag")]
    pub more: Option<FollowUp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NodeKind {
    Action,
    Goal,
    Event,
    Plan,
    PassedOver,
    Belief,
    Rule,
    Test,
    /// Something that did not hold.
    Absent,
    Message,
    /// A row of a Q-table, or a ranking.
    Choice,
    Update,
    Failure,
    Note,
    /// What an outside program said of its own choice.
    Account,
    // The four grounds, at which a chain of causes ends.
    Percept,
    Initial,
    Random,
    Human,
}

fn as_text<S: Serializer>(term: &Option<Term>, serializer: S) -> Result<S::Ok, S::Error> {
    term.as_ref().map(Term::to_string).serialize(serializer)
}

fn as_flag<S: Serializer>(follow_up: &Option<FollowUp>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(follow_up.is_some())
}

impl Explanation {
    pub(super) fn new(summary: impl AsRef<str>, nodes: Vec<Node>) -> Self {
        Self { summary: printable(summary.as_ref()).into_owned(), nodes, notices: Vec::new() }
    }

    /// The same answer, after an opening sentence.
    pub(super) fn after(self, opening: &str) -> Self {
        Self::new(format!("{opening} {}", self.summary), self.nodes)
    }

    pub(super) fn plain(summary: impl AsRef<str>) -> Self {
        Self::new(summary, Vec::new())
    }
}

impl Node {
    pub(super) fn new(kind: NodeKind, text: impl AsRef<str>) -> Self {
        Self {
            kind,
            text: printable(text.as_ref()).into_owned(),
            note: None,
            term: None,
            agent: None,
            moment: None,
            place: None,
            series: Vec::new(),
            unfold_levels: 0,
            open: false,
            children: Vec::new(),
            more: None,
        }
    }

    pub(super) fn about(self, term: &Term) -> Self {
        Self { term: Some(term.clone()), ..self }
    }

    pub(super) fn noting(self, note: impl AsRef<str>) -> Self {
        Self { note: Some(printable(note.as_ref()).into_owned()), ..self }
    }

    pub(super) fn when(self, entry: &Entry) -> Self {
        self.held_by(entry.agent(), entry.id)
    }

    pub(super) fn held_by(self, agent: AgentId, record_id: RecordId) -> Self {
        Self { agent: Some(agent), moment: Some(record_id.moment), ..self }
    }

    pub(super) fn at(self, at: Location) -> Self {
        Self { place: Place::of(at), ..self }
    }

    pub(super) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(super) fn leading_to(self, follow_up: FollowUp) -> Self {
        Self { more: Some(follow_up), ..self }
    }

    pub(super) fn unfolded(self, levels: u8) -> Self {
        Self { unfold_levels: levels, ..self }
    }

    pub(super) fn opened(self) -> Self {
        Self { open: true, ..self }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let shows_children = self.open && !self.children.is_empty();
        let marker = match (shows_children, self.more.is_some() || !self.children.is_empty()) {
            (true, _) => '▾',
            (false, true) => '▸',
            (false, false) => '·',
        };
        write!(f, "\n{:indent$}{marker} {}", "", self.text, indent = 2 * depth)?;
        if !self.series.is_empty() {
            write!(f, " {}", sparkline(&self.series))?;
        }
        let place = self.place.as_ref().map(Place::to_string);
        let remarks: Vec<&str> = [&self.note, &place].into_iter().flatten().map(|s| &**s).collect();
        if !remarks.is_empty() {
            write!(f, "  ({})", remarks.join(", "))?;
        }
        let mut shown = self.children.iter().filter(|_| shows_children);
        shown.try_for_each(|child| child.write(f, depth + 1))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notices.iter().try_for_each(|notice| writeln!(f, "{}", printable(notice)))?;
        f.write_str(&self.summary)?;
        self.nodes.iter().try_for_each(|node| node.write(f, 0))
    }
}

/// One bar a value, from the lowest to the highest.
pub(crate) fn sparkline(values: &[f64]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    // A flat series divides 0 by 0, which the cast turns into the lowest bar.
    let bar = |value: &f64| BARS[(((value - low) / (high - low) * 7.0).round() as usize).min(7)];
    values.iter().map(bar).collect()
}
