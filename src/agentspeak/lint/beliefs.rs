//! Beliefs that are never held, and tables that `-+` damages.

use std::collections::BTreeMap;

use super::inventory::{Inventory, MAX_WARNINGS, Signature, Signatures, Use};
use super::{Vocabulary, is_fragment};
use crate::agentspeak::load::Reading;
use crate::agentspeak::project::Project;
use crate::agentspeak::syntax::ast::{Clause, Expr, Literal, Statement};
use crate::agentspeak::syntax::walk::{Role, walk, walk_expression};
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::Diagnostic;

/// What the interpreter itself may make an agent believe.
const FROM_THE_SYSTEM: &[(&str, usize)] =
    &[("provider", 2), ("jag_shutting_down", 1), ("jag_sleeping", 0), ("jag_awaking", 0)];

fn adds(role: Role) -> bool {
    use StepKind::{Add, AddApart, AddLast, Replace};
    matches!(role, Role::Fact | Role::RuleHead | Role::Step(Add | AddLast | AddApart | Replace))
}

/// What these actions put into beliefs. If a variable decides, it may be any data in the program.
fn passed_to<'a>(inventory: &Inventory<'a>, actions: &[(&str, usize)]) -> Signatures<'a> {
    let mut passed = Signatures::new();
    let mut is_variable = false;
    for call in inventory.uses(|_| true).map(|it| it.literal) {
        let position = actions.iter().find(|(name, _)| *name == call.name.text);
        let Some(content) = position.and_then(|&(_, index)| call.args.get(index)) else { continue };
        is_variable |= content.as_literal().is_some_and(Literal::is_variable);
        walk_expression(content, &mut |literal, _| passed.extend([Signature::of(literal)]));
    }
    if is_variable {
        passed.extend(inventory.signatures(|role| role == Role::Data));
    }
    passed
}

/// The beliefs that can reach an agent from outside its program.
pub(super) struct Outside<'a> {
    /// What the agents send each other, goals included.
    pub sent: Signatures<'a>,
    known: Signatures<'a>,
    is_open: bool,
}

