//! The sentences that open an explanation: the author's words if there are any, else the terms.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::commitments::commitment_condition;
use super::failure::{failure_records, fault_clause};
use super::frames::{Chain, Frame, chain_from};
use super::inquiry::Inquiry;
use super::lookups::{cause_of, find_acquisition, find_message};
use super::rankings::ranked;
use super::reasons::{plan_choice, plan_reason, says_of, stated_reason};
use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::{AgentId, Cause, CommitmentId, Ground, Proof, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::phrases;
use crate::debug::phrases::capitalised;
use crate::debug::target::Audience;
use crate::learn::names;

const TOLD_CLUES: usize = 3;

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// Whether a headline has all of the who, where and when of a claim, as a statement of it has.
fn quotes(headline: &str, claim: &str) -> bool {
    let is_particular =
        |word: &&str| word.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
    let particulars: Vec<&str> = words_of(claim).filter(is_particular).collect();
    particulars.len() >= 3
        && particulars.iter().all(|it| words_of(headline).any(|word| word == *it))
}

/// "`headline` because …", and if there is more to say, a sentence that goes one step deeper.
pub(super) fn summarise(
    inquiry: &Inquiry<'_>,
    headline: &str,
    agent: AgentId,
    chain: &Chain,
) -> String {
    let is_for_player = inquiry.now.target.audience() == Audience::Player;
    let frames = chain.frames.iter().enumerate();
    let mut said =
        frames.filter_map(|(depth, frame)| Some((depth, plan_reason(inquiry, agent, frame)?)));
    let mut rankings = chain.frames.iter().flat_map(|frame| frame.rankings().into_iter().rev());
    let ranking = rankings
        .find_map(|entry| ranked(&entry))
        .map(|clause| format!(" {}.", capitalised(&clause)));
    let wish = desire_reason(inquiry, chain);
    let Some((depth, reason)) = said.next() else {
        return match chain.frames.first() {
            Some(_) if is_for_player && let Some(wish) = wish => {
                format!("{headline} because {wish}.")
            }
            Some(frame) => {
                format!(
                    "{headline} {}.{}",
                    plan_choice(inquiry, agent, frame),
                    ranking.unwrap_or_else(|| origin_sentence(inquiry, chain))
                )
            }
            None => format!("{headline}."),
        };
    };
    let grounds = chain.frames[..=depth].iter().flat_map(Frame::proofs);
    let mut grounds: Vec<_> = grounds.map(|(entry, proof)| (entry.id, proof)).collect();
    let players = players_in(inquiry, headline, agent);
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
            let said =
                says_of(inquiry, agent, clues.iter().take(TOLD_CLUES).map(|(_, clue)| *clue));
            return format!(
                "{headline} because {reason}. {}.",
                capitalised(&said.unwrap_or_default())
            );
        }
    }
    let deeper = deeper_reason(inquiry, agent, grounds, &players);
    // A bare belief in an outer context is seldom news; a conclusion or the author's reason is.
    let outer = chain.frames[depth + 1..]
        .iter()
        .filter_map(|frame| {
            let concluded =
                frame.context().iter().filter(|it| matches!(it.ground, Ground::Rule { .. }));
            inquiry
                .wording
                .plan_says(agent, &frame.plan, &frame.bindings)
                .or_else(|| says_of(inquiry, agent, concluded))
        })
        .chain(wish.filter(|_| is_for_player))
        .find(|outer| !reason.contains(outer) && !outer.contains(&reason));
    let is_news =
        |(claim, cause): &(String, String)| !reason.contains(cause) && !quotes(headline, claim);
    match (deeper.filter(is_news), outer) {
        (Some((claim, cause)), _) if claim == reason => {
            format!("{headline} because {reason}: {cause}.")
        }
        (Some((claim, cause)), _) => {
            format!("{headline} because {reason}. {} because {cause}.", capitalised(&claim))
        }
        (None, Some(outer)) => format!("{headline} because {reason}. Behind that, {outer}."),
        (None, None) => {
            // A player is spared the terms of deliberation, which the tree has.
            let cause = chain.root.as_ref().and_then(|root| cause_of(root.record()));
            let is_committed = !is_for_player && matches!(cause, Some(Cause::Commitment(_)));
            let more = ranking.or_else(|| is_committed.then(|| origin_sentence(inquiry, chain)));
            let more = more.filter(|more| !more.contains(&reason));
            format!("{headline} because {reason}.{}", more.unwrap_or_default())
        }
    }
}

/// A sentence on the event that began a chain, with a space before it.
fn origin_sentence(inquiry: &Inquiry<'_>, chain: &Chain) -> String {
    let is_deep = chain.frames.len() > 1;
    let Some(root) = &chain.root else { return String::new() };
    let Record::Raised { trigger, cause, .. } = root.record() else { return String::new() };
    let (event, tick) = (phrases::event(trigger), root.tick());
    match cause {
        Cause::Message(id) if let Some((_, message)) = find_message(inquiry, *id, root.id) => {
            let sender = inquiry.wording.word(message.from);
            format!(
                " It all began when {sender} sent it {}, read at tick {tick}.",
                phrases::message_text(&message)
            )
        }
        Cause::Commitment(id) if let Some(motive) = commitment_reason(inquiry, root, *id) => {
            format!(" {motive}.")
        }
        Cause::Goal(_)
            if let Some(end) =
                root.neighbours().find(|it| matches!(it.record(), Record::Released { .. })) =>
        {
            format!(
                " It had {}, because {}.",
                inquiry.wording.describe(end.record()),
                commitment_condition(inquiry, &end).unwrap_or_default()
            )
        }
        Cause::Goal(_)
            if let Some(failed) =
                root.neighbours().find(|it| matches!(it.record(), Record::Failed { .. })) =>
        {
            format!(
                " That goal had failed because {}.",
                fault_clause(inquiry, &failure_records(inquiry, &failed)[0]).0
            )
        }
        Cause::Initial(_) if is_deep => {
            format!(" It all began with {event}, which its program starts with.")
        }
        Cause::Percept if is_deep => {
            format!(" It all began with the percept {event} at tick {tick}.")
        }
        Cause::Host if root.step.is_input => format!(" It all began with your edit {event}."),
        _ => String::new(),
    }
}

