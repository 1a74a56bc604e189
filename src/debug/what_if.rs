//! Inputs and reloads, and the branches that they open.

use std::rc::Rc;

use super::branches::{Branch, Fork};
use super::history::{History, Position};
use super::input_script::{InputScript, Scripted};
use super::origin::{Origin, new_history};
use super::session::Session;
use super::target::{Edit, InjectedStep, Input, TargetState};
use super::time::Moment;
use crate::debug::target::no_minds;
use crate::files::{Diagnostic, Diagnostics};

const RELOADED: &str = "reloaded";

/// Carries out an input. An edit, and any input in the past, opens a branch.
pub(crate) fn apply(session: &mut Session, input: Input) -> Result<(), Diagnostics> {
    let now = session.now();
    let follows_edit = session.branches.current().parent.is_some_and(|fork| {
        let since = session.history().inputs().filter(|(moment, ..)| *moment > fork.shared);
        since.count() as u64 == now.0 - fork.shared.0
    });
    if !session.is_rewound() && (follows_edit || !input.is_what_if()) {
        session.branches.history_mut().inject(&mut session.at, InjectedStep::Input(input))?;
        session.branches.forget_differences();
        session.firing = None;
        return Ok(());
    }
    let name = branch_name(session.target(), &input);
    let (mut history, mut at) = (session.history().cut_at(&session.at), session.at.clone());
    history.inject(&mut at, InjectedStep::Input(input))?;
    let origin = Rc::clone(&session.branches.current().origin);
    Ok(open_branch(session, &name, origin, now, (history, at))?)
}

fn branch_name(target: &TargetState, input: &Input) -> String {
    let described = |action| target.describe_action(action).unwrap_or_default();
    match input {
        Input::Act { action, .. } => format!("you {}", described(action)),
        Input::Reply { agent, .. } => format!("{} replies", target.agent_name(*agent)),
        Input::TakeSeat(agent) | Input::JoinSeat(agent) => {
            format!("you take {}'s seat", target.agent_name(*agent))
        }
        Input::StandIn(agent) => format!("{}'s bot stands in", target.agent_name(*agent)),
        Input::HandBack(agent) => format!("you leave {}'s seat", target.agent_name(*agent)),
        Input::Force { agent, action } => {
            format!("{} must {}", target.agent_name(*agent), described(action))
        }
        Input::Edit { agent, edit: Edit::Believe(belief) } => format!("{agent} +{belief}"),
        Input::Edit { agent, edit: Edit::Forget(belief) } => format!("{agent} -{belief}"),
        Input::Edit { agent, edit: Edit::Goal(goal) } => {
            format!("{agent} !{}", goal.trim_start_matches('!'))
        }
        Input::Edit { agent, edit: Edit::Message { from, performative, content } } => {
            format!("{from} to {agent}: {performative} {content}")
        }
    }
}

fn open_branch(
    session: &mut Session,
    name: &str,
    origin: Rc<dyn Origin>,
    shared: Moment,
    (history, at): (History, Position),
) -> Result<(), Diagnostic> {
    let fork = Fork { branch: session.branches.number(), shared, tick: session.tick() };
    session.branches.open(Branch::new(name, origin, history, Some(fork)), session.at.moment)?;
    session.move_to(at);
    Ok(())
}

/// Goes to where another branch was left.
pub(super) fn switch_branch(session: &mut Session, branch: usize) -> Result<(), Diagnostic> {
    let left_at = session.branches.switch(branch, session.at.moment)?;
    session.seek(left_at);
    Ok(())
}

/// Reads the sources again and replays to the same time, as a branch. An error changes nothing.
/// Gives a notice if an input could not be replayed.
pub(super) fn reload(session: &mut Session) -> Result<Option<String>, Diagnostics> {
    session.minds().ok_or_else(no_minds)?;
    let origin = session.origin().reload()?;
    let inputs = session.history().inputs().filter(|(moment, ..)| *moment <= session.now());
    let mut script = InputScript::new(inputs.map(|(_, clock, input)| Scripted::of(clock, input)));
    let mut history = new_history(&*origin, session.seed())?;
    let mut at = history.position(Moment::START);
    let goal = session.target().clock();
    while (at.target.clock() < goal || !script.is_done()) && script.advance(&mut history, &mut at) {
    }
    let lost = (!script.is_done()).then(|| {
        format!("An input at tick {} no longer fits, so the replay stops there.", at.target.tick())
    });
    // One reload after another would otherwise use up the branches.
    if session.branches.current().name == RELOADED
        && session.history().inputs().next().is_none()
        && let Some(left_at) = session.branches.discard_newest()
    {
        session.seek(left_at);
    }
    open_branch(session, RELOADED, origin, Moment::START, (history, at))?;
    Ok(lost)
}
