//! Messages.

use smallvec::SmallVec;

use super::arguments::{as_event, bind, event, name, one_or_many};
use super::{InternalAction, command, plans};
use crate::agentspeak::agent::{Reasoner, Slot, milliseconds};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{Form, Symbol, Term};
use crate::agentspeak::trace::{MessageId, Trigger};

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".send", 3..=5, send),
    command(".broadcast", 2..=2, broadcast),
    command(".answers", 2..=2, |agent, slot, args| {
        let answers = agent.disclose_all(&args[0].detached())?;
        bind(agent, slot, &args[1], answers)
    }),
];

/// The content of a message, detached, with plans and events read from their strings.
#[inline]
fn content(performative: Symbol, written: &Term) -> Result<Term, Fault> {
    let trigger =
        |Trigger { kind, literal }| Term::form(Form::Trigger(kind), written.location(), [literal]);
    match performative {
        Symbol::TELL_HOW if written.is_list() => {
            Ok(Term::list(written.items().map(plans::plan).collect::<Result<Vec<_>, _>>()?))
        }
        Symbol::TELL_HOW => plans::plan(written),
        Symbol::ASK_HOW => event(written).map(trigger),
        Symbol::SIGNAL if as_event(written).is_some() => event(written).map(trigger),
        _ => Ok(written.detached()),
    }
}

fn send(agent: &mut Reasoner<'_>, slot: Slot, args: &[Term]) -> Result<(), Fault> {
    let (to, performative) = (&args[0], name(&args[1])?);
    let content = content(performative, &args[2])?;
    if let [Term::Atom(receiver), _, _] = args {
        return agent.send_own(*receiver, performative, content).map(|_| ());
    }
    let receivers: SmallVec<[Symbol; 4]> = one_or_many(to).map(name).collect::<Result<_, _>>()?;
    let is_question = matches!(performative, Symbol::ASK_ONE | Symbol::ASK_ALL | Symbol::ASK_HOW);
    if let Some(answer) = args.get(3).filter(|_| is_question) {
        let timeout = args.get(4).map(milliseconds).transpose()?;
        let (whom, question) = ((&receivers[..], to.is_list()), (performative, content));
        return agent.ask(slot, whom, question, answer.clone(), timeout);
    }
    let question = args.get(3).and_then(Term::as_number).map(|id| MessageId(id as u64));
    for &receiver in &receivers {
        match question {
            Some(question) => agent.reply(receiver, performative, content.clone(), question)?,
            None => agent.send_own(receiver, performative, content.clone())?,
        };
    }
    Ok(())
}

fn broadcast(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    let performative = name(&args[0])?;
    let content = content(performative, &args[1])?;
    let others = agent.platform.reachable_from(agent.id()).filter(|&other| other != agent.id());
    for receiver in others.map(|other| agent.platform.name(other)).collect::<Vec<_>>() {
        agent.send_own(receiver, performative, content.clone())?;
    }
    Ok(())
}
