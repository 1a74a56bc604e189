//! The sentences that open an explanation: the author's words if there are any, else the terms.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::rc::Rc;

use super::aggregates::{decisive, victory_of};
use super::commitments::commitment_condition;
use super::failure::{failure_records, fault_reason};
use super::frames::{Chain, Frame, chain_from};
use super::inquiry::Inquiry;
use super::lookups::{cause_of, find_message};
use super::perception::perception;
use super::plan_nodes::rejection;
use super::reason::Reason;
use super::reasons::{plan_choice, plan_reason, says_of, stated_reason};
use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::{AgentId, Cause, CommitmentId, Ground, Proof, Record, Verdict};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::phrases::plan_name;
use crate::debug::target::Audience;
use crate::debug::time::Tick;
use crate::debug::wording::Sentence;
use crate::debug::{pattern, phrases};
use crate::learn::names;

const TOLD_CLUES: usize = 3;

/// What an explanation is of.
pub(super) struct Headline {
    /// A clause that "because" can follow.
    pub text: String,
    /// The action, belief or goal in it.
    pub term: Option<Term>,
    pub detail: Detail,
    pub sort: Sort,
}

/// What sort of thing is explained.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Action,
    /// Any other step, and the tick in which it ran.
    Step(Tick),
    /// A change in the mind.
    Change,
}

/// What follows the first sentence.
pub(super) enum Detail {
    /// Whatever the chain of plans has that goes one step deeper.
    Deeper,
    Given(Reason),
    None,
}

impl Headline {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), term: None, detail: Detail::Deeper, sort: Sort::Action }
    }
}

