//! From a step back through the plans that led to it.

use std::sync::Arc;

use super::{Inquiry, Node, NodeKind, Thread};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, Location, StepKind, Term};
use crate::agentspeak::trace::{
    AgentId, Candidate, Cause, EventId, Function, Named, Proof, Record, Selection, Site, Trigger,
    Verdict,
};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{self, counted, plan_name, written};

/// How many plans of a stack are shown unfolded.
const OPEN_FRAMES: usize = 3;
/// How many of a frame's latest records are read for the tests that it made.
const RECALLED_RECORDS: usize = 200;
/// How many frames one chain is followed before the rest is left to unfold.
const LONGEST_CHAIN: usize = 1_000;
/// After this many rounds of a recursion, a chain leaps to where its intention began.
const COUNTED_REPEATS: usize = 100;
const MOST_FRAMES_SHOWN: usize = 24;

/// One use of a plan, as far as it had run at some spot.
pub(super) struct Frame {
    pub chosen: Entry,
    pub selection: Selection,
    pub plan: Arc<Plan>,
    pub bindings: Named,
    /// The latest try of each test, and each subgoal that was asked for a value, in order.
    pub earlier: Vec<Entry>,
}

/// Frames, innermost first, and the event that the last of them handles.
#[derive(Default)]
pub(super) struct Chain {
    pub frames: Vec<Frame>,
    /// The rounds of a recursion that were passed over, and the step that leads into them.
    repeats: Option<(usize, RecordId)>,
    /// A round of a goal with no arguments hands nothing on to the next.
    repeats_matter: bool,
    pub root: Option<Entry>,
}

impl Chain {
    fn shows(&self, trigger: &Trigger) -> bool {
        let key = |trigger: &Trigger| (trigger.kind, trigger.literal.predicate());
        self.frames.iter().any(|frame| key(&frame.selection.trigger) == key(trigger))
    }
}

impl Frame {
    pub fn context(&self) -> &[Proof] {
        match self.selection.chosen.map(|index| &self.selection.candidates[index].verdict) {
            Some(Verdict::Tested(evidence)) => &evidence.proof,
            _ => &[],
        }
    }

    /// The choices of its event and of its plan, if selection functions made them.
    pub fn rankings(&self) -> Vec<Entry> {
        Inquiry::rankings(&self.chosen, |function| function != Function::Intention)
    }

    /// All that it found to hold, each with the record that says so.
    pub fn proofs(&self) -> impl Iterator<Item = (&Entry, &Proof)> {
        let tested = self.earlier.iter().flat_map(|entry| {
            let proof = match entry.record() {
                Record::Tried { evidence, .. } if evidence.failed.is_none() => &evidence.proof[..],
                _ => &[],
            };
            proof.iter().map(move |proof| (entry, proof))
        });
        self.context().iter().map(|proof| (&self.chosen, proof)).chain(tested)
    }
}

