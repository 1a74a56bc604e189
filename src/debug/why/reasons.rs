//! The sentences that open an explanation: the author's words if there are any, else the terms.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::Inquiry;
use super::deliberation::ranked;
use super::frames::{Chain, Frame};
use super::origins::cause_of;
use crate::agentspeak::term::{Location, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, CommitmentId, Ground, Proof, Record};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{self, capitalised, listed, merged, plan_name, written};
use crate::game::SeatId;
use crate::learn::names;

/// How many conditions a sentence names.
const MOST_GROUNDS: usize = 4;
const TOLD_CLUES: usize = 3;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// Whether a headline has all of the who, where and when of a claim, as a statement of it has.
fn quotes(headline: &str, claim: &str) -> bool {
    let is_particular =
        |word: &&str| word.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
    let particulars: Vec<&str> = words(claim).filter(is_particular).collect();
    particulars.len() >= 3 && particulars.iter().all(|it| words(headline).any(|word| word == *it))
}

impl Inquiry<'_> {
    /// "`headline` because …", and if there is more to say, a sentence that goes one step deeper.
    pub(super) fn summary(&self, headline: &str, agent: AgentId, chain: &Chain) -> String {
        let is_game = self.now.world.map().is_some();
        let frames = chain.frames.iter().enumerate();
        let mut said =
            frames.filter_map(|(depth, frame)| Some((depth, self.reason(agent, frame)?)));
        let mut rankings = chain.frames.iter().flat_map(|frame| frame.rankings().into_iter().rev());
        let ranking = rankings
            .find_map(|entry| ranked(&entry))
            .map(|clause| format!(" {}.", capitalised(&clause)));
        let wish = self.wish(chain);
        let Some((depth, reason)) = said.next() else {
            return match chain.frames.first() {
                Some(_) if is_game && let Some(wish) = wish => {
                    format!("{headline} because {wish}.")
                }
                Some(frame) => {
                    format!(
                        "{headline} {}.{}",
                        self.choice(agent, frame),
                        ranking.unwrap_or_else(|| self.purpose(chain))
                    )
                }
                None => format!("{headline}."),
            };
        };
        let grounds = chain.frames[..=depth].iter().flat_map(Frame::proofs);
        let mut grounds: Vec<_> = grounds.map(|(entry, proof)| (entry.spot, proof)).collect();
        let players = self.players_in(headline, agent);
        match &self.weighed(agent, &grounds, &players)[..] {
            [] => {}
            // A clue that only restates a belief is told by where that belief came from.
            [(spot, clue), ..]
                if clue.children.len() == 1
                    && self.deeper(agent, vec![(*spot, clue)], &players).is_some() =>
            {
                grounds = vec![(*spot, *clue)];
            }
            clues => {
                let said =
                    self.said_of(agent, clues.iter().take(TOLD_CLUES).map(|(_, clue)| *clue));
                return format!(
                    "{headline} because {reason}. {}.",
                    capitalised(&said.unwrap_or_default())
                );
            }
        }
        let deeper = self.deeper(agent, grounds, &players);
        // A bare belief in an outer context is seldom news; a conclusion or the author's reason is.
        let outer = chain.frames[depth + 1..]
            .iter()
            .filter_map(|frame| {
                let concluded =
                    frame.context().iter().filter(|it| matches!(it.ground, Ground::Rule { .. }));
                self.voice
                    .plan_says(agent, &frame.plan, &frame.bindings)
                    .or_else(|| self.said_of(agent, concluded))
            })
            .chain(wish.filter(|_| is_game))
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
                let is_committed = !is_game && matches!(cause, Some(Cause::Commitment(_)));
                let more = ranking.or_else(|| is_committed.then(|| self.purpose(chain)));
                let more = more.filter(|more| !more.contains(&reason));
                format!("{headline} because {reason}.{}", more.unwrap_or_default())
            }
        }
    }

    /// The author's words for a plan, or else for what made it applicable.
    pub(super) fn reason(&self, agent: AgentId, frame: &Frame) -> Option<String> {
        let own = self.voice.plan_says(agent, &frame.plan, &frame.bindings);
        own.or_else(|| self.said_of(agent, frame.context()))
    }

    /// The author's words for those conditions that have any.
    pub(super) fn said_of<'p>(
        &self,
        agent: AgentId,
        proof: impl IntoIterator<Item = &'p Proof>,
    ) -> Option<String> {
        let said = proof.into_iter().filter_map(|proof| self.voice.says(agent, &proof.goal));
        Some(merged(said.take(MOST_GROUNDS))).filter(|clause| !clause.is_empty())
    }

    /// "for !g, by @plan, which applied because …".
    fn choice(&self, agent: AgentId, frame: &Frame) -> String {
        let trigger = &frame.selection.trigger;
        let link = match trigger.kind {
            TriggerKind::Achieve => "to achieve",
            TriggerKind::Test => "to answer",
            _ => "in response to",
        };
        let choice = format!("{link} {}, by {}", voice::event(trigger), plan_name(&frame.plan));
        match frame.context() {
            [] => choice,
            context => format!("{choice}, which applied because {}", self.grounds(agent, context)),
        }
    }

    /// A sentence on the event that began a chain, with a space before it.
    fn purpose(&self, chain: &Chain) -> String {
        let is_deep = chain.frames.len() > 1;
        let Some(root) = &chain.root else { return String::new() };
        let Record::Raised { trigger, cause, .. } = root.record() else { return String::new() };
        let (event, tick) = (voice::event(trigger), root.tick());
        match cause {
            Cause::Message(id) if let Some((_, message)) = self.letter(*id, root.spot) => {
                let sender = self.voice.word(message.from);
                format!(
                    " It all began when {sender} sent it {}, read at tick {tick}.",
                    voice::letter(&message)
                )
            }
            Cause::Commitment(id) if let Some(motive) = self.motive(root, *id) => {
                format!(" {motive}.")
            }
            Cause::Goal(_)
                if let Some(end) =
                    root.neighbours().find(|it| matches!(it.record(), Record::Released { .. })) =>
            {
                format!(
                    " It had {}, because {}.",
                    self.voice.deed(end.record()),
                    self.condition(&end).unwrap_or_default()
                )
            }
            Cause::Goal(_)
                if let Some(failed) =
                    root.neighbours().find(|it| matches!(it.record(), Record::Failed { .. })) =>
            {
                format!(
                    " That goal had failed because {}.",
                    self.mishap(&self.stages(&failed)[0]).0
                )
            }
            Cause::Initial(_) if is_deep => {
                format!(" It all began with {event}, which its program starts with.")
            }
            Cause::Percept if is_deep => {
                format!(" It all began with the percept {event} at tick {tick}.")
            }
            Cause::Host if root.beat.is_input => format!(" It all began with your edit {event}."),
            _ => String::new(),
        }
    }

    /// The author's words for the desire behind a chain, or else for what made it one.
    fn wish(&self, chain: &Chain) -> Option<String> {
        let root = chain.root.as_ref()?;
        let Cause::Commitment(id) = cause_of(root.record())? else { return None };
        let turn = self.history.search(Topic::commitment(root.agent(), id), root.spot).next()?;
        let Record::Committed { evidence, .. } = turn.record() else { return None };
        let grounds = evidence.proof.iter().flat_map(|desire| &desire.children);
        self.said_of(root.agent(), &evidence.proof).or_else(|| self.said_of(root.agent(), grounds))
    }

    /// A sentence on the latest turn in a commitment before a record.
    fn motive(&self, entry: &Entry, id: CommitmentId) -> Option<String> {
        let turn = self.history.search(Topic::commitment(entry.agent(), id), entry.spot).next()?;
        Some(format!("It {} because {}", self.voice.deed(turn.record()), self.condition(&turn)?))
    }

    /// The conditions of a proof, as one clause.
    pub(super) fn grounds(&self, agent: AgentId, proof: &[Proof]) -> String {
        let clauses = proof.iter().take(MOST_GROUNDS).map(|proof| match &proof.ground {
            Ground::Belief { .. } | Ground::Rule { .. } => self.held(agent, &proof.goal),
            _ => written(&proof.goal),
        });
        let mut clauses: Vec<String> = clauses.collect();
        // "it believed a and b" rather than "it believed a and it believed b".
        for at in (1..clauses.len()).rev() {
            if clauses[at - 1].starts_with("it believed ") {
                clauses[at] = clauses[at].trim_start_matches("it believed ").to_owned();
            }
        }
        if clauses.is_empty() { "it has no conditions".into() } else { listed(clauses) }
    }

    /// The other players whom a headline names.
    fn players_in(&self, headline: &str, agent: AgentId) -> Vec<String> {
        let own_name = self.voice.name(agent);
        let is_player = |word: &&str| {
            *word != own_name
                && word.starts_with(char::is_uppercase)
                && word.parse::<SeatId>().is_ok()
        };
        words(headline).filter(is_player).map(str::to_owned).collect()
    }

    /// The longest list of stated conclusions about one of `players` that a proof gathered, by
    /// their last argument, greatest first: the clues that were weighed.
    fn weighed<'p>(
        &self,
        agent: AgentId,
        grounds: &[(RecordId, &'p Proof)],
        players: &[String],
    ) -> Vec<(RecordId, &'p Proof)> {
        let is_clue = |proof: &&Proof| {
            let subject = proof.goal.args().first().and_then(Term::as_atom);
            subject.is_some_and(|subject| players.contains(&self.voice.word(subject)))
                && matches!(proof.ground, Ground::Rule { .. })
                && self.voice.says(agent, &proof.goal).is_some()
        };
        let (mut waiting, mut longest) = (VecDeque::from(grounds.to_vec()), Vec::new());
        while let Some((spot, proof)) = waiting.pop_front() {
            if !matches!(proof.ground, Ground::Gathered) {
                waiting.extend(proof.children.iter().map(|child| (spot, child)));
                continue;
            }
            let mut clues: Vec<_> =
                proof.children.iter().filter(is_clue).map(|clue| (spot, clue)).collect();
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
    fn deeper(
        &self,
        agent: AgentId,
        mut waiting: Vec<(RecordId, &Proof)>,
        players: &[String],
    ) -> Option<(String, String)> {
        let mut latest = None;
        while let Some((spot, proof)) = waiting.pop() {
            waiting.extend(proof.children.iter().map(|child| (spot, child)));
            let Ground::Belief { belief, literal, at: Location::NOWHERE } = &proof.ground else {
                continue;
            };
            let Some(claim) = self.voice.says(agent, literal) else { continue };
            let is_relevant = players.is_empty()
                || literal.name() == Some(names::MY_ACT.symbol())
                || words(&claim).any(|word| players.iter().any(|player| player == word));
            let acquired = is_relevant.then(|| self.acquisition(agent, *belief, spot)).flatten();
            let cause = acquired.and_then(|entry| Some((entry.spot, self.stated_reason(&entry)?)));
            let telling = cause.filter(|(_, cause)| !cause.contains(&claim));
            latest = latest.max(telling.map(|(when, cause)| (when, claim, cause)));
        }
        latest.map(|(_, claim, cause)| (claim, cause))
    }

    /// The author's reason for the plan that made a record, or for the nearest plan below it.
    pub(super) fn stated_reason(&self, entry: &Entry) -> Option<String> {
        let Cause::Step(site) = cause_of(entry.record())? else { return None };
        let says =
            |frame: &Frame| self.voice.plan_says(entry.agent(), &frame.plan, &frame.bindings);
        let own = self.frame(entry.agent(), site.frame, entry.spot).as_ref().and_then(says);
        own.or_else(|| self.chain(entry.agent(), site, entry.spot).frames.iter().find_map(says))
    }

    /// The rest of a sentence about a record that no step of its own agent made.
    pub(super) fn provenance(&self, entry: &Entry) -> String {
        match cause_of(entry.record()) {
            Some(Cause::Initial(_)) => " because its program starts that way.".into(),
            Some(Cause::Percept) => " because it perceived that.".into(),
            Some(Cause::Host) if entry.beat.is_input => " because you made it so.".into(),
            Some(Cause::Host) => " because the game made it so.".into(),
            Some(Cause::Message(id)) if let Some((sent, message)) = self.letter(id, entry.spot) => {
                let sender = self.voice.word(message.from);
                let told = format!(" because {sender} sent it {}.", voice::letter(&message));
                let Some(Cause::Step(site)) = cause_of(sent.record()) else { return told };
                let chain = self.chain(sent.agent(), site, sent.spot);
                let reason = match (self.stated_reason(&sent), chain.frames.first()) {
                    (Some(reason), _) => format!("because {reason}"),
                    (None, Some(frame)) => self.choice(sent.agent(), frame),
                    (None, None) => return told,
                };
                format!("{told} {sender} did so {reason}.")
            }
            Some(Cause::Commitment(id)) if let Some(motive) = self.motive(entry, id) => {
                format!(", by deliberation. {motive}.")
            }
            Some(Cause::Goal(_)) => " because a goal failed or changed its state.".into(),
            _ => ".".into(),
        }
    }
}
