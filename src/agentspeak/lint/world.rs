//! What a world offers its agents, and the mistakes that only a world can make.

use super::inventory::{Inventory, MAX_WARNINGS, Signature, Signatures, Use};
use crate::agentspeak::environment::world::{ACT, AGENT, ARGUMENTS, PERCEPT};
use crate::agentspeak::load::Reading;
use crate::agentspeak::stdlib;
use crate::agentspeak::syntax::ast::{Clause, ExprKind, Literal, Plan, Statement};
use crate::agentspeak::syntax::walk::Role;
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::files::{Diagnostic, did_you_mean};

/// What a world believes without adding it.
pub(super) const GIVEN: &[(&str, usize)] = &[(AGENT, 1), (ARGUMENTS, 1)];

pub(super) struct Interface<'a> {
    /// `None` if a plan takes any action.
    actions: Option<Signatures<'a>>,
    pub percepts: Signatures<'a>,
    /// A variable stands for a percept, so there may be more.
    pub has_other_percepts: bool,
}

fn is_definition(role: Role) -> bool {
    !matches!(role, Role::Query | Role::Data | Role::Step(StepKind::Remove | StepKind::RemoveApart))
}

fn second_argument<'a>(literal: &'a Literal, name: &str) -> Option<&'a Literal> {
    let [_, second] = &literal.args[..] else { return None };
    second.as_literal().filter(|_| literal.name.text == name)
}

fn only_refuses(plan: &Plan) -> bool {
    matches!(plan.body.last().map(|step| &step.kind), Some(Statement::Simple(StepKind::Do, call))
        if call.as_literal().is_some_and(|call| call.name.text == ".fail"))
}

impl<'a> Interface<'a> {
    pub fn of(program: &'a Reading, inventory: &Inventory<'a>) -> Self {
        let plans = program.written.iter().filter_map(|written| match &written.clause {
            Clause::Plan(plan) if !only_refuses(plan) => {
                second_argument(&plan.trigger.literal, ACT)
            }
            _ => None,
        });
        let actions = plans.map(|it| (!it.is_variable()).then(|| Signature::of(it))).collect();
        let shown =
            inventory.uses(is_definition).filter_map(|it| second_argument(it.literal, PERCEPT));
        let (open, named): (Vec<_>, Vec<_>) = shown.partition(|it| it.is_variable());
        let is_read = program.is_whole && !program.diagnostics.has_errors();
        Self {
            actions: Option::filter(actions, |_| is_read),
            percepts: named.into_iter().map(Signature::of).collect(),
            has_other_percepts: !open.is_empty() || !is_read,
        }
    }

    /// The actions of an agent that the world has no plan for.
    pub fn lint_agent(&self, inventory: &Inventory<'_>, warnings: &mut Vec<Diagnostic>) {
        let Some(offered) = &self.actions else { return };
        for action in
            actions(inventory).filter(|it| !offered.contains(&it.signature())).take(MAX_WARNINGS)
        {
            let wanted = action.signature();
            let hint = if let Some(other) = wanted.with_other_arity(offered) {
                format!("the world's `{}` takes {}", wanted.name, other.arguments())
            } else if let Some(hint) = other_step(inventory, wanted) {
                hint
            } else if offered.is_empty() {
                format!("give the world a plan that starts with `+!{ACT}(Agent, {}…)`", wanted.name)
            } else {
                did_you_mean(wanted.name, offered.iter().map(|it| it.name))
            };
            warnings
                .push(action.warning(format!("`{wanted}` is not an action of the world"), hint));
        }
    }
}

fn actions<'i, 'a>(inventory: &'i Inventory<'a>) -> impl Iterator<Item = &'i Use<'a>> {
    inventory.uses(|role| role == Role::Step(StepKind::Do)).filter(|it| it.is_plain())
}

/// What an action may have been meant as.
fn other_step(inventory: &Inventory<'_>, action: Signature<'_>) -> Option<String> {
    let name = action.name;
    if stdlib::find(format!(".{name}").as_str().into()).is_some() {
        return Some(format!("did you mean the internal action `.{name}`?"));
    }
    let goals = inventory.signatures(|role| role == Role::Trigger(TriggerKind::Achieve));
    goals.contains(&action).then(|| format!("did you mean the goal `!{name}`?"))
}

