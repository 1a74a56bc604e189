//! Completing a command from what the session holds.

use std::collections::BTreeSet;

use super::command::{COMMANDS, Verb};
use super::{Call, words};
use crate::agentspeak::term::{Term, TriggerKind};
use crate::debug::{Session, breakpoint, mind, voice};
use crate::game::GameEvent;

const PERFORMATIVES: [&str; 7] =
    ["tell", "untell", "signal", "achieve", "unachieve", "askOne", "askAll"];

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

impl Session {
    /// The whole lines that continue the last word of `line`, in order.
    pub(crate) fn complete(&self, line: &str) -> Vec<String> {
        let is_in_word = |c: char| c.is_alphanumeric() || "_./:".contains(c);
        let before = line.trim_end_matches(is_in_word);
        let begun = &line[before.len()..];
        let candidates = match Call::read(before) {
            Ok(call) => self.candidates(call),
            Err(_) if before.trim().is_empty() => {
                owned(COMMANDS.iter().map(|command| command.name))
            }
            Err(_) => Vec::new(),
        };
        let fitting: BTreeSet<_> =
            candidates.into_iter().filter(|word| word.starts_with(begun)).collect();
        fitting.into_iter().map(|word| format!("{before}{word}")).collect()
    }

    fn candidates(&self, call: Call<'_>) -> Vec<String> {
        let agents =
            || self.agents().into_iter().map(|agent| self.name(agent).to_lowercase()).collect();
        if call.rest.matches('(').count() > call.rest.matches(')').count() {
            return agents();
        }
        match (call.command.verb, &words(call.rest)[..]) {
            (Verb::Help, []) => owned(COMMANDS.iter().map(|command| command.name)),
            (Verb::Agent | Verb::Send, []) | (Verb::Break, [.., "by"]) => agents(),
            (Verb::Send, [_]) => owned(PERFORMATIVES),
            (Verb::Back, []) => owned(["step", "turn", "tick"]),
            (Verb::Force, []) | (Verb::Break, ["action"]) => self.action_names(),
            (Verb::Break, []) => {
                let files = self.files_of(self.selected());
                let files =
                    files.iter().filter_map(|file| Some(format!("{}:", file.rsplit('/').next()?)));
                files.chain(owned(breakpoint::KINDS)).collect()
            }
            (Verb::Break, ["event"]) => owned(GameEvent::KINDS),
            (Verb::Break, ["@" | "plan"]) => owned(
                mind::plans(self.world(), self.selected())
                    .filter_map(|plan| Some(plan.name()?.as_str())),
            ),
            (Verb::Q | Verb::Set | Verb::Teach | Verb::Forbid, cell)
            | (Verb::Break | Verb::Why, ["q", cell @ ..]) => {
                let Ok(table) = self.table() else { return Vec::new() };
                match cell {
                    [] => table.rows.iter().map(|row| row.state.to_string()).collect(),
                    [_] => table.actions.iter().map(Term::to_string).collect(),
                    _ => Vec::new(),
                }
            }
            (Verb::Goal, _) | (_, [.., "!"]) | (Verb::Break, ["goal" | "fail"]) => {
                self.triggers(TriggerKind::Achieve)
            }
            (Verb::Why, []) => [
                owned(["not", "idle", "failed", "here", "q"]),
                self.action_names(),
                self.belief_names(),
            ]
            .concat(),
            (Verb::Why, ["not"]) => [self.action_names(), self.belief_names()].concat(),
            (
                Verb::Query
                | Verb::Watch
                | Verb::Beliefs
                | Verb::Believe
                | Verb::Forget
                | Verb::Break
                | Verb::Send,
                _,
            ) => self.belief_names(),
            _ => Vec::new(),
        }
    }

    fn action_names(&self) -> Vec<String> {
        owned(voice::action_names(self.world()))
    }

    fn triggers(&self, kind: TriggerKind) -> Vec<String> {
        let plans = mind::plans(self.world(), self.selected()).filter(|plan| plan.kind == kind);
        owned(plans.filter_map(|plan| Some(plan.trigger.name()?.as_str())))
    }

    fn belief_names(&self) -> Vec<String> {
        let held = mind::agent(self.world(), self.selected())
            .into_iter()
            .flat_map(|it| it.mind().beliefs().predicates());
        [
            owned(held.map(|predicate| predicate.functor.name.as_str())),
            self.triggers(TriggerKind::BeliefAdded),
        ]
        .concat()
    }
}
