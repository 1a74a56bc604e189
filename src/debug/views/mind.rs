//! What just changed in a mind, and where it stands in its source.

use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{RecordId, Topic};
use crate::debug::voice::written;
use crate::debug::{Place, Session, mind};
use crate::files::printable;

/// How many steps back the search for a mind's latest turn goes.
const RECALLED_STEPS: usize = 4_000;

/// Beliefs without their annotations. One that came and went again is in neither list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub added: Vec<Term>,
    pub removed: Vec<Term>,
}

/// The step that an agent ran last.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub place: Place,
    pub bindings: Vec<(String, String)>,
}

impl Session {
    /// What changed in a mind's latest turn.
    pub(crate) fn changes(&self, agent: AgentId) -> Changes {
        let mut changes = Changes::default();
        let mut has_begun = false;
        for (_, beat) in self.history().beats_back(self.now()).take(RECALLED_STEPS) {
            if has_begun && beat.ends_turn {
                break;
            }
            for (_, record) in beat.records.iter().rev().filter(|(whose, _)| *whose == agent) {
                has_begun = true;
                let (list, opposite, literal) = match record {
                    Record::BeliefAdded { literal, .. } => {
                        (&mut changes.added, &mut changes.removed, literal)
                    }
                    Record::BeliefRemoved { literal, remains: false, .. } => {
                        (&mut changes.removed, &mut changes.added, literal)
                    }
                    _ => continue,
                };
                let literal = literal.without_annotations();
                match opposite.iter().position(|later| *later == literal) {
                    Some(undone) => drop(opposite.remove(undone)),
                    None => list.push(literal),
                }
            }
        }
        changes.added.reverse();
        changes.removed.reverse();
        changes
    }

    pub(crate) fn cursor(&self, agent: AgentId) -> Option<Cursor> {
        self.minds()?;
        let (_, site) = self.last_step(agent)?;
        let mut frames = mind::intentions(self.world(), agent).into_iter().flat_map(|it| it.frames);
        let live = frames.find(|frame| frame.event == site.frame).map(|frame| frame.bindings);
        let recorded = |topic| {
            let mut records =
                self.history().search(topic, RecordId::end_of(self.now())).take(RECALLED_STEPS);
            records.find_map(|entry| match entry.record() {
                Record::Tried { bindings, .. } => Some(bindings.clone()),
                Record::Selected(selection) => Some(selection.bindings.clone()),
                _ => None,
            })
        };
        let named = live
            .or_else(|| recorded(Topic::frame(agent, site.frame)))
            .or_else(|| recorded(Topic::event(agent, site.frame)));
        let shown = |(name, value): (_, Term)| {
            (format!("{name}"), printable(&written(&value)).into_owned())
        };
        Some(Cursor {
            place: Place::of(site.at)?,
            bindings: named.into_iter().flatten().map(shown).collect(),
        })
    }
}
