//! What the console allows in a read-only session, whose user may be a guest on this machine.

use super::call::Call;
use super::command::Verb;
use crate::debug::read_only::READ_ONLY;
use crate::debug::session::Session;
use crate::files::Diagnostic;

/// Of breakpoints and watches together.
const MOST_STOPS: usize = 32;

impl Verb {
    /// Whether it leaves the run as it is, and touches no file.
    pub(super) fn only_looks(self) -> bool {
        use Verb::*;
        match self {
            Agent | Step | Cycle | Turn | Tick | Into | Over | Out | Back | Goto | Continue
            | Reverse | Break | Delete | Watch | Unwatch | Why | Depth | Query | Beliefs
            | Events | Desires | Intentions | Plans | Q | Where | Log | Messages | Warnings
            | Trust | Map | Help => true,
            Believe | Forget | Goal | Send | Set | Teach | Forbid | Force | Branch | Diff
            | Reload | Trace | Save => false,
        }
    }
}

pub(super) fn check(session: &Session, call: Call<'_>) -> Result<(), Diagnostic> {
    let Call { command, rest } = call;
    let stops = session.breakpoints.iter().count() + session.watches.count();
    let problem = match command.verb {
        verb if !verb.only_looks() => format!("`{}` is refused", command.name),
        Verb::Break | Verb::Watch if !rest.is_empty() && stops >= MOST_STOPS => {
            format!("there can be {MOST_STOPS} breakpoints and watches")
        }
        // They can build large terms, and make up names that are never freed.
        Verb::Break | Verb::Watch | Verb::Why | Verb::Query if names_internal_action(rest) => {
            "a formula cannot call an internal action".to_owned()
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(format!("{problem}: {READ_ONLY}")))
}

/// A dot is otherwise part of a number or of a file's name.
fn names_internal_action(text: &str) -> bool {
    let is_harmless = |after: &str| {
        after.is_empty() || after.starts_with("asl:") || after.starts_with(char::is_numeric)
    };
    !text.split('.').skip(1).all(is_harmless)
}
