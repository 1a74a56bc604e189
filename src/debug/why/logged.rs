//! Why a line of the game's log came about.

use super::deeds::dated;
use super::failure::{is_refusal, no_plan};
use super::{Explanation, Inquiry, Node, NodeKind};
use crate::agentspeak::trace::{ActionId, AgentId, Record};
use crate::arena;
use crate::debug::Moment;
use crate::debug::history::{Entry, RecordId, Topic};
use crate::debug::voice::{self};
use crate::game::{GameEvent, Logged, Stall};
use crate::learn::names;

/// The percepts with which a game asks for a choice.
const QUESTIONS: &[&str] =
    &["turn", "speak", "ballot", "dispute", "advantage", names::NEW_ST.text()];

impl Inquiry<'_> {
    pub(super) fn game_event(&self, index: usize) -> Explanation {
        let (Some(game), Some(narrator)) = (self.now.world.simulation(), self.voice.narrator())
        else {
            return Explanation::plain("There is no game here.");
        };
        let Some(line) = self.now.world.log().get(index) else {
            return Explanation::plain("That has not happened yet.");
        };
        let moment = self.history.ledger.events[index].0;
        let said = narrator.event(&line.event);
        let agent = line.event.actor().map(|seat| game.agent_of(seat));
        let ground = |kind, text: &str| {
            let node = Node { agent, moment: Some(moment), ..Node::new(kind, text) };
            Explanation::new(format!("{}: {text}.", dated(&said, line.tick)), vec![node])
        };
        match (line.event, game.cause(index)) {
            (
                GameEvent::Expelled { .. }
                | GameEvent::Acquitted { .. }
                | GameEvent::NobodyExpelled { .. },
                _,
            ) => self.verdict(index, &said),
            (_, Some(arena::Chooser::Human)) => {
                ground(NodeKind::Human, "a human player chose that")
            }
            (_, Some(arena::Chooser::Forced)) => ground(NodeKind::Human, "you forced that action"),
            (_, Some(arena::Chooser::Agent { agent, request }))
                if let Some(entry) = self.action(agent, request, moment) =>
            {
                self.game_action(&entry, index)
            }
            (GameEvent::Stalled { seat, reason: Stall::UnknownAction }, _)
                if let Some(entry) = self.unknown_action(game.agent_of(seat), moment) =>
            {
                self.game_action(&entry, index)
            }
            (GameEvent::Ended(_), _) => {
                let node = Node::new(NodeKind::Note, "the rules of the game brought that about");
                let node = Node { moment: Some(moment), ..node };
                Explanation::new(format!("{said}. That was at tick {}.", line.tick), vec![node])
            }
            (GameEvent::Stalled { seat, .. }, _) => self.stall(game.agent_of(seat), &said, moment),
            _ if moment == Moment::START => {
                ground(NodeKind::Random, "the scenario and the seed decide the set-up")
            }
            _ => ground(NodeKind::Note, "the rules of the game brought that about"),
        }
    }

    /// The first line of the game's log that an action has led to.
    pub(super) fn line_of(&self, acted: &Entry) -> Option<usize> {
        let (Record::Acted { action, term, .. }, Some(game)) =
            (acted.record(), self.now.world.simulation())
        else {
            return None;
        };
        let cause = Some(arena::Chooser::Agent { agent: acted.agent(), request: *action });
        let log = self.now.world.log();
        // An action that the game does not know is logged with no cause.
        let unknown = game
            .seat_of(acted.agent())
            .filter(|_| game.vocabulary().action(term).is_none())
            .map(|seat| GameEvent::Stalled { seat, reason: Stall::UnknownAction });
        (acted.beat.events.start..log.len())
            .find(|&line| game.cause(line) == cause || Some(log[line].event) == unknown)
    }

    pub(super) fn action(&self, agent: AgentId, id: ActionId, moment: Moment) -> Option<Entry> {
        let mut actions = self.history.search(Topic::actions(agent), RecordId::end_of(moment));
        actions
            .find(|entry| matches!(entry.record(), Record::Acted { action, .. } if *action == id))
    }

    /// The latest action by a moment that is not one of the game's.
    fn unknown_action(&self, agent: AgentId, moment: Moment) -> Option<Entry> {
        let vocabulary = self.now.world.simulation()?.vocabulary();
        self.history.search(Topic::actions(agent), RecordId::end_of(moment)).find(|entry| {
            matches!(entry.record(), Record::Acted { term, .. } if vocabulary.action(term).is_none())
        })
    }

    /// An action, told as the first line of the log that it led to, and then as line `index`.
    fn game_action(&self, acted: &Entry, index: usize) -> Explanation {
        let Some(narrator) = self.voice.narrator() else { return self.record(acted) };
        let log = self.now.world.log();
        let own = &log[self.line_of(acted).unwrap_or(index)];
        let headline = match own.event {
            event if is_refusal(event) => {
                let (told, tried) = (narrator.event(&own.event), self.voice.deed(acted.record()));
                format!("{told}. It {}", dated(&tried.replacen("did", "tried", 1), own.tick))
            }
            // The log tells of the finding, but the reason is a reason for reporting it.
            GameEvent::MeetingCalled { body: Some(_), .. } => {
                dated(&format!("{} reported a body", self.voice.name(acted.agent())), own.tick)
            }
            event => match narrator.event(&event) {
                // An outcome after a comma is not what the reason is a reason for.
                told if told.contains(", ") && !matches!(event, GameEvent::Said { .. }) => {
                    format!("At tick {} {told}; it did so", own.tick)
                }
                told => dated(&told, own.tick),
            },
        };
        let mut explanation = self.account(acted, &headline);
        let asked = &log[index].event;
        let is_aftermath = asked.actor().is_none() && !matches!(asked, GameEvent::Counted { .. });
        if is_aftermath {
            explanation.summary = format!("{}. {}", narrator.event(asked), explanation.summary);
        }
        explanation
    }

    /// The outcome of a dispute or a ballot, by the votes that made it.
    fn verdict(&self, index: usize, said: &str) -> Explanation {
        use GameEvent::{Accused, Answered, MeetingCalled, Voted};
        let log = self.now.world.log();
        let opens = |line: &Logged| matches!(line.event, Accused { .. } | MeetingCalled { .. });
        let start = log[..index].iter().rposition(opens).unwrap_or(index);
        let counts =
            |at: &usize| matches!(log[*at].event, Accused { .. } | Answered { .. } | Voted { .. });
        let nodes = (start..index).filter(counts).map(|at| {
            let Explanation { summary, nodes } = self.game_event(at);
            let (agent, moment) =
                nodes.first().map_or((None, None), |first| (first.agent, first.moment));
            Node { agent, moment, ..Node::new(NodeKind::Action, summary).with(nodes) }
        });
        let against = log[start..index].iter().filter_map(|line| match line.event {
            Answered { seat, answer: crate::game::Answer::Agree, .. } => Some(seat.to_string()),
            Voted { seat, against }
                if against.is_some() && against == log[index].event.subject() =>
            {
                Some(seat.to_string())
            }
            _ => None,
        });

        let summary = match log[index].event {
            GameEvent::Expelled { seat, .. } => {
                format!(
                    "{seat} was expelled at tick {} by the vote of {}.",
                    log[index].tick,
                    voice::listed(against)
                )
            }
            _ => format!("Tick {}: {said}.", log[index].tick),
        };
        Explanation::new(summary, nodes.collect())
    }

    /// A lost turn, with the event that no plan took up just before it.
    fn stall(&self, agent: AgentId, said: &str, moment: Moment) -> Explanation {
        let then = self.history.position(moment);
        let mut explanation = Inquiry::new(self.history, &then).idle(agent);
        let last_steps =
            [moment, moment.previous()].map(|moment| Entry::all(moment, self.history.beat(moment)));
        let mut last_records = last_steps.into_iter().flat_map(Iterator::rev);
        let ignored = last_records
            .find(|entry| entry.agent() == agent && entry.is_unhandled_news() && is_asking(entry));
        let (clause, nodes) = match ignored.as_ref().map(|entry| (entry, entry.record())) {
            Some((entry, Record::Selected(selection))) => {
                (no_plan(selection), self.passed_over(entry, selection))
            }
            Some((entry, Record::Raised { trigger, .. })) => (
                format!("it has no plan for {}", voice::event(trigger)),
                vec![self.record_node(entry)],
            ),
            _ => {
                return Explanation {
                    summary: format!("{said}. {}", explanation.summary),
                    ..explanation
                };
            }
        };
        let has_more = !explanation.nodes.is_empty();
        let more = if has_more { format!(" {}", explanation.summary) } else { String::new() };
        explanation.nodes.splice(..0, nodes);
        Explanation::new(format!("{said}, and {clause}.{more}"), explanation.nodes)
    }
}

/// Whether a record is about a percept that asks a seat to choose, rather than one that informs it.
fn is_asking(entry: &Entry) -> bool {
    let trigger = match entry.record() {
        Record::Raised { trigger, .. } => trigger,
        Record::Selected(selection) => &selection.trigger,
        _ => return false,
    };
    trigger.literal.name().is_some_and(|name| QUESTIONS.contains(&name.as_str()))
}
