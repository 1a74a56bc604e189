//! What just changed in a mind, and where it stands in its source.

use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{RecordId, Topic};
use crate::debug::mind;
use crate::debug::navigate::last_step;
use crate::debug::phrases::written;
use crate::debug::place::Place;
use crate::debug::session::Session;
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

/// What changed in a mind's latest turn.
pub(crate) fn changes(session: &Session, agent: AgentId) -> Changes {
    let mut changes = Changes::default();
    let mut has_begun = false;
    for (_, step) in session.history().steps_back(session.now()).take(RECALLED_STEPS) {
        if has_begun && step.ends_turn {
            break;
        }
        for (_, record) in step.records.iter().rev().filter(|(whose, _)| *whose == agent) {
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

pub(crate) fn cursor(session: &Session, agent: AgentId) -> Option<Cursor> {
    session.minds()?;
    let (_, site) = last_step(session, agent)?;
    let mut frames = mind::intentions(session.target(), agent).into_iter().flat_map(|it| it.frames);
    let live = frames.find(|frame| frame.event == site.frame).map(|frame| frame.bindings);
    let recorded = |topic| {
        let mut records =
            session.history().search(topic, RecordId::end_of(session.now())).take(RECALLED_STEPS);
        records.find_map(|entry| match entry.record() {
            Record::Tried { bindings, .. } => Some(bindings.clone()),
            Record::Selected(selection) => Some(selection.bindings.clone()),
            _ => None,
        })
    };
    let named = live
        .or_else(|| recorded(Topic::frame(agent, site.frame)))
        .or_else(|| recorded(Topic::event(agent, site.frame)));
    let shown =
        |(name, value): (_, Term)| (format!("{name}"), printable(&written(&value)).into_owned());
    Some(Cursor {
        place: Place::of(site.at)?,
        bindings: named.into_iter().flatten().map(shown).collect(),
    })
}
