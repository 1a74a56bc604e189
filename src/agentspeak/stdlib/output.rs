//! Printing.

use super::{InternalAction, query};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::system::{Output, Utterance};
use crate::agentspeak::term::Term;

pub(super) const ACTIONS: &[InternalAction] = &[query(".print", 0..=usize::MAX, print)];

fn print(context: &mut Context<'_>, args: &[Term]) -> Result<Answer, Fault> {
    let text = args.iter().map(|arg| arg.as_str().map_or_else(|| arg.to_string(), String::from));
    let utterance = Utterance::Print(text.collect());
    context.world.emit(Output { agent: context.agent, utterance });
    Ok(Answer::Yes)
}
