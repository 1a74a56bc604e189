//! The plan library.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::arguments::{
    as_event, bind, code, each_detached, event, imported, is_free, name, not_a, one_or_many,
    string, tuple,
};
use super::output::say;
use super::{InternalAction, Outcome, command, query};
use crate::agentspeak::agent::{Reasoner, Slot};
use crate::agentspeak::beliefs::End;
use crate::agentspeak::code::Plan;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::solve::{Answer, Context};
use crate::agentspeak::term::{Form, Location, Symbol, Term};
use crate::agentspeak::trace::Trigger;

pub(super) const ACTIONS: &[InternalAction] = &[
    command(".add_plan", 1..=3, add),
    command(".remove_plan", 1..=2, remove),
    command(".include", 1..=2, include),
    query(".plan_label", 2..=2, |context, args| {
        pay_for_plans(context)?;
        let wanted = args[1].name().filter(|name| !name.as_str().starts_with(GENERATED));
        let plans = context.mind.plans().iter();
        let plans = plans
            .filter(|plan| wanted.is_none() || plan.label.as_ref().and_then(Term::name) == wanted);
        let pairs =
            plans.map(|plan| labelled(plan)).map(|plan| tuple([plan.args()[0].clone(), plan]));
        each_detached(context, &tuple([args[1].clone(), args[0].clone()]), pairs)
    }),
    query(".relevant_plans", 2..=3, |context, args| {
        pay_for_plans(context)?;
        let plans: Vec<_> =
            relevant(context, &event(&args[0])?).map(|plan| labelled(plan)).collect();
        let plans = Term::list(imported(context, plans)?);
        context.spend_fuel(plans.size().into())?;
        let labels =
            Term::list(plans.items().map(|plan| plan.args()[0].clone()).collect::<Vec<_>>());
        context.answer(
            &tuple(args[1..].iter().cloned()),
            tuple([plans, labels].into_iter().take(args.len() - 1)),
        )
    }),
    query(".relevant_plan", 2..=2, relevant_plan),
    query(".list_plans", 0..=1, |context, args| {
        let plans: Vec<_> = match args {
            [trigger] => relevant(context, &event(trigger)?).collect(),
            _ => context.mind.plans().iter().collect(),
        };
        plans.into_iter().try_for_each(|plan| say(context, format!("{:#}.", plan.term)))?;
        Ok(Answer::Yes)
    }),
];

/// What the name made up for a plan without a label starts with.
pub(in crate::agentspeak) const GENERATED: &str = "p__";

/// A plan's label as Jason shows it: always with a name and a source, and with its file.
pub(in crate::agentspeak) fn label(plan: &Plan) -> Term {
    let mut label = plan.label.clone().unwrap_or(Term::Atom(Symbol::UNDEFINED));
    if label.name() == Some(Symbol::UNDEFINED) {
        label = Term::Atom(label_name_of(plan)).with_annotations(label.annotations().clone());
    }
    if label.annotation(Symbol::SOURCE).is_none() {
        label = label.annotated([source(Term::Atom(Symbol::SELF))]);
    }
    let is_from_file =
        !plan.is_learnt && plan.at != Location::NOWHERE && label.annotation("url".into()).is_none();
    label.annotated(
        is_from_file
            .then(|| Term::structure("url", [Term::string(format!("file:{}", plan.at.file))])),
    )
}

/// A name that is made up must stay the same while other plans come and go.
pub(in crate::agentspeak) fn label_name_of(plan: &Plan) -> Symbol {
    plan.name().filter(|&name| name != Symbol::UNDEFINED).unwrap_or_else(|| {
        let number = FxBuildHasher.hash_one((plan.at.line, plan.term.to_string())) as u32;
        Symbol::new(&format!("{GENERATED}{number}"))
    })
}

/// The name in a label, or in a string such as `"@greet"`.
pub(in crate::agentspeak) fn label_name(written: &Term) -> Result<Symbol, Fault> {
    match written.as_str() {
        Some(text) => name(&Term::string(
            text.trim_start_matches('@').split(['(', '[']).next().unwrap_or(text).trim(),
        )),
        None => name(written),
    }
}

fn source(agent: Term) -> Term {
    Term::structure(Symbol::SOURCE, [agent])
}

pub(in crate::agentspeak) fn with_label(plan: &Term, label: Term) -> Term {
    Term::form(
        Form::Plan,
        plan.location(),
        [label].into_iter().chain(plan.args()[1..].iter().cloned()),
    )
}

/// A plan as a term, with the label that Jason would show.
pub(in crate::agentspeak) fn labelled(plan: &Plan) -> Term {
    with_label(&plan.term, label(plan))
}

