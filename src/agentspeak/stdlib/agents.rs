//! The system of agents: who is in it, what they offer, and when it ends.

use std::sync::Arc;
use std::time::Duration;

use super::arguments::{bind, code, integer, name, string, text};
use super::{InternalAction, command, query};
use crate::agentspeak::agent::{Reasoner, Slot, milliseconds};
use crate::agentspeak::beliefs::End;
use crate::agentspeak::code::{Item, Program};
use crate::agentspeak::fault::{ErrorKind, Fault};
use crate::agentspeak::system::{Message, Platform};
use crate::agentspeak::term::{Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, MessageId, Trigger};

/// How many services may be on offer, and how many subscribed to.
const MAX_DIRECTORY: usize = 100_000;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".my_name", 1..=1, |context, args| {
        context.answer(&args[0], Term::Atom(context.platform.name(context.agent)))
    }),
    query(".all_names", 1..=1, |context, args| {
        let names = names(context.platform, context.platform.reachable_from(context.agent));
        super::arguments::pay_for(context, std::slice::from_ref(&names))?;
        context.answer(&args[0], names)
    }),
    command(".create_agent", 1..=3, |agent, slot, args| {
        let file = args.get(1).filter(|file| !file.is_list()).map(string).transpose()?;
        let program = file.map(|file| load(agent, file, Symbol::DEFAULT)).transpose()?;
        create(agent, slot, &args[0], program.unwrap_or_default())
    }),
    command(".clone", 1..=1, |agent, slot, args| {
        let beliefs =
            agent.mind().beliefs().iter().map(|clause| Item::Belief(clause.term(), clause.at));
        let plans = agent.mind().plans().iter().map(|plan| Item::Plan(plan.term.clone()));
        agent.platform.check_may_manage_agents()?;
        let program = Program::new(beliefs.chain(plans))?;
        create(agent, slot, &args[0], Arc::new(program))
    }),
    command(".kill_agent", 1..=2, kill),
    command(".stopMAS", 0..=2, stop),
    command(".df_register", 1..=2, register),
    command(".df_deregister", 1..=2, |agent, _, args| {
        let entry = (agent.id(), service(agent.platform, &args[0])?);
        agent.spend_fuel(agent.platform.directory.len() / 4);
        agent.platform.directory.retain(|other| *other != entry);
        Ok(())
    }),
    query(".df_search", 2..=3, |context, args| {
        context.spend_fuel(context.platform.directory.len() as u64 / 4)?;
        let found =
            providers(context.platform, context.agent, &service(context.platform, &args[0])?);
        context.answer(&args[args.len() - 1], names(context.platform, found))
    }),
    command(".df_subscribe", 1..=2, |agent, _, args| {
        let (subscriber, service) = (agent.id(), service(agent.platform, &args[0])?);
        pay_for_directory(agent);
        if enter(&mut agent.platform.stores.subscriptions, (subscriber, service.clone()))? {
            for provider in providers(agent.platform, subscriber, &service) {
                announce(agent.platform, provider, &service, subscriber);
            }
        }
        Ok(())
    }),
];

fn names(platform: &Platform, agents: impl IntoIterator<Item = AgentId>) -> Term {
    Term::list(agents.into_iter().map(|agent| Term::Atom(platform.name(agent))).collect::<Vec<_>>())
}

/// Compiles the file that the running step names.
pub(super) fn load(
    agent: &Reasoner<'_>,
    file: &str,
    namespace: Symbol,
) -> Result<Arc<Program>, Fault> {
    let loader = agent.platform.loader.as_ref();
    let loader = loader.ok_or_else(|| Fault::bad_argument("agents may not load programs here"))?;
    loader(file, namespace, agent.location()).map_err(Fault::bad_argument)
}

/// A free variable gives the agent its own name in lower case. A name that is taken gets a number.
fn create(
    agent: &mut Reasoner<'_>,
    slot: Slot,
    wanted: &Term,
    program: Arc<Program>,
) -> Result<(), Fault> {
    agent.platform.check_may_manage_agents()?;
    let stem = match wanted {
        Term::Var(var) if var.is_ignored() => "agent".to_owned(),
        Term::Var(var) => var.name().as_str().to_lowercase(),
        _ => name(wanted)?.as_str().to_owned(),
    };
    let mut chosen = Symbol::new(&stem);
    let first = chosen;
    while agent.platform.find(chosen).is_some() {
        let number = agent.platform.stores.namesakes.entry(first).or_default();
        *number += 1;
        chosen = Symbol::new(&format!("{stem}_{number}"));
    }
    agent.platform.spawn(chosen, program)?;
    match wanted {
        Term::Var(_) => bind(agent, slot, wanted, Term::string(chosen.as_str())),
        _ => Ok(()),
    }
}