pub(super) fn lint(program: &Reading, inventory: &Inventory<'_>, warnings: &mut Vec<Diagnostic>) {
    for action in actions(inventory).take(MAX_WARNINGS) {
        let title = format!("a world has nothing to act on, so `{}` will fail", action.signature());
        let hint = other_step(inventory, action.signature());
        warnings.push(
            action.warning(title, hint.unwrap_or("it changes itself with `+` and `-`".into())),
        );
    }
    let calls = inventory.uses(|role| role == Role::Step(StepKind::Do));
    for call in calls.filter(|it| [".send", ".broadcast"].contains(&it.literal.name.text.as_str()))
    {
        let hint = format!("let the agents perceive it, with `{PERCEPT}(Agent, Literal)`");
        warnings.push(call.warning("a world's messages reach no agent".into(), hint));
    }
    let is_act = |it: &&Use<'_>| it.literal.name.text == ACT && it.literal.args.len() == 2;
    if !inventory.uses(|role| role == Role::Step(StepKind::Add)).any(|it| is_act(&it)) {
        for plan in
            inventory.uses(|role| role == Role::Trigger(TriggerKind::BeliefAdded)).filter(is_act)
        {
            let title = "this plan is for a belief, so no action reaches it".into();
            warnings.push(plan.warning(title, "an action is a goal: write `+!act(Agent, Action)`"));
        }
    }
    let heads = || {
        inventory.uses(|role| {
            matches!(role, Role::Fact | Role::RuleHead | Role::Trigger(TriggerKind::Achieve))
        })
    };
    let mut has_either = false;
    for (name, form) in [(PERCEPT, "percept(Agent, Literal)"), (ACT, "+!act(Agent, Action)")] {
        let is_right = |it: &Use<'_>| it.literal.name.text == name && it.literal.args.len() == 2;
        has_either |= inventory.uses(is_definition).any(is_right);
        for head in heads().filter(|it| it.literal.name.text == name && !is_right(it)) {
            has_either = true;
            let title = format!("`{}` means nothing to the agents", head.signature());
            warnings.push(head.warning(title, format!("write `{form}`, with `_` for every agent")));
        }
    }
    if !has_either && program.is_whole && !program.diagnostics.has_errors() {
        let title =
            format!("the world `{}` shows nothing and takes no action", program.source.name());
        let hint =
            "give it rules for `percept(Agent, Literal)` and plans for `+!act(Agent, Action)`";
        warnings.push(Diagnostic::warning(title).hint(hint));
    }
}

/// Percepts and actions of an agent that cannot exist. `agents` is empty if they are not known.
pub(super) fn unknown_agents(
    inventory: &Inventory<'_>,
    agents: &[&str],
    warnings: &mut Vec<Diagnostic>,
) {
    // Agents that would share a name are numbered.
    let exists = |name: &str| {
        let stem = name.rsplit_once('_').filter(|(_, it)| it.parse::<u32>().is_ok()).map(|it| it.0);
        agents.is_empty() || agents.contains(&name) || stem.is_some_and(|it| agents.contains(&it))
    };
    for head in inventory.uses(is_definition) {
        let (PERCEPT | ACT, [agent, _]) = (head.literal.name.text.as_str(), &head.literal.args[..])
        else {
            continue;
        };
        let (title, hint) = match &agent.kind {
            ExprKind::String(_) | ExprKind::Number(_) | ExprKind::List(_) => (
                "this names no agent, since an agent's name is an atom".to_owned(),
                "write the name without quotes or brackets, or `_` for every agent".to_owned(),
            ),
            ExprKind::Literal(it)
                if !it.is_variable() && it.args.is_empty() && !exists(&it.name.text) =>
            {
                (
                    format!("there is no agent called `{}`", it.name.text),
                    did_you_mean(&it.name.text, agents.iter().copied()),
                )
            }
            _ => continue,
        };
        warnings.push(Diagnostic::warning(title).at(head.source, agent.span.range()).hint(hint));
    }
}
