//! A learner's choice, and how a cell of its Q-table came by its value.

use super::explanation::{Explanation, Node, NodeKind};
use super::finding::Finding;
use super::frames::Chain;
use super::inquiry::Inquiry;
use super::reason::{Reason, Valued, Verdict};
use super::reasons::stated_reason;
use super::record_nodes::{proof_at, record_node, sourced_node};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::phrases::{earlier_tries, number, tries, written};
use crate::debug::question::FollowUp;
use crate::debug::target::TargetState;
use crate::debug::time::{Moment, Tick};
use crate::debug::{mind, pattern};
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

impl Decision {
    fn valued(&self, column: usize) -> Option<Valued> {
        let cell = self.table.cell(self.row, column)?.clone();
        Some(Valued { action: self.table.actions[column].clone(), cell })
    }

    fn reason(&self, verdict: Verdict) -> Reason {
        Reason::Learner(self.table.rows[self.row].state.clone(), verdict.into())
    }

    /// What was chosen, and over what, as it is told at tick `now`.
    fn choice(&self, now: Tick) -> Option<Reason> {
        let chosen = self.valued(self.column?)?;
        let others = (0..self.table.actions.len()).filter(|at| Some(*at) != self.column);
        let others = others.filter_map(|at| self.valued(at)).filter(|it| !it.cell.forbidden);
        let rival = others.max_by(|a, b| a.cell.value.total_cmp(&b.cell.value));
        let tick = Some(self.entry.tick()).filter(|tick| *tick != now);
        Some(self.reason(match self.is_blind() && rival.is_some() {
            true => Verdict::Untried(chosen.action),
            false => Verdict::Chosen { chosen, rival, explored: self.explored, tick },
        }))
    }

    /// Of the states that have an action, the one that shares most with this one.
    fn nearest_state_with(&self, column: usize) -> Option<Term> {
        let leaves =
            |row: usize| pattern::leaves(&Term::list([self.table.rows[row].state.clone()]));
        let rows = (0..self.table.rows.len()).filter(|&row| self.table.cell(row, column).is_some());
        let own = leaves(self.row);
        let nearest =
            rows.max_by_key(|&row| leaves(row).iter().filter(|it| own.contains(it)).count())?;
        Some(self.table.rows[nearest].state.clone())
    }

    /// Whether neither experience nor a teacher had told it anything about the state.
    fn is_blind(&self) -> bool {
        let mut cells = self.table.rows[self.row].cells.iter().flatten();
        cells.all(|it| it.value == 0.0 && !it.is_taught() && it.tries.are_none())
    }
}

/// The learner's choice behind a record and its Q row, if a plan that led to it read that choice.
pub(super) fn q_choice(
    inquiry: &Inquiry<'_>,
    entry: &Entry,
    chain: &Chain,
) -> Option<(Reason, Node)> {
    let mut proofs = chain.frames.iter().flat_map(|frame| frame.proofs());
    let (read, _) = proofs.find(|(_, proof)| proof.goal.name() == Some(names::MY_ACT.symbol()))?;
    let decision = last_decision(inquiry, entry.agent(), read.id)?;
    Some((decision.choice(entry.tick())?, row_node(&decision)))
}

/// Why a learner did not hold `action` as its choice at a spot, whether or not its table has it.
pub(super) fn why_other_choice(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    action: &Term,
    before: RecordId,
) -> Option<Finding> {
    let decision = last_decision(inquiry, agent, before)?;
    // A choice that a plan names outright does not come from the table.
    let named = names::MY_ACT.term([action.clone()]);
    let mut steps = mind::plans(&inquiry.now.target, agent).flat_map(|plan| &plan.steps);
    let is_named =
        action.is_ground() && steps.any(|step| step.formula.args().first() == Some(&named));
    unchosen(inquiry, &decision, action).or_else(|| {
        if is_named {
            return None;
        }
        if pattern::exactly(action, &decision.table.actions[decision.column?]).is_some() {
            return None;
        }
        let tick = inquiry.history.entry(before).as_ref().unwrap_or(&decision.entry).tick();
        Some(Finding::new(decision.choice(tick)?, vec![row_node(&decision)]))
    })
}

