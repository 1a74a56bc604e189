//! Messages, and the system of agents.

use std::time::Duration;

use super::{InternalAction, command, query};
use crate::agentspeak::agent::{Reasoner, Slot, milliseconds};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Symbol, Term};
use crate::agentspeak::trace::MessageId;

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".send", 3..=5, send),
    query(".my_name", 1..=1, |context, args| {
        context.answer(&args[0], Term::Atom(context.world.name(context.agent)))
    }),
    command(".stopMAS", 0..=2, |agent, _, args| {
        agent.world.check_may_govern()?;
        agent.world.stop_after(args.first().map_or(Ok(Duration::ZERO), milliseconds)?);
        Ok(())
    }),
];

fn name(term: &Term) -> Result<Symbol, Fault> {
    let from_string = || term.as_str().filter(|_| Symbol::has_room()).map(Symbol::new);
    term.name()
        .or_else(from_string)
        .ok_or_else(|| Fault::bad_argument(format!("{term} is not a name")))
}

fn send(agent: &mut Reasoner<'_>, slot: Slot, args: &[Term]) -> Result<(), Fault> {
    let (to, performative, content) = (&args[0], name(&args[1])?, args[2].detached());
    let receivers: smallvec::SmallVec<[Symbol; 4]> = if to.is_list() {
        to.items().map(name).collect::<Result<_, _>>()?
    } else {
        [name(to)?][..].into()
    };
    let is_question = matches!(performative, Symbol::ASK_ONE | Symbol::ASK_ALL | Symbol::ASK_HOW);
    if let Some(answer) = args.get(3).filter(|_| is_question) {
        let timeout = args.get(4).map(milliseconds).transpose()?;
        return agent.ask(
            slot,
            (&receivers, to.is_list()),
            (performative, content),
            answer.clone(),
            timeout,
        );
    }
    for &receiver in &receivers {
        match args.get(3).and_then(Term::as_number) {
            Some(question) => {
                agent.reply(receiver, performative, content.clone(), MessageId(question as u64))?
            }
            None => agent.send(receiver, performative, content.clone())?,
        };
    }
    Ok(())
}