impl Inquiry<'_> {
    pub(super) fn frame(&self, agent: AgentId, id: EventId, before: RecordId) -> Option<Frame> {
        let mut about = self.history.search(Topic::event(agent, id), before);
        let (chosen, selection, plan) = about.find_map(|entry| {
            let Record::Selected(selection) = entry.record() else { return None };
            let plan = Arc::clone(&selection.candidates[selection.chosen?].plan);
            Some((entry.clone(), Selection::clone(selection), plan))
        })?;
        let mut earlier: Vec<(Location, Entry)> = Vec::new();
        let mut bindings = None;
        let records = self.history.search_between(Topic::frame(agent, id), chosen.spot, before);
        for entry in records.take(RECALLED_RECORDS) {
            let at = match entry.record() {
                Record::Tried { site, bindings: after, .. } => {
                    bindings.get_or_insert_with(|| after.clone());
                    site.at
                }
                Record::Step { site, formula, .. }
                    if is_open_subgoal(formula) && entry.spot.moment < before.moment =>
                {
                    site.at
                }
                _ => continue,
            };
            // Steps of one line differ by what they are about; turns of a loop do not.
            if !earlier.iter().any(|(line, later)| *line == at && subject(later) == subject(&entry))
            {
                earlier.push((at, entry));
            }
        }
        let mut bindings = bindings.unwrap_or_default();
        let known = |name| bindings.iter().any(|(bound, _)| *bound == name);
        let first: Named = selection.bindings.iter().filter(|b| !known(b.0)).cloned().collect();
        bindings.splice(..0, first);
        let earlier = earlier.into_iter().rev().map(|(_, entry)| entry).collect();
        Some(Frame { chosen, selection, plan, bindings, earlier })
    }

    pub(super) fn raising(
        &self,
        agent: AgentId,
        event: EventId,
        before: RecordId,
    ) -> Option<Entry> {
        let mut about = self.history.search(Topic::event(agent, event), before);
        about.find(|entry| matches!(entry.record(), Record::Raised { .. }))
    }

    /// The frame of `site` and those that led to it. A goal that recurs is shown once.
    pub(super) fn chain(&self, agent: AgentId, site: Site, before: RecordId) -> Chain {
        let mut chain = Chain::default();
        let (mut site, mut before) = (site, before);
        for _ in 0..LONGEST_CHAIN {
            let is_long = chain.repeats.is_some_and(|(count, _)| count >= COUNTED_REPEATS);
            let raised = match is_long {
                true => self.history.search(Topic::beginning(agent, site.intention), before).next(),
                false => self.raising(agent, site.frame, before),
            };
            let Some(raised) = raised else { break };
            let &Record::Raised { event, ref trigger, cause, .. } = raised.record() else { break };
            if chain.shows(trigger) || chain.frames.len() == MOST_FRAMES_SHOWN {
                chain.repeats.get_or_insert((0, before)).0 += 1;
                chain.repeats_matter |= !trigger.literal.args().is_empty() || !chain.shows(trigger);
            } else {
                chain.frames.extend(self.frame(agent, event, before));
            }
            before = raised.spot;
            chain.root = Some(raised);
            let Cause::Step(poster) = cause else { break };
            site = poster;
        }
        chain
    }

    pub(super) fn chain_nodes(&self, chain: &Chain) -> Vec<Node> {
        let plans = chain.frames.iter().enumerate();
        let mut nodes: Vec<Node> = plans
            .map(|(depth, frame)| Node { open: depth < OPEN_FRAMES, ..self.plan_node(frame) })
            .collect();
        if let Some((count, spot)) = chain.repeats.filter(|_| chain.repeats_matter) {
            let plans =
                if count < COUNTED_REPEATS { counted(count, "plan") } else { "many plans".into() };
            let node =
                Node::new(NodeKind::Note, format!("{plans} in between, for goals that recur"));
            nodes.push(node.leading_to(Thread::Cause(spot).into()));
        }
        nodes.extend(chain.root.as_ref().map(|raised| self.event_node(raised)));
        nodes
    }

    pub(super) fn plan_node(&self, frame: &Frame) -> Node {
        let Frame { chosen, selection, plan, bindings, .. } = frame;
        let link = if selection.trigger.kind.on_failure().is_some() { "for" } else { "on" };
        let mut text =
            format!("{link} {} it chose {}", voice::event(&selection.trigger), plan_name(plan));
        if let Some(reason) = self.voice.plan_says(chosen.agent(), plan, bindings) {
            text = format!("{text}: {reason}");
        }
        let with = (!bindings.is_empty())
            .then(|| Node::new(NodeKind::Note, format!("with {}", voice::bindings(bindings))));
        Node::new(NodeKind::Plan, text)
            .about(&selection.trigger.literal)
            .when(chosen)
            .at(plan.at)
            .with(frame.rankings().iter().filter_map(|entry| self.ranking_node(entry)))
            .with(self.proof_nodes(chosen, frame.context()))
            .with(frame.earlier.iter().flat_map(|entry| self.earlier_step(plan, entry)))
            .with(with)
            .with(self.passed_over(chosen, selection))
    }

    fn earlier_step(&self, plan: &Plan, entry: &Entry) -> Vec<Node> {
        match entry.record() {
            Record::Tried { site, evidence, .. } => match &evidence.failed {
                Some(conjunct) => {
                    let text = format!("in a test, {}", voice::falsity_at(plan, site.at, conjunct));
                    vec![self.failed_node(NodeKind::Absent, text, entry, conjunct).at(site.at)]
                }
                // An internal action that only had an effect says nothing about what followed.
                None => self.proof_nodes(entry, evidence.proof.iter().filter(|p| !is_effect(p))),
            },
            Record::Step { site, formula, .. } => {
                let mut later = entry.neighbours().filter(|later| later.spot > entry.spot);
                let subgoal = later.find_map(|later| match later.record() {
                    Record::Raised { event, cause, .. } if *cause == Cause::Step(*site) => {
                        Some(*event)
                    }
                    _ => None,
                });
                let node = Node::new(NodeKind::Goal, format!("it asked {}", written(formula)));
                let lead = subgoal.map(|id| Thread::Frame(entry.agent(), id).into());
                vec![Node { more: lead, ..node.when(entry).at(site.at) }]
            }
            _ => Vec::new(),
        }
    }

    /// Each plan that was not chosen, and why.
    pub(super) fn passed_over(&self, entry: &Entry, selection: &Selection) -> Vec<Node> {
        let others = selection.candidates.iter().enumerate();
        let others = others.filter(|(index, _)| Some(*index) != selection.chosen).map(|(_, c)| c);
        let (tested, untested): (Vec<_>, Vec<_>) = others.partition(|candidate| {
            matches!(candidate.verdict, Verdict::Tested(_) | Verdict::Spent)
        });
        let node = |candidate| self.candidate_node(entry, selection, candidate);
        let mut nodes: Vec<Node> = tested.into_iter().map(node).collect();
        if untested.len() > 1 && selection.chosen.is_some() {
            let text =
                format!("{} came later or did not match", counted(untested.len(), "other plan"));
            nodes.push(Node::new(NodeKind::PassedOver, text).with(untested.into_iter().map(node)));
        } else {
            nodes.extend(untested.into_iter().map(node));
        }
        nodes
    }

    pub(super) fn candidate_node(
        &self,
        entry: &Entry,
        selection: &Selection,
        candidate: &Candidate,
    ) -> Node {
        let text =
            format!("not {}: {}", plan_name(&candidate.plan), rejection(selection, candidate));
        let node = match &candidate.verdict {
            Verdict::Tested(evidence) if let Some(conjunct) = &evidence.failed => self
                .failed_node(NodeKind::PassedOver, text, entry, conjunct)
                .with(self.proof_nodes(entry, &evidence.proof)),
            _ => Node::new(NodeKind::PassedOver, text).when(entry),
        };
        node.at(candidate.plan.at)
    }
}