fn row_node(decision: &Decision) -> Node {
    let Decision { entry, table, row, column, explored } = decision;
    let state = &table.rows[*row].state;
    let cells = table.actions.iter().enumerate().filter_map(|(at, action)| {
        let cell = table.cell(*row, at)?;
        let tried = earlier_tries(cell.tries);
        let mut marks: Vec<&str> = remarks(cell);
        marks.extend((Some(at) == *column).then_some("chosen"));
        let follow_up =
            FollowUp::Cell(entry.agent(), state.clone(), action.clone(), entry.id.moment);
        let node =
            Node::new(NodeKind::Choice, format!("{} = {}", written(action), number(cell.value)));
        let node = node.when(entry).leading_to(follow_up);
        marks.push(&tried);
        Some(node.noting(marks.join(", ")))
    });
    let manner = if *explored { "exploring" } else { "greedy" };
    let text = format!("its Q row for {}", written(state));
    Node::new(NodeKind::Choice, text).noting(manner).when(entry).with(cells).opened()
}

/// Whether the agent is a learner that has no cell for `action` in any state.
pub(super) fn is_outside_table(inquiry: &Inquiry<'_>, agent: AgentId, action: &Term) -> bool {
    let target = &inquiry.now.target;
    let is_alike = |it: &Term| it.name() == action.name() || target.is_same_action(it, action);
    table_of(target, agent)
        .is_some_and(|table| !table.actions.is_empty() && !table.actions.iter().any(is_alike))
}

/// Why a learner's latest choice before a spot was not `action`, if that is one of its actions.
pub(super) fn why_unchosen(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    action: &Term,
    before: RecordId,
) -> Option<Finding> {
    unchosen(inquiry, &last_decision(inquiry, agent, before)?, action)
}

fn unchosen(inquiry: &Inquiry<'_>, decision: &Decision, action: &Term) -> Option<Finding> {
    let is_wanted = |it: &Term| it == action || inquiry.now.target.is_same_action(it, action);
    let wanted = decision
        .table
        .actions
        .iter()
        .position(is_wanted)
        .filter(|it| Some(*it) != decision.column)?;
    let verdict =
        match (decision.valued(wanted), decision.column.and_then(|at| decision.valued(at))) {
            (None, _) => Verdict::NoCell(action.clone(), decision.nearest_state_with(wanted)),
            (Some(wanted), Some(chosen)) if !wanted.cell.forbidden => match decision.explored {
                true => Verdict::Explored { drawn: chosen.action },
                false if decision.is_blind() => Verdict::Untried(chosen.action),
                false => Verdict::Lost { wanted, chosen },
            },
            _ => Verdict::Forbidden(action.clone()),
        };
    let origin = record_node(inquiry, &decision.entry).unfolded(1);
    Some(Finding::new(decision.reason(verdict), vec![row_node(decision), origin]))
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
    let row = table.row(state).map_or(&[][..], |row| &table.rows[row].cells);
    let is_untried = row.iter().flatten().all(|it| it.tries.are_none() && it.value == 0.0);
    summary += &match cell.tries.in_training {
        _ if cell.tries.are_uncounted => {
            " Its program does not count how often that was tried.".into()
        }
        _ if is_untried => " It has never tried any action in that state.".into(),
        None if cell.value != 0.0 && updates.is_empty() => {
            format!(" It was {}, and nothing records any earlier tries.", tries(cell.tries))
        }
        _ => format!(" It was {}.", tries(cell.tries)),
    };
    if let Some(meaning) = inquiry.wording.state(agent, state) {
        summary += &format!(" That state means that {meaning}.");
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
            .map_or_else(|| inquiry.wording.describe(entry.record()), |it| it.to_string());
        sourced_node(inquiry, NodeKind::Update, reason, entry)
    });
    nodes.push(if updates.is_empty() {
        let held = proven(&belief(names::ST_ACT.text(), &[mind::anything()]));
        let text = format!("it began with this value: {}", tries(cell.tries));
        let place = held.into_iter().next().and_then(|node| node.place);
        Node { place, ..Node::new(NodeKind::Initial, text).noting("from the start") }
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