/// "`headline` because …", and if there is more to say, a sentence that goes one step deeper.
pub(super) fn summarise(
    inquiry: &Inquiry<'_>,
    headline: &Headline,
    agent: AgentId,
    chain: &Chain,
) -> String {
    let (words, text) = (inquiry.words(agent), &headline.text);
    let is_for_player = inquiry.now.target.audience() == Audience::Player;
    let ranking = chain.frames.iter().find_map(Frame::ranking).map(|it| words.sentence(&it));
    let wish = desire_reason(inquiry, chain).filter(|_| is_for_player);
    let given = match &headline.detail {
        Detail::Deeper => None,
        Detail::Given(reason) => Some(words.sentence(reason)),
        Detail::None => Some(String::new()),
    };
    let mut frames = chain.frames.iter().enumerate();
    let said = frames.find_map(|(depth, frame)| Some((depth, plan_reason(inquiry, agent, frame)?)));
    let Some((depth, reason)) = said else {
        return match (chain.frames.first(), wish) {
            (Some(_), Some(wish)) => format!("{text} because {}.", words.clause(&wish)),
            (Some(frame), None) => {
                let more = given.or(ranking).unwrap_or_else(|| {
                    shortcut_sentence(inquiry, frame)
                        + &fallback_sentence(inquiry, frame)
                        + &origin_sentence(inquiry, chain)
                });
                format!("{text} {}.{more}", plan_choice(inquiry, agent, frame))
            }
            (None, _) => format!("{text}."),
        };
    };
    // The reason for a plan need not be the reason for all the bookkeeping that it leads to.
    let frame = &chain.frames[depth];
    let is_indirect = match headline.sort {
        Sort::Action => false,
        Sort::Step(tick) => depth > 0 || tick != frame.chosen.tick(),
        Sort::Change => depth > 0 && frame.plan.annotation("says".into()).is_none(),
    };
    let link = match is_indirect {
        true => format!(
            " in the course of {}, which it chose at tick {}",
            plan_name(&frame.plan),
            frame.chosen.tick()
        ),
        false => String::new(),
    };
    let opening = format!("{text}{link} because {}", words.clause(&reason));
    if let Some(given) = given {
        // A learner's choice may lie several plans back, and the first of those links the two.
        let reads_choice = |frame: &Frame| {
            frame.proofs().any(|(_, it)| it.goal.name() == Some(names::MY_ACT.symbol()))
        };
        let between = chain.frames[depth..].iter().take_while(|it| !reads_choice(it)).skip(1);
        let mut between =
            between.filter(|_| !given.is_empty()).filter_map(|it| plan_reason(inquiry, agent, it));
        let link = between
            .next()
            .map_or(String::new(), |it| format!(" Behind that, {}.", words.clause(&it)));
        return format!("{opening}.{link}{given}");
    }

    let told = reason.sentences();
    let is_new = |other: &Reason| other.sentences().iter().all(|it| !told.contains(it));
    let grounds = chain.frames[..=depth].iter().flat_map(Frame::proofs);
    let mut grounds: Vec<_> = grounds.map(|(entry, proof)| (entry.id, proof)).collect();
    let values = headline.term.as_ref().map(pattern::leaves).unwrap_or_default();
    let players = players_among(inquiry, agent, &values);
    let victory = victory_of(grounds.iter().map(|(_, proof)| *proof), &|it| players.contains(it));
    let victory = victory.map_or(String::new(), |it| words.sentence(&it));
    match &weighed_clues(inquiry, agent, &grounds, &players)[..] {
        [] => {}
        // A clue that only restates a belief is told by where that belief came from.
        [(record_id, clue), ..]
            if clue.children.len() == 1
                && deeper_reason(inquiry, agent, vec![(*record_id, clue)], &players).is_some() =>
        {
            grounds = vec![(*record_id, *clue)];
        }
        clues => {
            let heaviest = says_of(inquiry, agent, clues.iter().take(TOLD_CLUES).map(|it| it.1));
            let lead =
                if clues.len() > TOLD_CLUES { "What weighed most" } else { "What it weighed" };
            let heaviest = heaviest.map_or(String::new(), |it| words.clause(&it));
            return format!("{opening}.{victory} {lead}: {heaviest}.");
        }
    }
    // A statement that repeats a belief is not explained by that belief.
    let is_quoted = |claim: &Sentence| {
        claim.values().len() > 1 && claim.values().iter().all(|it| values.contains(it))
    };
    let deeper = deeper_reason(inquiry, agent, grounds, &players)
        .filter(|(claim, cause)| !told.contains(&cause) && !is_quoted(claim));
    // A bare belief in an outer context is seldom news; a conclusion or the author's reason is.
    let outer = chain.frames[depth + 1..].iter().filter_map(|frame| {
        let concluded =
            frame.context().iter().filter(|it| matches!(it.ground, Ground::Rule { .. }));
        let own = inquiry.wording.plan_says(agent, &frame.plan, &frame.bindings);
        own.map(Reason::said).or_else(|| says_of(inquiry, agent, concluded))
    });
    match (deeper, outer.chain(wish).find(is_new)) {
        (Some((claim, cause)), _) if told == [&claim] => format!("{opening}: {cause}."),
        (Some((claim, cause)), _) => format!("{opening}. Behind that, {claim}: {cause}."),
        (None, _) if !victory.is_empty() => format!("{opening}.{victory}"),
        (None, Some(outer)) => format!("{opening}. Behind that, {}.", words.clause(&outer)),
        (None, None) => {
            // A player is spared the terms of deliberation, which the tree has.
            let cause = chain.root.as_ref().and_then(|root| cause_of(root.record()));
            let is_committed = !is_for_player && matches!(cause, Some(Cause::Commitment(_)));
            let is_news =
                is_committed && desire_reason(inquiry, chain).is_none_or(|it| is_new(&it));
            let more = ranking.or_else(|| is_news.then(|| origin_sentence(inquiry, chain)));
            format!("{opening}.{}", more.unwrap_or_default())
        }
    }
}

/// A sentence, with a space before it, on a subgoal that was made to succeed.
fn shortcut_sentence(inquiry: &Inquiry<'_>, frame: &Frame) -> String {
    frame.shortcut.as_ref().map_or(String::new(), |step| {
        format!(
            " Its last subgoal ended early, when it {}.",
            inquiry.wording.describe(step.record())
        )
    })
}

/// For a plan with no context, a sentence on the plans before it, with a space before it.
fn fallback_sentence(inquiry: &Inquiry<'_>, frame: &Frame) -> String {
    let earlier = &frame.selection.candidates[..frame.selection.chosen.unwrap_or(0)];
    let tested: Vec<_> =
        earlier.iter().filter(|it| matches!(it.verdict, Verdict::Tested(_))).collect();
    match tested[..] {
        _ if !frame.context().is_empty() => String::new(),
        [] => String::new(),
        [only] => {
            let cause =
                inquiry.words(frame.chosen.agent()).clause(&rejection(&frame.selection, only));
            format!(" Before it, {} did not apply: {cause}.", plan_name(&only.plan))
        }
        _ => format!(" None of the {} plans before it applied.", tested.len()),
    }
}

