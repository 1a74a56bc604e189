//! A learner's choice, and how a cell of its Q-table came by its value.

use super::explanation::{Explanation, Node, NodeKind};
use super::frames::Chain;
use super::inquiry::Inquiry;
use super::reasons::stated_reason;
use super::record_nodes::{proof_at, record_node, sourced_node};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind;
use crate::debug::phrases::{number, written};
use crate::debug::question::FollowUp;
use crate::debug::target::TargetState;
use crate::debug::time::Moment;
use crate::files::counted;
use crate::learn::{Cell, QTable, names};

/// How many of a cell's latest updates are listed.
const LISTED_UPDATES: usize = 40;

/// A learner's choice of an action, with its table as it then was.
struct Decision {
    entry: Entry,
    table: QTable,
    row: usize,
    column: Option<usize>,
    explored: bool,
}

fn table_of(target: &TargetState, agent: AgentId) -> Option<QTable> {
    QTable::of(target.minds()?, agent)
}

/// What stands behind a cell besides its value.
pub(in crate::debug) fn remarks(cell: &Cell) -> Vec<&'static str> {
    let marks = [(cell.is_taught(), "taught"), (cell.forbidden, "forbidden")];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect()
}

fn last_decision(inquiry: &Inquiry<'_>, agent: AgentId, before: RecordId) -> Option<Decision> {
    let mut changes =
        inquiry.history.search(Topic::predicate(agent, names::MY_ACT.symbol()), before);
    let entry = changes.find(|entry| matches!(entry.record(), Record::BeliefAdded { .. }))?;
    let table = table_of(&inquiry.history.position(entry.id.moment).target, agent)?;
    let choice = table.choice?;
    Some(Decision {
        entry,
        table,
        row: choice.row,
        column: choice.column,
        explored: choice.explored,
    })
}

/// The Q row behind a record, if a plan that led to it read the learner's choice.
pub(super) fn q_choice(inquiry: &Inquiry<'_>, entry: &Entry, chain: &Chain) -> Option<Node> {
    let mut proofs = chain.frames.iter().flat_map(|frame| frame.proofs());
    let (read, _) = proofs.find(|(_, proof)| proof.goal.name() == Some(names::MY_ACT.symbol()))?;
    Some(row_node(inquiry, &last_decision(inquiry, entry.agent(), read.id)?))
}

fn row_node(_inquiry: &Inquiry<'_>, decision: &Decision) -> Node {
    let Decision { entry, table, row, column, explored } = decision;
    let state = &table.rows[*row].state;
    let cells = table.actions.iter().enumerate().filter_map(|(at, action)| {
        let cell = table.cell(*row, at)?;
        let mut marks = remarks(cell);
        marks.extend((Some(at) == *column).then_some("chosen"));
        let follow_up =
            FollowUp::Cell(entry.agent(), state.clone(), action.clone(), entry.id.moment);
        let node =
            Node::new(NodeKind::Choice, format!("{} = {}", written(action), number(cell.value)));
        let node = node.when(entry).leading_to(follow_up);
        Some(if marks.is_empty() { node } else { node.noting(marks.join(", ")) })
    });
    let manner = if *explored { "exploring" } else { "greedy" };
    let text = format!("its Q row for {}", written(state));
    Node::new(NodeKind::Choice, text).noting(manner).when(entry).with(cells).opened()
}

/// Why a learner's latest choice was not `action`, if that is one of its actions.
pub(super) fn why_unchosen(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    action: &Term,
) -> Option<(String, Vec<Node>)> {
    let decision = last_decision(inquiry, agent, inquiry.present())?;
    let Decision { table, row, column, .. } = &decision;
    let wanted = table.column(action).filter(|wanted| Some(*wanted) != *column)?;
    let (state, name) = (written(&table.rows[*row].state), written(action));
    let chosen =
        column.and_then(|at| Some((written(&table.actions[at]), table.cell(*row, at)?.value)));
    let clause = match (table.cell(*row, wanted), chosen) {
        (None, _) => format!("its Q-table has no {name} in {state}"),
        (Some(cell), Some((other, _))) if decision.explored && !cell.forbidden => {
            format!("it was exploring in {state}, and drew {other}")
        }
        (Some(cell), Some((other, best))) if !cell.forbidden && cell.value < best => {
            let taught = if cell.is_taught() { ", as taught," } else { "" };
            let (value, best) = (number(cell.value), number(best));
            format!("its Q-value in {state} was lower: {value}{taught} against {best} for {other}")
        }
        (Some(cell), Some((other, best))) if !cell.forbidden => {
            format!("it tied with {other} at {} in {state}, and lost the draw", number(best))
        }
        (Some(_), _) => format!("its shield forbids {name} in {state}"),
    };
    let origin = record_node(inquiry, &decision.entry).unfolded(1);
    Some((clause, vec![row_node(inquiry, &decision), origin]))
}

