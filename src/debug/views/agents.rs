//! Who the agents are, and what they run.

use indexmap::IndexSet;

use crate::agentspeak::trace::AgentId;
use crate::debug::mind;
use crate::debug::session::Session;
use crate::debug::target::Profile;
use crate::files::printable;

/// "methodical impostor", "teacher", or the file of an agent that has no profile.
pub(crate) fn role_label(session: &Session, agent: AgentId) -> String {
    let label = match session.target().profile(agent) {
        Some(Profile { program, role: Some(role), .. }) if !program.ends_with(role) => {
            format!("{program} {role}")
        }
        Some(profile) => profile.program.to_owned(),
        None => {
            let files = files_of(session, agent);
            files.first().and_then(|file| file.rsplit('/').next()).unwrap_or_default().to_owned()
        }
    };
    printable(&label).into_owned()
}

/// The sources of an agent's plans, its own file first.
pub(crate) fn files_of(session: &Session, agent: AgentId) -> Vec<String> {
    let own = session.target().profile(agent).map(|profile| profile.file);
    let of_plans = mind::plans(session.target(), agent).filter(|plan| plan.at.line > 0);
    let names: IndexSet<_> =
        own.into_iter().chain(of_plans.map(|plan| plan.at.file.as_str())).collect();
    let mut files: Vec<String> = names.into_iter().map(str::to_owned).collect();
    if own.is_none() {
        let stem = format!("{}.asl", session.target().agent_name(agent));
        files.sort_by_key(|file| !file.ends_with(&stem));
    }
    files
}

pub(crate) fn source_text<'a>(session: &'a Session, file: &str) -> Option<&'a str> {
    let mut sources = session.origin().library().sources();
    sources.find(|source| source.name() == file).map(|source| source.text())
}

/// The agent that reasoned or acted last.
pub(crate) fn acting(session: &Session) -> Option<AgentId> {
    session.history().steps_back(session.now()).take(8).find_map(|(_, step)| {
        step.actor.or_else(|| session.target().events(step.events.clone()).next()?.1.actor)
    })
}
