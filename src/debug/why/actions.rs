//! Why something did happen: an action, a belief, a goal or a message.

use super::cells::explain_cell;
use super::commitments::explain_commitment;
use super::events::explain_event;
use super::explanation::Explanation;
use super::failure::explain_failure;
use super::frames::{Frame, chain_from};
use super::idle::explain_idle;
use super::inquiry::Inquiry;
use super::lookups::{
    cause_of, event_of, has_failed, last_call, past_actions, term_of, unheard_outcome,
};
use super::plan_nodes::chain_nodes;
use super::reason::{Held, Reason};
use super::reasons::grounds;
use super::record::explain_with_headline;
use super::record_nodes::proof_at;
use super::summary::{Headline, summarise};
use crate::agentspeak::term::{Location, Term};
use crate::agentspeak::trace::{AgentId, Cause, Evidence, Ground, Proof, Record, Site};
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::mind;
use crate::debug::phrases::{bare, dated, written};
use crate::files::has_extension;
use crate::learn::names;

pub(super) fn explain_last_action(inquiry: &Inquiry<'_>, agent: AgentId) -> Explanation {
    let mut events = inquiry.now.target.events(0..inquiry.now.target.event_count());
    if let Some((index, _)) = events.rfind(|(_, it)| it.tick > 0 && it.actor == Some(agent)) {
        // A mind may ask for its next action before the target asks for it.
        let logged = inquiry.history.listings.events[index].0;
        let ahead =
            past_actions(inquiry, agent).next().filter(|(entry, _)| entry.id.moment > logged);
        return ahead.map_or_else(
            || explain_event(inquiry, index),
            |(entry, _)| explain_record(inquiry, &entry),
        );
    }

    let last_step = || inquiry.history.search(Topic::steps(agent), inquiry.present()).next();
    match last_outward(inquiry, agent).or_else(last_step) {
        Some(entry) => explain_record(inquiry, &entry),
        None => explain_idle(inquiry, agent).after("It has done nothing yet."),
    }
}

/// An agent's latest action. With no world to act on, printing and sending count too.
pub(super) fn last_outward(inquiry: &Inquiry<'_>, agent: AgentId) -> Option<Entry> {
    if inquiry.now.target.declarations().actions.is_some()
        && let Some((acted, _)) = past_actions(inquiry, agent).next()
    {
        return Some(acted);
    }
    last_call(inquiry, agent, |call| {
        let name = call.name().map_or("", |name| name.as_str());
        !name.contains('.') || [".print", ".println", ".send", ".broadcast"].contains(&name)
    })
}

/// Why any record came about.
pub(super) fn explain_record(inquiry: &Inquiry<'_>, entry: &Entry) -> Explanation {
    let name = inquiry.wording.name(entry.agent());
    match entry.record() {
        Record::Failed { .. } => explain_failure(inquiry, entry),
        Record::Committed { .. } | Record::Released { .. } => explain_commitment(inquiry, entry),
        Record::Selected(selection) => {
            let site = Site {
                intention: selection.intention,
                frame: selection.event,
                at: Location::NOWHERE,
            };
            let chain = chain_from(inquiry, entry.agent(), site, RecordId::end_of(entry.id.moment));
            let headline = dated(
                &format!("{name} {}", inquiry.wording.describe(entry.record())),
                entry.tick(),
            );
            Explanation::new(
                summarise(inquiry, &Headline::new(headline), entry.agent(), &chain),
                chain_nodes(inquiry, &chain),
            )
        }
        Record::Acted { .. } if let Some(line) = event_of(inquiry, entry) => {
            explain_event(inquiry, line)
        }
        record => explain_with_headline(
            inquiry,
            entry,
            Headline::new(dated(&inquiry.wording.clause(entry.agent(), record), entry.tick())),
        ),
    }
}

/// `None` if it does not hold.
pub(super) fn explain_belief(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    literal: &Term,
) -> Option<Explanation> {
    let evidence = mind::explain(&inquiry.now.target, agent, literal)?;
    evidence.failed.is_none().then(|| held_belief(inquiry, agent, literal, &evidence))
}

fn held_belief(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
    literal: &Term,
    evidence: &Evidence,
) -> Explanation {
    let name = inquiry.wording.name(agent);
    let because = |proof: &[Proof]| {
        let held = grounds(inquiry, agent, proof).unwrap_or(Reason::Held(Held::Unconditional));
        inquiry.words(agent).clause(&held)
    };
    let mut nodes = proof_at(inquiry, agent, inquiry.present(), &evidence.proof);
    let [proof] = &evidence.proof[..] else {
        let summary =
            format!("For {name}, {} holds because {}.", written(literal), because(&evidence.proof));
        return Explanation::new(summary, nodes);
    };
    if let Some([state, action, _]) = names::ST_ACT.arguments(&proof.goal) {
        return explain_cell(inquiry, agent, state, action, inquiry.now.moment);
    }
    let headline = format!("{name} believes {}", bare(&proof.goal));
    let summary = match &proof.ground {
        Ground::Belief { belief, at, .. } => {
            match inquiry.history.acquisition(agent, *belief, inquiry.present()) {
                Some(entry) => {
                    return explain_with_headline(
                        inquiry,
                        &entry,
                        Headline::new(format!("{headline}, since tick {},", entry.tick())),
                    );
                }
                None if has_extension(at.file.as_str(), "ron") => {
                    format!("{headline} because {} gave it that belief at the start.", at.file)
                }
                None => format!("{headline} because its program starts with that belief."),
            }
        }
        Ground::Rule { .. } => {
            format!("{headline} by a rule, because {}.", because(&proof.children))
        }
        Ground::Gathered => format!("For {name}, {}.", because(&evidence.proof)),
        _ => format!("For {name}, {} holds.", written(&proof.goal)),
    };
    nodes.iter_mut().for_each(|node| node.open = true);
    Explanation::new(summary, nodes)
}

pub(super) fn explain_last_failure(inquiry: &Inquiry<'_>, agent: AgentId) -> Explanation {
    let failed = inquiry.history.search(Topic::failures(agent), inquiry.present()).next();
    let is_later = |&line: &usize| {
        failed.as_ref().is_none_or(|it| it.id.moment < inquiry.history.listings.events[line].0)
    };
    match (unheard_refusal(inquiry, agent).filter(is_later), failed) {
        (Some(line), _) => {
            let Explanation { summary, nodes, .. } = explain_event(inquiry, line);
            Explanation::new(format!("{summary} Its plan fails when it next thinks."), nodes)
        }
        (None, Some(entry)) => explain_failure(inquiry, &entry),
        (None, None) => {
            Explanation::plain(format!("Nothing has failed for {}.", inquiry.wording.name(agent)))
        }
    }
}

fn unheard_refusal(inquiry: &Inquiry<'_>, agent: AgentId) -> Option<usize> {
    unheard_outcome(inquiry, agent).filter(|&line| has_failed(&inquiry.now.target, line))
}

/// An agent's last action, and the plans that led to it, innermost first.
pub(in crate::debug) fn last_decision_frames(
    inquiry: &Inquiry<'_>,
    agent: AgentId,
) -> Option<(Entry, Term, Vec<Frame>)> {
    let entry = last_outward(inquiry, agent)?;
    let Cause::Step(site) = cause_of(entry.record())? else { return None };
    let (action, frames) =
        (term_of(entry.record())?.clone(), chain_from(inquiry, agent, site, entry.id).frames);
    Some((entry, action, frames))
}