/// Why a plan was not chosen, as a clause.
pub(super) fn rejection(selection: &Selection, candidate: &Candidate) -> String {
    let winner = selection.chosen.map(|index| plan_name(&selection.candidates[index].plan));
    let winner = winner.unwrap_or_else(|| "another".into());
    match &candidate.verdict {
        Verdict::Mismatch => format!(
            "it is for {}{}",
            candidate.plan.kind.prefix(),
            written(&candidate.plan.trigger)
        ),
        Verdict::Spent => "it had been tried in vain for this commitment".into(),
        Verdict::NotTried => format!("{winner} comes earlier"),
        Verdict::Tested(evidence) => match &evidence.failed {
            Some(conjunct) => voice::falsity_in(candidate.plan.context_formula(), conjunct),
            None => format!("it applied, but {winner} was preferred"),
        },
    }
}

fn is_open_subgoal(formula: &Term) -> bool {
    formula.as_form() == Some(Form::Step(StepKind::Achieve)) && !formula.is_ground()
}

fn is_effect(proof: &Proof) -> bool {
    proof.goal.name().is_some_and(|name| [".print", ".println", ".send"].contains(&name.as_str()))
}

/// What tells one test or subgoal from another on the same line.
fn subject(entry: &Entry) -> Option<(Option<Form>, Option<crate::agentspeak::term::Symbol>)> {
    let term = match entry.record() {
        Record::Tried { evidence, .. } => {
            evidence.proof.first().map(|proof| &proof.goal).or(evidence.failed.as_ref())?
        }
        Record::Step { formula, .. } => formula.args().first()?,
        _ => return None,
    };
    Some((term.as_form(), term.name()))
}