impl<'a> Outside<'a> {
    pub fn of(
        inventories: &[Inventory<'a>],
        project: &Project,
        vocabulary: Vocabulary<'a>,
    ) -> Self {
        let told =
            inventories.iter().flat_map(|it| passed_to(it, &[(".send", 2), (".broadcast", 1)]));
        let given = project.given_beliefs().map(|it| Signature {
            name: it.functor.name.as_str(),
            arity: it.arity as usize,
            negated: it.functor.negated,
        });
        let perceived =
            Signature::all(vocabulary.beliefs).into_iter().chain(Signature::all(FROM_THE_SYSTEM));
        Self {
            sent: told.collect(),
            known: given.chain(perceived).collect(),
            is_open: vocabulary.is_open,
        }
    }

    pub fn perceiving(mut self, percepts: impl Iterator<Item = Signature<'a>>) -> Self {
        self.known.extend(percepts);
        self
    }
}

/// Whether the literal asks for a source other than the agent itself.
fn expects_a_source(literal: &Literal) -> bool {
    let mut annotations = literal.annots.items.iter().filter_map(Expr::as_literal);
    annotations.any(|annotation| {
        annotation.name.text == "source"
            && annotation.args.first().and_then(Expr::as_text) != Some("self")
    })
}

pub(super) fn never_held(
    inventory: &Inventory<'_>,
    outside: &Outside<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let mut held =
        inventory.signatures(|role| adds(role) || role == Role::Trigger(TriggerKind::Test));
    held.extend(passed_to(
        inventory,
        &[(".asserta", 0), (".assertz", 0), (".signal", 0), (".at", 1)],
    ));
    held.extend(outside.known.union(&outside.sent));
    if inventory.has_variable(adds) {
        held.extend(inventory.signatures(|role| role == Role::Data));
    }
    let reacts =
        |role| matches!(role, Role::Trigger(TriggerKind::BeliefAdded | TriggerKind::BeliefRemoved));
    // A plan that waits for a belief shows that the author expects it from outside.
    let mut awaited = inventory.signatures(reacts);
    awaited.extend(
        inventory.uses(|_| true).filter(|it| expects_a_source(it.literal)).map(Use::signature),
    );
    let goals = inventory.signatures(|role| role == Role::Step(StepKind::Achieve));

    let mut reported = Signatures::new();
    let tested = inventory.uses(|role| role == Role::Query || reacts(role));
    let unheld = tested.filter(|it| {
        it.is_plain()
            && !is_fragment(it.source)
            && !held.contains(&it.signature())
            && reported.insert(it.signature())
    });
    for belief in unheld.take(MAX_WARNINGS) {
        let wanted = belief.signature();
        let name = wanted.name;
        let hint = if let Some(near) = wanted.misspelling(&held) {
            format!("did you mean `{near}`?")
        } else if outside.is_open
            || awaited.contains(&wanted)
                && !goals.contains(&wanted)
                && wanted.with_other_arity(&held).is_none()
        {
            continue;
        } else if let Some(other) = wanted.with_other_arity(&held) {
            format!("`{name}` has {} elsewhere", other.arguments())
        } else if reacts(belief.role) {
            format!("a plan for the goal starts with `+!{name}`")
        } else {
            "add it as an initial belief or with `+`; if another agent tells it, check both files together".to_owned()
        };
        let verb = if reacts(belief.role) { "awaited" } else { "tested" };
        let title = format!("the belief `{wanted}` is {verb}, but never added or perceived");
        warnings.push(belief.warning(title, hint));
    }
}

/// `?count(N); -+count(N + 1)` with no first `count` always fails.
pub(super) fn never_begun(
    program: &Reading,
    inventory: &Inventory<'_>,
    outside: &Outside<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let is_dynamic = inventory.has_variable(adds) || inventory.mentions(&[".asserta", ".assertz"]);
    let mut begun = inventory.signatures(|role| role == Role::Trigger(TriggerKind::Test));
    begun.extend(outside.known.union(&outside.sent));
    let mut updates = Vec::new();
    for written in program.written.iter().filter(|_| !is_dynamic && !outside.is_open) {
        let steps = if let Clause::Plan(plan) = &written.clause { &plan.body[..] } else { &[] };
        let tests = steps.iter().filter_map(|step| match &step.kind {
            Statement::Simple(StepKind::Test, goal) => goal.as_literal(),
            _ => None,
        });
        walk(&written.clause, &mut |literal, role| {
            let is_before = |test: &&Literal| {
                Signature::of(test) == Signature::of(literal)
                    && test.span.range().start < literal.span.range().start
            };
            match tests.clone().find(is_before) {
                _ if !adds(role) => {}
                Some(test) => {
                    updates.push((Use { source: &written.source, literal: test, role }, role))
                }
                None => drop(begun.insert(Signature::of(literal))),
            }
        });
    }
    for (test, role) in
        updates.iter().filter(|it| !begun.contains(&it.0.signature()) && !is_fragment(it.0.source))
    {
        let belief = test.signature();
        let is_table = *role == Role::Step(StepKind::Replace)
            && key_of(test.literal).is_some_and(Literal::is_variable);
        let rows = if is_table {
            "; and `-+` removes the first row whatever its key, so write `-` and then `+`"
        } else {
            ""
        };
        warnings.push(test.warning(
            format!("this test always fails: `{belief}` is added only after it"),
            format!(
                "start with an initial belief, or give a default with a plan for `+?{}`{rows}",
                belief.name
            ),
        ));
    }
}

/// `-+score(red, 3)` removes the first `score(_, _)`, whoever's it is.
pub(super) fn replaced_tables(
    program: &Reading,
    inventory: &Inventory<'_>,
    warnings: &mut Vec<Diagnostic>,
) {
    let mut rows = BTreeMap::new();
    for fact in inventory.uses(|role| role == Role::Fact) {
        *rows.entry(fact.signature()).or_insert(0_usize) += 1;
    }
    let adds_a_row = |role| matches!(role, Role::Step(StepKind::Add | StepKind::AddLast));
    let grows = inventory.signatures(adds_a_row);
    let grows_by_key: Signatures<'_> = (inventory.uses(adds_a_row))
        .filter(|row| key_of(row.literal).is_some_and(Literal::is_variable))
        .map(Use::signature)
        .collect();
    for written in &program.written {
        let Clause::Plan(plan) = &written.clause else { continue };
        let mut looked_up = Vec::new();
        walk(&written.clause, &mut |literal, role| {
            let table = Signature::of(literal);
            // A variable picks a row only if the event binds it.
            let picks_a_row = |key: &&Literal| {
                let mut given = plan.trigger.literal.args.iter().filter_map(Expr::as_literal);
                if key.is_variable() {
                    given.any(|arg| arg.name.text == key.name.text)
                } else {
                    grows_by_key.contains(&table)
                }
            };
            let key = key_of(literal).filter(picks_a_row).map(|key| &key.name.text);
            if role == Role::Query && key.is_some() {
                looked_up.push((table, key));
            }
            if role != Role::Step(StepKind::Replace) || literal.is_variable() {
                return;
            }
            let has_rows = rows.get(&table).is_some_and(|&count| count > 1);
            if has_rows || looked_up.contains(&(table, key)) && grows.contains(&table) {
                let text =
                    |span: crate::agentspeak::syntax::Span| &written.source.text()[span.range()];
                let mut old: Vec<_> = literal.args.iter().map(|arg| text(arg.span)).collect();
                old.last_mut().into_iter().for_each(|value| *value = "_");
                let title = format!(
                    "`-+` removes the first `{table}` whatever its arguments, and there are several"
                );
                let hint = format!(
                    "to change one row write `-{}({}); +{}`",
                    table.name,
                    old.join(", "),
                    text(literal.span)
                );
                warnings.push(Use { source: &written.source, literal, role }.warning(title, hint));
            }
        });
    }
}

/// The first of several arguments, if it is a name or a variable.
fn key_of(literal: &Literal) -> Option<&Literal> {
    let [key, _, ..] = &literal.args[..] else { return None };
    key.as_literal().filter(|key| key.args.is_empty())
}
