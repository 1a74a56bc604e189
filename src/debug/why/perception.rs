//! From a percept back through a plain system's environment, to the action that caused it.

use super::explanation::{Node, NodeKind};
use super::frames::chain_from;
use super::inquiry::Inquiry;
use super::lookups::{cause_of, find_action};
use super::record_nodes::{proof_at, record_node};
use super::trial::is_by_chance;
use crate::agentspeak::environment::world::{ACT, PERCEPT};
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{ActionId, AgentId, Cause, Proof, Record, Trace};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind;
use crate::debug::phrases::{bare, written};
use crate::debug::place::Place;
use crate::debug::question::FollowUp;
use crate::debug::target::TargetState;
use crate::debug::time::Moment;

/// How many cycles of one turn of the world are searched for a change.
const SEARCHED_CYCLES: usize = 4_000;

/// Why a percept came or went.
#[derive(Default)]
pub(super) struct Perception {
    /// With a space before it, or empty.
    pub sentence: String,
    pub nodes: Vec<Node>,
}

fn world_of(inquiry: &Inquiry<'_>) -> Option<AgentId> {
    inquiry.now.target.minds()?.platform().world()
}

/// `percept(Agent, Literal)`, as the world is asked it.
fn question(inquiry: &Inquiry<'_>, agent: AgentId, literal: &Term) -> Option<Term> {
    let name = mind::agent(&inquiry.now.target, agent)?.name();
    Some(Term::structure(PERCEPT, [Term::Atom(name), literal.without_annotations()]))
}

fn proof_of(target: &TargetState, world: AgentId, question: &Term) -> Option<Vec<Proof>> {
    mind::explain(target, world, question).filter(|it| it.failed.is_none()).map(|it| it.proof)
}

/// For a record whose cause is a percept.
pub(super) fn perception(inquiry: &Inquiry<'_>, entry: &Entry) -> Perception {
    let found = match world_of(inquiry) {
        Some(world) => from_world(inquiry, world, entry),
        None => inquiry.now.target.has_environment().then(|| from_process(inquiry, entry)),
    };
    found.unwrap_or_default()
}

fn from_process(inquiry: &Inquiry<'_>, entry: &Entry) -> Perception {
    let answered = entry.step.records.iter().find_map(|(agent, record)| match record {
        Record::ActionEnded { action, .. } => {
            find_action(inquiry, *agent, *action, entry.id.moment)
        }
        _ => None,
    });
    let occasion = answered
        .as_ref()
        .map_or("in answer to no action".into(), |acted| format!("when {}", deed(inquiry, acted)));
    Perception {
        sentence: format!(" The environment's process said so {occasion}."),
        nodes: answered.iter().map(|acted| record_node(inquiry, acted)).collect(),
    }
}

fn deed(inquiry: &Inquiry<'_>, acted: &Entry) -> String {
    format!("{} at tick {}", inquiry.wording.clause(acted.agent(), acted.record()), acted.tick())
}

fn from_world(inquiry: &Inquiry<'_>, world: AgentId, entry: &Entry) -> Option<Perception> {
    let (literal, has_come) = match entry.record() {
        _ if entry.agent() == world => return None,
        Record::BeliefAdded { literal, .. } => (literal, true),
        Record::BeliefRemoved { literal, .. } => (literal, false),
        Record::Raised { trigger, .. } => {
            (&trigger.literal, trigger.kind == TriggerKind::BeliefAdded)
        }
        _ => return None,
    };
    let (question, end) = (question(inquiry, entry.agent(), literal)?, entry.id.moment);
    let start = start_of_turn(inquiry, world, end);
    let shown_at = if has_come { end } else { start };
    let proof = proof_of(&inquiry.history.position(shown_at).target, world, &question);
    let Some(proof) = proof.filter(|proof| !proof.iter().any(is_by_chance)) else {
        let sentence = " The world's rule for it depends on chance or on the time.".into();
        return Some(Perception { sentence, nodes: Vec::new() });
    };
    let rule = if has_come { proof_at(inquiry, world, entry.id, &proof) } else { Vec::new() };
    let Some(change) = deciding_change(inquiry, world, (&question, has_come), (start, end)) else {
        return Some(Perception { sentence: String::new(), nodes: rule });
    };
    let changed = match change.record() {
        Record::BeliefAdded { literal, .. } => format!("added {}", bare(literal)),
        Record::BeliefRemoved { literal, .. } => format!("removed {}", bare(literal)),
        _ => return None,
    };
    let acted = action_behind(inquiry, &change);
    let sentence = match (&acted, cause_of(change.record())) {
        (Some(acted), _) => {
            format!(
                " It came about because {}, for which the world {changed}.",
                deed(inquiry, acted)
            )
        }
        (None, Some(Cause::Step(site))) if let Some(place) = Place::of(site.at) => {
            format!(" It came about when a plan of the world's own {changed}, at {place}.")
        }
        (None, Some(Cause::Host)) => format!(" It came about when you {changed} in the world."),
        (None, _) => format!(" It came about when the world {changed}."),
    };
    let causes = acted.iter().chain([&change]).map(|it| record_node(inquiry, it));
    Some(Perception { sentence, nodes: causes.chain(rule).collect() })
}