fn pay_for_plans(context: &mut Context<'_>) -> Result<(), Fault> {
    context.spend_fuel(context.mind.plans().iter().count() as u64 / 2)
}

fn relevant<'c>(context: &Context<'c>, event: &Trigger) -> impl Iterator<Item = &'c Arc<Plan>> {
    let literal = event.literal.without_annotations();
    context.mind.plans().iter().filter(move |plan| {
        let may_match =
            literal.predicate().zip(plan.trigger.predicate()).is_none_or(|(a, b)| a == b);
        plan.kind == event.kind && may_match && literal.matches(&plan.trigger)
    })
}

fn relevant_plan(context: &mut Context<'_>, args: &[Term]) -> Outcome {
    pay_for_plans(context)?;
    let Some(written) = as_event(&args[0]) else {
        let pair = |plan: &Arc<Plan>| tuple([plan.term.args()[1].clone(), labelled(plan)]);
        let plans: Vec<_> = match &args[0] {
            Term::Var(_) => context.mind.plans().iter().map(pair).collect(),
            text => relevant(context, &event(text)?)
                .map(|plan| tuple([text.clone(), labelled(plan)]))
                .collect(),
        };
        return each_detached(context, &tuple(args.iter().cloned()), plans);
    };
    let wanted = event(&args[0])?;
    let pairs: Vec<_> = relevant(context, &wanted)
        .map(|plan| tuple([plan.trigger.clone(), labelled(plan)]))
        .collect();
    each_detached(context, &tuple([written.literal, args[1].clone()]), pairs)
}

/// A plan in braces or in a string; detached. A trigger alone is a plan that does nothing.
pub(super) fn plan(term: &Term) -> Result<Term, Fault> {
    let code = code(term)?;
    let form = |form, parts: Vec<Term>| Term::form(form, code.location(), parts);
    match as_event(&code) {
        Some(Trigger { kind, literal }) => {
            let (trigger, body) =
                (form(Form::Trigger(kind), vec![literal]), form(Form::Body, Vec::new()));
            Ok(form(Form::Plan, vec![Term::Nil, trigger, Term::TRUE, body]))
        }
        None if code.as_form() == Some(Form::Plan) => Ok(code),
        None => Err(not_a("a plan", term)),
    }
}

fn add(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    let is_first =
        args.get(2).map(name).transpose()?.is_some_and(|place| place.as_str() == "begin");
    let author = args.get(1).map_or(Term::Atom(Symbol::SELF), Term::detached);
    for written in one_or_many(&args[0]) {
        agent.check_fuel()?;
        agent.learn_plan(
            &plan(written)?,
            &author,
            if is_first { End::Front } else { End::Back },
            false,
        )?;
    }
    Ok(())
}

fn remove(agent: &mut Reasoner<'_>, _: Slot, args: &[Term]) -> Result<(), Fault> {
    for doomed in one_or_many(&args[0]) {
        agent.check_fuel()?;
        let doomed = doomed.detached();
        let written =
            if doomed.as_form() == Some(Form::Plan) { &doomed.args()[0] } else { &doomed };
        if matches!(written, Term::Nil) {
            agent.remove_plans(|plan| plan.term.args()[1..] == doomed.args()[1..]);
            continue;
        }
        let named = written.annotation(Symbol::SOURCE).and_then(|source| source.args().first());
        let author = args.get(1).or(named).cloned().unwrap_or(Term::Atom(Symbol::SELF));
        agent.unlearn_plan(label_name(written)?, &author)?;
    }
    Ok(())
}

fn include(agent: &mut Reasoner<'_>, slot: Slot, args: &[Term]) -> Result<(), Fault> {
    let namespace = match args.get(1) {
        Some(unnamed) if is_free(unnamed) => {
            agent.platform.stores.modules += 1;
            let namespace = name(&Term::string(format!("#{}", agent.platform.stores.modules)))?;
            bind(agent, slot, unnamed, Term::Atom(namespace))?;
            namespace
        }
        given => given.map_or(Ok(Symbol::DEFAULT), name)?,
    };
    let program = super::agents::load(agent, string(&args[0])?, namespace)?;
    agent.spend_fuel(program.beliefs().iter().count());
    program.plans().iter().try_for_each(|plan| agent.add_plan(&plan.term, End::Back))?;
    program.beliefs().iter().try_for_each(|clause| agent.assert(clause.term(), End::Back))?;
    program.goals().iter().for_each(|(goal, _)| agent.post_goal(goal.clone()));
    Ok(())
}
