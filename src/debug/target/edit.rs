//! Changes that a person makes to a running mind.

use crate::agentspeak::load::{parse_code, parse_term};
use crate::agentspeak::system::System;
use crate::agentspeak::term::{Form, Symbol, Term};
use crate::agentspeak::trace::{AgentId, Trace};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};

/// Terms are kept as they were typed, so that a recording can hold them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    /// A fact or a rule.
    Believe(String),
    /// Every fact that matches, whatever its source.
    Forget(String),
    Goal(String),
    Message {
        from: String,
        performative: String,
        content: String,
    },
}

impl Edit {
    /// Edits the agent of this name. An edit that is refused changes nothing.
    pub(crate) fn apply(
        &self,
        system: &mut System,
        agent: &str,
        trace: &mut Trace,
    ) -> Result<(), Diagnostics> {
        let id = find(system, agent)?;
        match self {
            Self::Believe(text) => {
                let rule = parse_code(text).ok().filter(|code| code.as_form() == Some(Form::Rule));
                let clause = rule.map_or_else(|| literal(text), Ok)?;
                system.reasoner(id, trace).believe(clause);
            }
            Self::Forget(text) => {
                if system.reasoner(id, trace).forget(&literal(text)?) == 0 {
                    let title = format!("{agent} has no belief that matches `{text}`");
                    return Err(Diagnostic::error(title).into());
                }
            }
            Self::Goal(text) => {
                let goal = literal(text.trim_start().trim_start_matches('!'))?;
                system.reasoner(id, trace).post_goal(goal);
            }
            Self::Message { from, performative, content } => {
                let (to, content) = (system.platform().name(id), parse_term(content)?);
                let mut sender = system.reasoner(find(system, from)?, trace);
                let sent = sender.send(to, Symbol::new(performative), content);
                sent.map_err(|fault| Diagnostic::error(fault.to_string()))?;
            }
        }
        Ok(())
    }
}

fn find(system: &System, name: &str) -> Result<AgentId, Diagnostic> {
    system.platform().find(Symbol::new(name)).ok_or_else(|| {
        let names = system.agents().map(|(id, _)| system.platform().name(id).as_str());
        Diagnostic::error(format!("there is no agent called `{name}`"))
            .hint(did_you_mean(name, names))
    })
}

fn literal(text: &str) -> Result<Term, Diagnostics> {
    let term = parse_term(text)?;
    if term.functor().is_none() {
        let error = Diagnostic::error(format!("`{text}` is not a literal"));
        return Err(error.hint("write a name with any arguments, such as trusted(red)").into());
    }
    Ok(term)
}
