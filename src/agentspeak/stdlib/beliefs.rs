//! Beliefs, rules and namespaces.

use std::collections::BTreeSet;

use super::arguments::{each_detached, imported, is_free, name, not_a, tuple};
use super::output::say;
use super::terms::split_sources;
use super::{InternalAction, Outcome, command, query};
use crate::agentspeak::beliefs::{Clause, End};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{Form, Symbol, Term};

const MAX_PROPERTIES: usize = 100_000;

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".abolish", 1..=1, |agent, _, args| agent.abolish(&args[0].detached()).map(|_| ())),
    command(".asserta", 1..=1, |agent, _, args| agent.assert(args[0].detached(), End::Front)),
    command(".assertz", 1..=1, |agent, _, args| agent.assert(args[0].detached(), End::Back)),
    query(".belief", 1..=1, |context, args| {
        let facts = clauses(context, &args[0]).filter(|clause| clause.rule.is_none());
        each_detached(context, &args[0], facts.map(Clause::term))
    }),
    query(".relevant_rules", 2..=2, |context, args| {
        let goal = args[0].detached();
        context.spend_fuel(clauses(context, &goal).count() as u64 / 4)?;
        let rules = clauses(context, &goal).filter_map(|clause| clause.rule.as_ref());
        let rules = rules.filter(|rule| goal.matches(&rule.head)).map(|rule| {
            let head = rule.head.with_annotations(split_sources(&rule.head).1);
            Term::form(Form::Rule, rule.term.location(), [head, rule.term.args()[1].clone()])
        });
        let rules = Term::list(imported(context, rules)?);
        context.answer(&args[1], rules)
    }),
    query(".list_rules", 0..=0, |context, _| {
        context.spend_fuel(context.mind.beliefs().iter().count() as u64 / 4)?;
        for rule in context.mind.beliefs().iter().filter_map(|clause| clause.rule.as_ref()) {
            say(context, format!("{:#}.", rule.term))?;
        }
        Ok(Answer::Yes)
    }),
    query(".namespace", 1..=1, |context, args| {
        context.spend_fuel(context.mind.beliefs().iter().count() as u64 / 4)?;
        let used =
            context.mind.beliefs().iter().filter_map(|clause| clause.head.literal().functor());
        let all: BTreeSet<_> =
            used.map(|functor| functor.namespace).chain([Symbol::DEFAULT]).collect();
        Ok(Answer::each(&args[0], all.into_iter().map(Term::Atom)))
    }),
    query(".namespace_set_prop", 3..=3, |context, args| {
        let properties = &mut context.platform.stores.properties;
        if properties.len() >= MAX_PROPERTIES {
            return Err(Fault::limit(MAX_PROPERTIES, "properties of namespaces"));
        }
        properties.insert((context.agent, name(&args[0])?, name(&args[1])?), args[2].detached());
        Ok(Answer::Yes)
    }),
    query(".namespace_get_prop", 2..=4, property),
];

/// The clauses that `pattern` might match.
fn clauses<'c>(context: &Context<'c>, pattern: &Term) -> Box<dyn Iterator<Item = &'c Clause> + 'c> {
    match pattern.predicate() {
        Some(predicate) => Box::new(context.mind.beliefs().of(predicate)),
        None => {
            let pattern = pattern.clone();
            Box::new(
                context.mind.beliefs().iter().filter(move |it| pattern.reaches(it.head.literal())),
            )
        }
    }
}

fn property(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    let (owner, key) = ((context.agent, name(&args[0])?), &args[1]);
    if !is_free(key) && key.as_atom().is_none() {
        return Err(not_a("an atom", key));
    }
    context.spend_fuel(context.platform.stores.properties.len() as u64 / 4)?;
    let wanted = &args[1..args.len().min(3)];
    let found: Vec<_> = (context.platform.stores.properties.iter())
        .filter(|&(&(agent, namespace, name), _)| {
            (agent, namespace) == owner && key.as_atom().is_none_or(|key| key == name)
        })
        .map(|(&(.., name), value)| {
            tuple([Term::Atom(name), value.clone()].into_iter().take(wanted.len()))
        })
        .collect();
    match args.get(3) {
        Some(default) if found.is_empty() => context.answer(&args[2], default.clone()),
        _ => each_detached(context, &tuple(wanted.iter().cloned()), found),
    }
}
