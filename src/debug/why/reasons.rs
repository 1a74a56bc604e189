//! The sentences that open an explanation: the author's words if there are any, else the terms.

use super::Inquiry;
use super::frames::{Chain, Frame};
use super::origins::cause_of;
use crate::agentspeak::term::{Location, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, Ground, Proof, Record};
use crate::debug::history::{Entry, Spot};
use crate::debug::voice::{self, capitalised, listed, plan_name, written};

/// How many conditions a sentence names.
const MOST_GROUNDS: usize = 4;

impl Inquiry<'_> {
    /// "`headline` because …", and if there is more to say, a sentence that goes one step deeper.
    pub(super) fn summary(&self, headline: &str, agent: AgentId, chain: &Chain) -> String {
        let mut said = chain.frames.iter().enumerate().filter_map(|(depth, frame)| {
            Some((depth, self.voice.plan_says(agent, &frame.plan, &frame.bindings)?))
        });
        let Some((depth, reason)) = said.next() else {
            return match chain.frames.first() {
                Some(frame) => {
                    format!("{headline} {}.{}", self.choice(agent, frame), self.purpose(chain))
                }
                None => format!("{headline}."),
            };
        };
        let deeper =
            chain.frames[..=depth].iter().rev().find_map(|frame| self.deeper(agent, frame));
        let outer = || {
            said.find(|(_, outer)| *outer != reason)
                .map(|(_, outer)| format!("Behind that, {outer}"))
        };
        match deeper.or_else(outer) {
            Some(second) => format!("{headline} because {reason}. {}.", capitalised(&second)),
            None => format!("{headline} because {reason}."),
        }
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
        if let Some((_, trigger)) = chain.birth.as_ref().filter(|_| is_deep) {
            return format!(
                " It all began with {}, which its program starts with.",
                voice::event(trigger)
            );
        }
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
            Cause::Percept if is_deep => {
                format!(" It all began with the percept {event} at tick {tick}.")
            }
            Cause::Host if root.beat.is_input => format!(" It all began with your edit {event}."),
            _ => String::new(),
        }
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

    /// Of the beliefs that a frame rests on, the latest that was concluded for a stated reason.
    fn deeper(&self, agent: AgentId, frame: &Frame) -> Option<String> {
        let mut waiting: Vec<(Spot, &Proof)> =
            frame.proofs().map(|(entry, proof)| (entry.spot, proof)).collect();
        let mut latest: Option<(Spot, String)> = None;
        while let Some((spot, proof)) = waiting.pop() {
            match &proof.ground {
                Ground::Rule { .. } => {
                    waiting.extend(proof.children.iter().map(|child| (spot, child)))
                }
                Ground::Belief { belief, literal, at } if *at == Location::NOWHERE => {
                    let sentence = self.voice.says(agent, literal).and_then(|claim| {
                        let acquired = self.acquisition(agent, *belief, spot)?;
                        Some((
                            acquired.spot,
                            format!("{claim} because {}", self.stated_reason(&acquired)?),
                        ))
                    });
                    latest = latest.max(sentence);
                }
                _ => {}
            }
        }
        latest.map(|(_, sentence)| sentence)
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
            Some(Cause::Percept) => " because of what it perceived.".into(),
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
            Some(Cause::Goal(_)) => " because a goal failed or changed its state.".into(),
            _ => ".".into(),
        }
    }
}