/// The moment before the edits and the cycles of the world that led up to `end`.
fn start_of_turn(inquiry: &Inquiry<'_>, world: AgentId, end: Moment) -> Moment {
    let earlier = inquiry.history.steps_back(end.previous()).take(SEARCHED_CYCLES);
    let turn = earlier.take_while(|(_, step)| {
        !step.ends_tick && (step.input.is_some() || step.actor == Some(world))
    });
    turn.last().map_or(end, |(first, _)| first).previous()
}

/// The change of belief after which the world answered `question` as `wanted`. Of several
/// intentions that ran in the turn, it is in the last that left the answer changed.
fn deciding_change(
    inquiry: &Inquiry<'_>,
    world: AgentId,
    (question, wanted): (&Term, bool),
    (start, end): (Moment, Moment),
) -> Option<Entry> {
    let is_so = |target: &TargetState| proof_of(target, world, question).is_some() == wanted;
    let mut at = inquiry.history.position(start);
    let (mut holds, mut flip, mut deciding) = (is_so(&at.target), None, None);
    let (mut intention, mut held_before_intention) = (None, holds);
    while at.moment < end && inquiry.history.step(&mut at, Trace::off()).is_ok() {
        let is_change = |it: &Entry| {
            it.agent() == world
                && matches!(it.record(), Record::BeliefAdded { .. } | Record::BeliefRemoved { .. })
        };
        let step = inquiry.history.step_record(at.moment);
        let Some(change) = Entry::all(at.moment, step).rfind(is_change) else { continue };
        let author = match cause_of(change.record()) {
            Some(Cause::Step(site)) => Some(site.intention),
            _ => None,
        };
        if std::mem::replace(&mut intention, author) != author {
            held_before_intention = holds;
            deciding = flip.take().or(deciding);
        }
        let held = std::mem::replace(&mut holds, is_so(&at.target));
        if holds != held {
            flip = (holds && !held_before_intention).then_some(change);
        }
    }
    flip.or(deciding).filter(|_| holds)
}

/// The action that the world was carrying out when it made a change, or that set that plan going.
fn action_behind(inquiry: &Inquiry<'_>, change: &Entry) -> Option<Entry> {
    let Cause::Step(site) = cause_of(change.record())? else { return None };
    let root = chain_from(inquiry, change.agent(), site, change.id).root?;
    let Cause::Action { agent, action } = cause_of(root.record())? else { return None };
    find_action(inquiry, agent, action, root.id.moment)
}

/// The world's failure that refused an action.
pub(super) fn refusal_by_world(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    action: ActionId,
    before: RecordId,
) -> Option<Entry> {
    let world = world_of(inquiry)?;
    let mut goals = inquiry.history.search(Topic::trigger(world, Symbol::new(ACT)), before);
    let intention = goals.find_map(|entry| match *entry.record() {
        Record::Raised { intention, cause, .. } if cause == (Cause::Action { agent, action }) => {
            Some(intention)
        }
        _ => None,
    })??;
    let last = inquiry.history.search(Topic::intention(world, intention), before).next()?;
    matches!(last.record(), Record::Failed { .. }).then_some(last)
}

/// Why the world does not show an agent something that it has a clause for.
pub(super) fn unperceived(inquiry: &Inquiry<'_>, agent: AgentId, literal: &Term) -> Option<Node> {
    let (world, target) = (world_of(inquiry).filter(|&it| it != agent)?, &inquiry.now.target);
    let question = question(inquiry, agent, literal)?;
    let clauses = mind::agent(target, world)?.mind().beliefs().of(question.predicate()?);
    let mut shown = clauses.filter_map(|clause| clause.head.literal().args().last());
    let is_shown = shown.any(|it| it.predicate() == literal.predicate());
    (is_shown && proof_of(target, world, &question).is_none()).then(|| {
        let text = format!("the world does not show it {}", written(literal));
        let node =
            Node::new(NodeKind::Absent, text).about(&question).held_by(world, inquiry.present());
        node.leading_to(FollowUp::FalseFormula(world, question, inquiry.present()))
            .unfolded(1)
            .opened()
    })
}