/// A sentence on the event that began a chain, with a space before it.
fn origin_sentence(inquiry: &Inquiry<'_>, chain: &Chain) -> String {
    let is_deep = chain.frames.len() > 1;
    let Some(root) = &chain.root else { return String::new() };
    let Record::Raised { trigger, cause, .. } = root.record() else { return String::new() };
    let (event, tick, words) = (phrases::event(trigger), root.tick(), inquiry.words(root.agent()));
    match cause {
        Cause::Message(id) if let Some((_, message)) = find_message(inquiry, *id, root.id) => {
            let sender = inquiry.wording.word(message.from);
            format!(
                " It all began when {sender} sent it {}, which it handled at tick {tick}.",
                phrases::message_text(&message)
            )
        }
        Cause::Commitment(id) if let Some(motive) = commitment_sentence(inquiry, root, *id) => {
            motive
        }
        Cause::Goal(_)
            if let Some(end) =
                root.neighbours().find(|it| matches!(it.record(), Record::Released { .. }))
                && let Some(condition) = commitment_condition(inquiry, &end) =>
        {
            let ended = inquiry.wording.describe(end.record());
            format!(" It had {ended}, because {}.", words.clause(&condition))
        }
        Cause::Goal(_)
            if let Some(failed) =
                root.neighbours().find(|it| matches!(it.record(), Record::Failed { .. })) =>
        {
            let (fault, _) = fault_reason(inquiry, &failure_records(inquiry, &failed)[0]);
            let fault = words.clause(&fault);
            match is_deep {
                true => format!(" It all began with {event}, since {fault}."),
                false => format!(" That goal had failed because {fault}."),
            }
        }
        Cause::Initial(_) if is_deep => {
            format!(" It all began with {event}, which its program starts with.")
        }
        Cause::Percept if is_deep => {
            format!(" It all began with the percept {event} at tick {tick}.")
        }
        Cause::Action { agent, .. } => {
            format!(" It was carrying out an action of {}.", inquiry.wording.name(*agent))
        }
        Cause::Host if root.step.input.is_some() => {
            format!(" It all began with your edit {event}.")
        }
        _ => String::new(),
    }
}

/// The author's words for the desire behind a chain, or else for what made it one.
fn desire_reason(inquiry: &Inquiry<'_>, chain: &Chain) -> Option<Reason> {
    let root = chain.root.as_ref()?;
    let Cause::Commitment(id) = cause_of(root.record())? else { return None };
    let turn = inquiry.history.search(Topic::commitment(root.agent(), id), root.id).next()?;
    let Record::Committed { evidence, .. } = turn.record() else { return None };
    let grounds = evidence.proof.iter().flat_map(|desire| &desire.children);
    says_of(inquiry, root.agent(), &evidence.proof)
        .or_else(|| says_of(inquiry, root.agent(), grounds))
}

/// A sentence on the latest turn in a commitment before a record, with a space before it.
fn commitment_sentence(inquiry: &Inquiry<'_>, entry: &Entry, id: CommitmentId) -> Option<String> {
    let turn = inquiry.history.search(Topic::commitment(entry.agent(), id), entry.id).next()?;
    let condition = inquiry.words(entry.agent()).clause(&commitment_condition(inquiry, &turn)?);
    Some(format!(" It {} because {condition}.", inquiry.wording.describe(turn.record())))
}

/// Those of `values` that name other agents.
fn players_among(inquiry: &Inquiry<'_>, agent: AgentId, values: &[Term]) -> Vec<Term> {
    let find = |value: &Term| inquiry.now.target.minds()?.platform().find(value.as_atom()?);
    values.iter().filter(|it| find(it).is_some_and(|other| other != agent)).cloned().collect()
}

