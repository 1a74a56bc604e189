//! Printing.

use super::arguments::{check_length, joined, name, new_names, string, text};
use super::{ANY, InternalAction, Outcome, command, printf, query};
use crate::agentspeak::agent::{Reasoner, Slot};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::load::parse_term;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::system::{Output, OutputKind};
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::Named;

pub(super) const ACTIONS: &[InternalAction] = &[
    query(".print", 0..=ANY, print),
    query(".println", 0..=ANY, print),
    query(".printf", 1..=ANY, |context, args| {
        let text_of = |term: &Term| text(context.platform, term).map(String::from);
        let line = printf::format(string(&args[0])?, &args[1..], text_of)?;
        say(context, line).map(|()| Answer::Yes)
    }),
    query(".log", 1..=ANY, |context, args| {
        let is_detail = matches!(name(&args[0])?.as_str(), "config" | "fine" | "finer" | "finest");
        if is_detail && !context.platform.stores.verbose.contains(&context.agent) {
            return Ok(Answer::Yes);
        }
        print(context, &args[1..])
    }),
    query(".verbose", 1..=1, |context, args| {
        let verbose = &mut context.platform.stores.verbose;
        match super::arguments::integer(&args[0])? {
            2.. => verbose.insert(context.agent),
            _ => verbose.remove(&context.agent),
        };
        Ok(Answer::Yes)
    }),
    command(".puts", 1..=2, puts),
    command(".print_unifier", 0..=0, |agent, slot, _| {
        for (name, value) in agent.named_bindings(slot) {
            emit(agent, format!("{name}={value}"));
        }
        Ok(())
    }),
    query(".version", 1..=1, |context, args| {
        context.answer(&args[0], Term::string(concat!("Motive ", env!("CARGO_PKG_VERSION"))))
    }),
];

pub(super) fn say(context: &mut Context<'_>, line: String) -> Result<(), Fault> {
    context.spend_fuel(line.len() as u64)?;
    context.platform.emit(Output { agent: context.agent, kind: OutputKind::Print(line) });
    Ok(())
}

fn emit(agent: &mut Reasoner<'_>, line: String) {
    agent.spend_fuel(line.len());
    agent.platform.emit(Output { agent: agent.id(), kind: OutputKind::Print(line) });
}

fn print(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let flagged = |arg: &Term| match arg {
        Term::Var(var) => Term::string(format!("{}<no-value>", var.name())),
        _ => arg.clone(),
    };
    let line = joined(context.platform, &args.iter().map(flagged).collect::<Vec<_>>())?;
    say(context, line).map(|()| Answer::Yes)
}

/// Replaces each `#{term}` with its value under the plan's bindings.
fn puts(agent: &mut Reasoner<'_>, slot: Slot, args: &[Term]) -> Result<(), Fault> {
    let named = agent.named_bindings(slot);
    let (mut line, mut rest) = (String::new(), new_names(string(&args[0])?)?);
    while let Some((before, inside)) = rest.split_once("#{")
        && let Some((written, after)) = inside.split_once('}')
    {
        agent.spend_fuel(50 + written.len());
        agent.check_fuel()?;
        line += before;
        match value(written, &named) {
            Some(value) => line += &text(agent.platform, &value)?,
            None => line += &format!("#{{{written}}}"),
        }
        check_length(line.len())?;
        rest = after;
    }
    line += rest;
    agent.spend_fuel(line.len() / 8);
    match args.get(1) {
        Some(result) => super::arguments::bind(agent, slot, result, Term::string(line))?,
        None => emit(agent, line),
    }
    Ok(())
}

fn value(written: &str, named: &Named) -> Option<Term> {
    let term = parse_term(written).ok()?;
    let mut bindings = crate::agentspeak::bindings::Bindings::default();
    bindings.allocate(term.slot_count());
    let mut variables = Vec::new();
    term.for_each_variable(&mut |var| variables.push(var));
    for var in variables {
        if let Some((_, value)) = named.iter().find(|(name, _)| *name == var.name()) {
            let value = bindings.import(value.detached()).ok()?;
            bindings.try_unify(Term::Var(var).at(0), value.at(0)).ok()?;
        }
    }
    bindings.resolve(term.at(0)).ok()
}