pub(super) fn explain_cell(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    state: &Term,
    action: &Term,
    moment: Moment,
) -> Explanation {
    let (name, then) = (inquiry.wording.name(agent), inquiry.history.position(moment).target);
    let subject = format!("{} in {}", written(action), written(state));
    let table = table_of(&then, agent);
    let found = table
        .as_ref()
        .and_then(|table| Some((table, table.cell(table.row(state)?, table.column(action)?)?)));
    let Some((table, cell)) = found else {
        return Explanation::plain(format!("{name} has no Q cell for {subject}."));
    };
    let record_id = RecordId::end_of(moment);
    let (series, updates) = cell_updates(inquiry, agent, state, action, record_id);
    let mut summary = format!("{name} values {subject} at {}", number(cell.value));
    match updates.first().map(|latest| (stated_reason(inquiry, latest), latest.tick())) {
        Some((Some(reason), _)) if cell.is_taught() => summary += &format!(" because {reason}."),
        Some((Some(reason), tick)) => {
            summary += &format!(", as last set at tick {tick}: {reason}.")
        }
        Some((None, tick)) => summary += &format!(", as last set at tick {tick}."),
        None => summary += ", as it did at the start.",
    }
    if let Some(own) = cell.own {
        summary += &format!(" Its own estimate is {}.", number(own));
    }
    let belief = |name: &str, more: &[Term]| {
        Term::structure(
            name,
            [state.clone(), action.clone()].into_iter().chain(more.iter().cloned()),
        )
    };
    let proven = |literal: &Term| {
        let evidence = mind::explain(&then, agent, literal).filter(|e| e.failed.is_none());
        proof_at(inquiry, agent, record_id, evidence.iter().flat_map(|evidence| &evidence.proof))
    };
    let mut nodes = Vec::new();
    if cell.forbidden {
        summary += " A shield forbids it, so it is never chosen.";
        nodes.push(
            Node::new(NodeKind::Choice, "shielded")
                .with(proven(&belief(names::FORBIDDEN.text(), &[])))
                .opened(),
        );
    }
    for lesson in &cell.lessons {
        let teacher = table.teachers.iter().find(|teacher| teacher.name == lesson.teacher);
        let source = Term::structure("source", [lesson.teacher.clone()]);
        let told =
            belief(names::EXT_ST_ACT.text(), &[Term::number(lesson.value)]).annotated([source]);
        let trust = names::TEACHER_TRUST.term([lesson.teacher.clone(), mind::anything()]);
        let text = format!("{} taught {}", written(&lesson.teacher), number(lesson.value));
        let standing = teacher.map_or(String::new(), |teacher| {
            let stance =
                if teacher.is_followed { "followed, trust" } else { "no longer followed, trust" };
            format!("{stance} {}", number(teacher.trust))
        });
        nodes.push(
            Node::new(NodeKind::Choice, text)
                .noting(standing)
                .with(proven(&told))
                .with(proven(&trust))
                .opened(),
        );
    }
    let listed = updates.iter().map(|entry| {
        let reason = stated_reason(inquiry, entry)
            .unwrap_or_else(|| inquiry.wording.describe(entry.record()));
        sourced_node(inquiry, NodeKind::Update, reason, entry)
    });
    nodes.push(if updates.is_empty() {
        Node::new(NodeKind::Initial, "its program or policy gave it this value")
            .noting("from the start")
    } else {
        let text = format!("{}, latest first", counted(updates.len(), "update"));
        Node { series, ..Node::new(NodeKind::Update, text).with(listed).opened() }
    });
    Explanation::new(summary, nodes)
}

/// A cell's latest values, oldest first, and the records that wrote them, latest first.
fn cell_updates(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    state: &Term,
    action: &Term,
    before: RecordId,
) -> (Vec<f64>, Vec<Entry>) {
    let value_in = |literal: &Term| match literal.args() {
        [s, a, value] if (s, a) == (state, action) => value.as_number(),
        _ => None,
    };
    let (mut series, mut updates, mut replaced) = (Vec::new(), Vec::new(), None);
    for entry in inquiry.history.search(Topic::predicate(agent, names::ST_ACT.symbol()), before) {
        match entry.record() {
            Record::BeliefAdded { literal, .. } if let Some(value) = value_in(literal) => {
                if updates.len() == LISTED_UPDATES {
                    break;
                }
                series.push(value);
                updates.push(entry.clone());
                replaced = None;
            }
            Record::BeliefRemoved { literal, .. } => replaced = value_in(literal).or(replaced),
            _ => {}
        }
    }
    series.extend(replaced);
    series.reverse();
    (series, updates)
}