/// The author's words for the desire behind a chain, or else for what made it one.
fn desire_reason(inquiry: &Inquiry<'_>, chain: &Chain) -> Option<String> {
    let root = chain.root.as_ref()?;
    let Cause::Commitment(id) = cause_of(root.record())? else { return None };
    let turn = inquiry.history.search(Topic::commitment(root.agent(), id), root.id).next()?;
    let Record::Committed { evidence, .. } = turn.record() else { return None };
    let grounds = evidence.proof.iter().flat_map(|desire| &desire.children);
    says_of(inquiry, root.agent(), &evidence.proof)
        .or_else(|| says_of(inquiry, root.agent(), grounds))
}

/// A sentence on the latest turn in a commitment before a record.
fn commitment_reason(inquiry: &Inquiry<'_>, entry: &Entry, id: CommitmentId) -> Option<String> {
    let turn = inquiry.history.search(Topic::commitment(entry.agent(), id), entry.id).next()?;
    Some(format!(
        "It {} because {}",
        inquiry.wording.describe(turn.record()),
        commitment_condition(inquiry, &turn)?
    ))
}

/// The other players whom a headline names.
fn players_in(inquiry: &Inquiry<'_>, headline: &str, agent: AgentId) -> Vec<String> {
    let others = inquiry.now.target.agents().into_iter().filter(|other| *other != agent);
    let names: Vec<_> = others.map(|other| inquiry.wording.name(other)).collect();
    let is_player =
        |word: &&str| word.starts_with(char::is_uppercase) && names.iter().any(|name| name == word);
    words_of(headline).filter(is_player).map(str::to_owned).collect()
}

/// The longest list of stated conclusions about one of `players` that a proof gathered, by
/// their last argument, greatest first: the clues that were weighed.
fn weighed_clues<'p>(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    grounds: &[(RecordId, &'p Proof)],
    players: &[String],
) -> Vec<(RecordId, &'p Proof)> {
    let is_clue = |proof: &&Proof| {
        let subject = proof.goal.args().first().and_then(Term::as_atom);
        subject.is_some_and(|subject| players.contains(&inquiry.wording.word(subject)))
            && matches!(proof.ground, Ground::Rule { .. })
            && inquiry.wording.says(agent, &proof.goal).is_some()
    };
    let (mut waiting, mut longest) = (VecDeque::from(grounds.to_vec()), Vec::new());
    while let Some((record_id, proof)) = waiting.pop_front() {
        if !matches!(proof.ground, Ground::Gathered) {
            waiting.extend(proof.children.iter().map(|child| (record_id, child)));
            continue;
        }
        let mut clues: Vec<_> =
            proof.children.iter().filter(is_clue).map(|clue| (record_id, clue)).collect();
        clues.sort_by_key(|(_, clue)| Reverse((clue.goal.args().last(), &clue.goal)));
        clues.dedup_by_key(|(_, clue)| &clue.goal);
        if clues.len() >= longest.len() {
            longest = clues;
        }
    }
    longest
}

/// Something concluded on the way and the stated reason for it, as two clauses. Of several,
/// the latest that is about one of `players`.
fn deeper_reason(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    mut waiting: Vec<(RecordId, &Proof)>,
    players: &[String],
) -> Option<(String, String)> {
    let mut latest = None;
    while let Some((record_id, proof)) = waiting.pop() {
        waiting.extend(proof.children.iter().map(|child| (record_id, child)));
        let Ground::Belief { belief, literal, at: Location::NOWHERE } = &proof.ground else {
            continue;
        };
        let Some(claim) = inquiry.wording.says(agent, literal) else { continue };
        let is_relevant = players.is_empty()
            || literal.name() == Some(names::MY_ACT.symbol())
            || words_of(&claim).any(|word| players.iter().any(|player| player == word));
        let acquired =
            is_relevant.then(|| find_acquisition(inquiry, agent, *belief, record_id)).flatten();
        let cause = acquired.and_then(|entry| Some((entry.id, stated_reason(inquiry, &entry)?)));
        let telling = cause.filter(|(_, cause)| !cause.contains(&claim));
        latest = latest.max(telling.map(|(when, cause)| (when, claim, cause)));
    }
    latest.map(|(_, claim, cause)| (claim, cause))
}

/// The rest of a sentence about a record that no step of its own agent made.
pub(super) fn provenance(inquiry: &Inquiry<'_>, entry: &Entry) -> String {
    match cause_of(entry.record()) {
        Some(Cause::Initial(_)) => " because its program starts that way.".into(),
        Some(Cause::Percept) => " because it perceived that.".into(),
        Some(Cause::Host) if entry.step.is_input => " because you made it so.".into(),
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
        Some(Cause::Commitment(id)) if let Some(motive) = commitment_reason(inquiry, entry, id) => {
            format!(", by deliberation. {motive}.")
        }
        Some(Cause::Goal(_)) => " because a goal failed or changed its state.".into(),
        _ => ".".into(),
    }
}
