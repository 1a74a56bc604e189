//! Completing a command from what the session holds.

use std::collections::BTreeSet;

use super::call::Call;
use super::command::{COMMANDS, Verb};
use super::listing::selected_table;
use crate::agentspeak::term::{Term, TriggerKind};
use crate::debug::arguments::words;
use crate::debug::session::Session;
use crate::debug::views::files_of;
use crate::debug::{breakpoint, mind};

const PERFORMATIVES: [&str; 7] =
    ["tell", "untell", "signal", "achieve", "unachieve", "askOne", "askAll"];

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

/// The whole lines that continue the last word of `line`, in order.
pub(crate) fn complete(session: &Session, line: &str) -> Vec<String> {
    let is_in_word = |c: char| c.is_alphanumeric() || "_./:".contains(c);
    let before = line.trim_end_matches(is_in_word);
    let begun = &line[before.len()..];
    let candidates = match Call::read(before) {
        Ok(call) => candidates_for(session, call),
        Err(_) if before.trim().is_empty() => owned(COMMANDS.iter().map(|command| command.name)),
        Err(_) => Vec::new(),
    };
    let fitting: BTreeSet<_> =
        candidates.into_iter().filter(|word| word.starts_with(begun)).collect();
    fitting.into_iter().map(|word| format!("{before}{word}")).collect()
}

fn candidates_for(session: &Session, call: Call<'_>) -> Vec<String> {
    let agents =
        || session.agents().into_iter().map(|agent| session.name(agent).to_lowercase()).collect();
    if call.rest.matches('(').count() > call.rest.matches(')').count() {
        return agents();
    }
    match (call.command.verb, &words(call.rest)[..]) {
        (Verb::Help, []) => owned(COMMANDS.iter().map(|command| command.name)),
        (Verb::Agent | Verb::Send, []) | (Verb::Break, [.., "by"]) => agents(),
        (Verb::Send, [_]) => owned(PERFORMATIVES),
        (Verb::Back, []) => owned(["step", "turn", "tick"]),
        (Verb::Force, []) | (Verb::Break, ["action"]) => declared_actions(session),
        (Verb::Break, []) => {
            let files = files_of(session, session.selected());
            let files =
                files.iter().filter_map(|file| Some(format!("{}:", file.rsplit('/').next()?)));
            files.chain(owned(breakpoint::KINDS)).collect()
        }
        (Verb::Break, ["event"]) => {
            owned(session.target().declarations().event_kinds.iter().copied())
        }
        (Verb::Break, ["@" | "plan"]) => owned(
            mind::plans(session.target(), session.selected())
                .filter_map(|plan| Some(plan.name()?.as_str())),
        ),
        (Verb::Q | Verb::Set | Verb::Teach | Verb::Forbid, cell)
        | (Verb::Break | Verb::Why, ["q", cell @ ..]) => {
            let Ok(table) = selected_table(session) else { return Vec::new() };
            match cell {
                [] => table.rows.iter().map(|row| row.state.to_string()).collect(),
                [_] => table.actions.iter().map(Term::to_string).collect(),
                _ => Vec::new(),
            }
        }
        (Verb::Goal, _) | (_, [.., "!"]) | (Verb::Break, ["goal" | "fail"]) => {
            trigger_names(session, TriggerKind::Achieve)
        }
        (Verb::Why, []) => [
            owned(["not", "idle", "failed", "here", "q"]),
            declared_actions(session),
            belief_names(session),
        ]
        .concat(),
        (Verb::Why, ["not"]) => [declared_actions(session), belief_names(session)].concat(),
        (
            Verb::Query
            | Verb::Watch
            | Verb::Beliefs
            | Verb::Believe
            | Verb::Forget
            | Verb::Break
            | Verb::Send,
            _,
        ) => belief_names(session),
        _ => Vec::new(),
    }
}

fn declared_actions(session: &Session) -> Vec<String> {
    owned(mind::action_names(session.target()))
}

fn trigger_names(session: &Session, kind: TriggerKind) -> Vec<String> {
    let plans = mind::plans(session.target(), session.selected()).filter(|plan| plan.kind == kind);
    owned(plans.filter_map(|plan| Some(plan.trigger.name()?.as_str())))
}

fn belief_names(session: &Session) -> Vec<String> {
    let held = mind::agent(session.target(), session.selected())
        .into_iter()
        .flat_map(|it| it.mind().beliefs().predicates());
    [
        owned(held.map(|predicate| predicate.functor.name.as_str())),
        trigger_names(session, TriggerKind::BeliefAdded),
    ]
    .concat()
}