fn warn_of_shutdown(agent: &mut Reasoner<'_>, doomed: AgentId, delay: &Term) -> Result<(), Fault> {
    let warning = Term::structure("jag_shutting_down", [delay.clone()]);
    agent.send_own(agent.platform.name(doomed), Symbol::SIGNAL, warning).map(|_| ())
}

fn kill(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    const LATER: &str = "@p__kill +!p__kill(Agent) : .all_names(All) <- if (.member(Agent, All)) { .kill_agent(Agent) }";
    agent.platform.check_may_manage_agents()?;
    let name = name(&args[0])?;
    let absent = || Fault::new(ErrorKind::IaFailed, format!("there is no agent {name}"));
    let victim = agent
        .platform
        .find(name)
        .filter(|&it| Some(it) != agent.platform.world())
        .ok_or_else(absent)?;
    let delay = args.get(1).map_or(Ok(Duration::ZERO), milliseconds)?;
    if delay.is_zero() {
        agent.platform.kill(victim);
        return Ok(());
    }
    warn_of_shutdown(agent, victim, &args[1])?;
    let literal = Term::structure("p__kill", [Term::Atom(name)]);
    agent.remove_plans(|plan| plan.trigger.name() == literal.name());
    agent.add_plan(&code(&Term::string(LATER))?, End::Front)?;
    agent.schedule(delay, Trigger { kind: TriggerKind::Achieve, literal })
}

fn stop(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    agent.platform.check_may_manage_agents()?;
    let delay = args.first().map_or(Ok(Duration::ZERO), milliseconds)?;
    if let Some(code @ Term::Number(_)) = args.get(1) {
        agent.platform.stores.exit_code = u8::try_from(integer(code)?).unwrap_or(u8::MAX);
    }
    agent.platform.stop_after(delay);
    if !delay.is_zero() {
        for doomed in agent.platform.reachable_from(agent.id()).collect::<Vec<_>>() {
            warn_of_shutdown(agent, doomed, &args[0])?;
        }
    }
    Ok(())
}

/// A service is known by its text, so `repairs` and `"repairs"` are one.
fn service(platform: &Platform, term: &Term) -> Result<Term, Fault> {
    text(platform, term).map(Term::string)
}

fn providers(platform: &Platform, seeker: AgentId, service: &Term) -> Vec<AgentId> {
    let offers = platform.directory.iter().filter(|(_, offered)| offered == service);
    offers
        .map(|&(provider, _)| provider)
        .filter(|&provider| platform.can_reach(seeker, provider))
        .collect()
}

fn pay_for_directory(agent: &mut Reasoner<'_>) {
    agent.spend_fuel(
        (agent.platform.directory.len() + agent.platform.stores.subscriptions.len()) / 4,
    );
}

/// Adds an entry to a list of offers or subscriptions, and says whether it is new.
fn enter(entries: &mut Vec<(AgentId, Term)>, entry: (AgentId, Term)) -> Result<bool, Fault> {
    if entries.len() >= MAX_DIRECTORY {
        return Err(Fault::limit(MAX_DIRECTORY, "entries in the directory"));
    }
    let is_new = !entries.contains(&entry);
    entries.extend(is_new.then_some(entry));
    Ok(is_new)
}

fn register(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    let (provider, service) = (agent.id(), service(agent.platform, &args[0])?);
    pay_for_directory(agent);
    if enter(&mut agent.platform.directory, (provider, service.clone()))? {
        let interested =
            agent.platform.stores.subscriptions.iter().filter(|(_, wanted)| *wanted == service);
        for subscriber in interested.map(|&(subscriber, _)| subscriber).collect::<Vec<_>>() {
            announce(agent.platform, provider, &service, subscriber);
        }
    }
    Ok(())
}

fn announce(platform: &mut Platform, provider: AgentId, service: &Term, subscriber: AgentId) {
    let message = Message {
        id: MessageId::default(),
        from: Symbol::new("df"),
        to: platform.name(subscriber),
        performative: Symbol::TELL,
        content: Term::structure(
            "provider",
            [Term::Atom(platform.name(provider)), service.clone()],
        ),
        in_reply_to: None,
        is_awaited: false,
    };
    // That a subscriber has died is no fault of the provider's.
    if let Ok(to) = platform.receiver(provider, message.to) {
        _ = platform.deliver(to, message);
    }
}