/// The stated beliefs and conclusions with a weight that a proof gathered about one of `players`,
/// greatest first: the clues that were weighed.
fn weighed_clues<'p>(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    grounds: &[(RecordId, &'p Proof)],
    players: &[Term],
) -> Vec<(RecordId, &'p Proof)> {
    // A clue against a group is shared among its members.
    let weight = |clue: &Proof| {
        let [subject, why @ .., weight] = clue.goal.args() else { return None };
        let group = if subject.is_list() { subject.items().collect() } else { vec![subject] };
        let is_clue = group.iter().any(|it| players.contains(it))
            && !why.is_empty()
            && !why.iter().any(Term::is_list)
            && matches!(clue.ground, Ground::Rule { .. } | Ground::Belief { .. })
            && inquiry.wording.says(agent, &clue.goal).is_some();
        Some(weight.as_number().filter(|_| is_clue)? / group.len() as f64)
    };
    let (mut waiting, mut clues) = (VecDeque::from(grounds.to_vec()), Vec::new());
    while let Some((record_id, proof)) = waiting.pop_front() {
        let children = proof.children.iter();
        match proof.ground {
            Ground::Gathered => {
                clues.extend(children.filter_map(|it| Some((weight(it)?, record_id, it))))
            }
            _ => {
                // Of a list from which one member won, the others counted for nothing.
                let siblings: Vec<_> = children.clone().collect();
                let weighed =
                    children.filter(|it| decisive(it, &siblings).len() == it.children.len());
                waiting.extend(weighed.map(|child| (record_id, child)));
            }
        }
    }
    clues.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.2.goal.cmp(&one.2.goal)));
    clues.dedup_by_key(|(.., clue)| &clue.goal);
    clues.into_iter().map(|(_, record_id, clue)| (record_id, clue)).collect()
}

/// Something that it came to believe on the way, and the stated reason for that. Of several, the
/// latest that is about one of `players`.
fn deeper_reason(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    grounds: Vec<(RecordId, &Proof)>,
    players: &[Term],
) -> Option<(Sentence, Sentence)> {
    let mut claims = Vec::new();
    let top: Rc<[&Proof]> = grounds.iter().map(|(_, proof)| *proof).collect();
    let mut waiting: Vec<_> =
        grounds.into_iter().map(|(id, proof)| (id, proof, Rc::clone(&top))).collect();
    while let Some((record_id, proof, siblings)) = waiting.pop() {
        let children: Rc<[&Proof]> = decisive(proof, &siblings).into();
        waiting.extend(children.iter().map(|&child| (record_id, child, Rc::clone(&children))));
        if let Ground::Belief { belief, literal, at: Location::NOWHERE } = &proof.ground
            && let Some(claim) = inquiry.wording.says(agent, literal)
            && (players.is_empty() || claim.values().iter().any(|it| players.contains(it)))
        {
            claims.push((*belief, record_id, claim));
        }
    }
    claims.sort_by_key(|(belief, ..)| Reverse(*belief));
    claims.dedup_by_key(|(belief, ..)| *belief);
    claims.into_iter().take(TOLD_CLUES).find_map(|(belief, record_id, claim)| {
        let cause =
            stated_reason(inquiry, &inquiry.history.acquisition(agent, belief, record_id)?)?;
        // A cause that is only about the same things restates the claim.
        let is_restated =
            claim.values().len() > 1 && claim.values().iter().all(|it| cause.values().contains(it));
        (cause != claim && !is_restated).then_some((claim, cause))
    })
}

/// The rest of a sentence about a record that no step of its own agent made.
pub(super) fn provenance(inquiry: &Inquiry<'_>, entry: &Entry) -> String {
    match cause_of(entry.record()) {
        Some(Cause::Initial(_)) => " because its program starts that way.".into(),
        Some(Cause::Percept) => {
            format!(" because it perceived that.{}", perception(inquiry, entry).sentence)
        }
        Some(Cause::Action { agent, .. }) => {
            format!(" because {} did that action.", inquiry.wording.name(agent))
        }
        Some(Cause::Host) if entry.step.input.is_some() => " because you made it so.".into(),
        Some(Cause::Host) => " because the game made it so.".into(),
        Some(Cause::Message(id))
            if let Some((sent, message)) = find_message(inquiry, id, entry.id) =>
        {
            let sender = inquiry.wording.word(message.from);
            let told = format!(" because {sender} sent it {}.", phrases::message_text(&message));
            let Some(Cause::Step(site)) = cause_of(sent.record()) else { return told };
            let chain = chain_from(inquiry, sent.agent(), site, sent.id);
            let reason = match (stated_reason(inquiry, &sent), chain.frames.first()) {
                (Some(reason), _) => format!("because {reason}"),
                (None, Some(frame)) => plan_choice(inquiry, sent.agent(), frame),
                (None, None) => return told,
            };
            format!("{told} {sender} did so {reason}.")
        }
        Some(Cause::Commitment(id))
            if let Some(motive) = commitment_sentence(inquiry, entry, id) =>
        {
            format!(", by deliberation.{motive}")
        }
        Some(Cause::Goal(_)) => " because a goal failed or changed its state.".into(),
        _ => ".".into(),
    }
}
