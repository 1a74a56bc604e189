//! From a line of text to the function that carries it out.

use serde_json::json;

use super::asking::{ask_mind, ask_why, choose_agent, last_state_notice, set_depth};
use super::call::{Call, find};
use super::command::{COMMANDS, Command, Verb};
use super::cycle::show_cycle;
use super::editing::{choose_branch, edit_cell, edit_mind, force, reload_sources, show_difference};
use super::listing::{
    list_beliefs, list_desires, list_events, list_intentions, list_log, list_messages, list_plans,
    list_values, list_warnings, show_source,
};
use super::moving::{
    go_to, list_breakpoints, list_watches, move_back, move_forward, report_move, set_breakpoint,
    set_watch,
};
use super::read_only;
use super::reply::Reply;
use super::trace_file::{extend_trace_file, start_trace_file};
use crate::debug::breakpoint::FORMS;
use crate::debug::breakpoint_list::Breakpoints;
use crate::debug::navigate::{reverse, run};
use crate::debug::report::Report;
use crate::debug::session::Session;
use crate::debug::time::StepSize;
use crate::debug::watches::Watches;
use crate::files::{Diagnostic, Diagnostics};

pub(crate) fn execute(session: &mut Session, line: &str) -> Result<Reply, Diagnostics> {
    let call = Call::read(line)?;
    if session.is_read_only() {
        read_only::check(session, call)?;
    }
    if call.command.arguments.is_empty() {
        call.exactly::<0>()?;
    }
    let reply = carry_out(session, call)?;
    extend_trace_file(session)?;
    Ok(reply)
}

/// Makes `why` unfold every node, as a script's JSON wants.
pub(crate) fn unfold_fully(session: &mut Session) {
    session.settings.depth = Some(usize::MAX);
}

fn carry_out(session: &mut Session, call: Call<'_>) -> Result<Reply, Diagnostics> {
    let report = match call.command.verb {
        Verb::Step => return move_forward(session, call, StepSize::Cycle),
        Verb::Cycle => show_cycle(session, call)?,
        Verb::Turn => return move_forward(session, call, StepSize::Turn),
        Verb::Tick => return move_forward(session, call, StepSize::Tick),
        Verb::Into => return move_forward(session, call, StepSize::Into),
        Verb::Over => return move_forward(session, call, StepSize::Over),
        Verb::Out => return move_forward(session, call, StepSize::Out),
        Verb::Back => return move_back(session, call),
        Verb::Goto => return go_to(session, call),
        Verb::Continue => return Ok(report_move(session, run)),
        Verb::Reverse => return Ok(report_move(session, reverse)),
        Verb::Why => return ask_why(session, call),
        Verb::Depth => set_depth(session, call)?,
        Verb::Query => ask_mind(session, call)?,
        Verb::Agent => choose_agent(session, call)?,
        Verb::Break => set_breakpoint(session, call)?,
        Verb::Delete => {
            match call.number(call.rest)? {
                Some(id) => session.breakpoints.delete(id)?,
                None => session.breakpoints = Breakpoints::default(),
            }
            list_breakpoints(session)
        }
        Verb::Watch => set_watch(session, call)?,
        Verb::Unwatch => {
            match call.number(call.rest)? {
                Some(id) => session.watches.delete(id)?,
                None => session.watches = Watches::default(),
            }
            list_watches(session)
        }
        Verb::Beliefs => list_beliefs(session, call.rest)?.warning(last_state_notice(session)),
        Verb::Events => list_events(session)?.warning(last_state_notice(session)),
        Verb::Desires => list_desires(session)?.warning(last_state_notice(session)),
        Verb::Intentions => list_intentions(session)?.warning(last_state_notice(session)),
        Verb::Plans => list_plans(session, call.rest)?,
        Verb::Q => list_values(session, call)?,
        Verb::Where => show_source(session),
        Verb::Log => list_log(session, call.number(call.rest)?),
        Verb::Messages => list_messages(session),
        Verb::Warnings => list_warnings(session),
        Verb::Trust => session
            .target()
            .trust_report()
            .ok_or_else(|| Diagnostic::error("there is no game with minds in it here"))?,
        Verb::Map => session.target().map_report(session.selected()).ok_or_else(|| {
            Diagnostic::error(format!("{} has no seat in a game", session.name(session.selected())))
        })?,
        Verb::Believe | Verb::Forget | Verb::Goal | Verb::Send => edit_mind(session, call)?,
        Verb::Set | Verb::Teach | Verb::Forbid => edit_cell(session, call)?,
        Verb::Force => force(session, call)?,
        Verb::Branch => choose_branch(session, call)?,
        Verb::Diff => show_difference(session, call)?,
        Verb::Reload => reload_sources(session)?,
        Verb::Trace => start_trace_file(session, call.required()?)?,
        Verb::Save => {
            session.save(call.required()?.as_ref())?;
            Report::new(format!("Saved {}", call.rest), json!({ "file": call.rest }))
        }
        Verb::Help => help(call.rest, session.is_read_only())?,
    };
    Ok(Reply::Report(report))
}

fn help(name: &str, is_read_only: bool) -> Result<Report, Diagnostic> {
    let commands = if name.is_empty() { COMMANDS } else { std::slice::from_ref(find(name)?) };
    let commands = commands.iter().filter(|it| !is_read_only || it.verb.only_looks());
    let line = |command: &Command| match command.usage() {
        usage if usage.len() > 28 => format!("{usage}\n{:30}{}", "", command.does),
        usage => format!("{usage:30}{}", command.does),
    };
    let mut lines: Vec<_> = commands.clone().map(line).collect();
    lines.extend((name == "break").then(|| format!("For WHAT, {}.", FORMS)));
    let data = commands.map(|it| json!({ "usage": it.usage(), "does": it.does }));
    Ok(Report::new(lines.join("\n"), json!({ "commands": data.collect::<Vec<_>>() })))
}
