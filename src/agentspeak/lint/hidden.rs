//! Plans that are never chosen, because an earlier one applies whenever they do.

use std::collections::BTreeMap;

use crate::agentspeak::code::Item;
use crate::agentspeak::load::{Reading, Written};
use crate::agentspeak::syntax::ast::{Clause, Plan};
use crate::agentspeak::term::{Form, Head, Symbol, Term};
use crate::files::Diagnostic;

/// How many plans for an event each later one is compared with, which keeps the work linear.
const MAX_EARLIER_PLANS: usize = 100;

struct ComparedPlan<'a> {
    written: &'a Written,
    plan: &'a Plan,
    event: &'a Term,
    conditions: &'a [Term],
}

pub(super) fn lint(program: &Reading, warnings: &mut Vec<Diagnostic>) {
    let chooses_otherwise = program.items.iter().any(|item| {
        matches!(item, Item::Directive(call, _) if call.name() == Some(Symbol::DELIBERATION))
    });
    let is_selector = |item: &Item| matches!(item, Item::Belief(rule, _) if rule.args().first().and_then(|head| head.name()) == Some(Symbol::new("select__option")));
    if chooses_otherwise || program.items.iter().any(is_selector) {
        return;
    }
    let mut earlier_plans = BTreeMap::<_, Vec<ComparedPlan<'_>>>::new();
    for later in program.written.iter().filter_map(|written| ComparedPlan::of(written, program)) {
        // Overriding a plan from an included file is a technique, not a mistake.
        let key = |predicate| (later.written.source.name(), later.plan.trigger.kind, predicate);
        let candidates = [key(later.event.predicate()), key(None)];
        let mut earlier = candidates.iter().filter_map(|key| earlier_plans.get(key)).flatten();
        if let Some(earlier) = earlier.find(|earlier| earlier.hides(&later)) {
            let source = &later.written.source;
            warnings.push(
                Diagnostic::warning("this plan is never chosen: it is hidden by an earlier one")
                    .at(source, later.plan.trigger.span.range())
                    .label(
                        source,
                        earlier.plan.trigger.span.range(),
                        "this one always applies first",
                    )
                    .hint(
                        "the first plan that applies is chosen, so put the more specific one first",
                    ),
            );
        }
        let group = earlier_plans.entry(candidates[0]).or_default();
        if group.len() < MAX_EARLIER_PLANS {
            group.push(later);
        }
    }
}

impl<'a> ComparedPlan<'a> {
    fn of(written: &'a Written, program: &'a Reading) -> Option<Self> {
        let (Clause::Plan(plan), Item::Plan(lowered)) =
            (&written.clause, &program.items[written.item])
        else {
            return None;
        };
        let [label, trigger, context, _] = lowered.args() else { return None };
        let is_ranked =
            ["priority", "utility"].iter().any(|&name| label.annotation(name.into()).is_some());
        let conditions = match context.as_form() {
            Some(Form::And) => context.args(),
            _ if *context == Term::TRUE => &[],
            _ => std::slice::from_ref(context),
        };
        (!is_ranked).then_some(Self { written, plan, event: trigger.args().first()?, conditions })
    }

    /// Whether this plan's event is as general as the other's, and its conditions are the other's first.
    fn hides(&self, later: &Self) -> bool {
        let mut bindings = BTreeMap::new();
        self.plan.span != later.plan.span
            && self.conditions.len() <= later.conditions.len()
            && covers(self.event, later.event, &mut bindings)
            && self.conditions.iter().zip(later.conditions).all(|(ours, theirs)| {
                is_same(ours, theirs, &mut bindings) && !ours.to_string().contains(".random")
            })
    }
}

type Matches<'a> = BTreeMap<u32, &'a Term>;

/// Whether everything that matches `specific` matches `general`.
fn covers<'a>(general: &Term, specific: &'a Term, bindings: &mut Matches<'a>) -> bool {
    match (general, specific) {
        (Term::Var(var), _) => *bindings.entry(var.index()).or_insert(specific) == specific,
        _ if general.is_list() && specific.is_list() => {
            let (mut ours, mut theirs) = (general, specific);
            while let (Some((a, our_rest)), Some((b, their_rest))) =
                (ours.as_cons(), theirs.as_cons())
            {
                if !covers(a, b, bindings) {
                    return false;
                }
                (ours, theirs) = (our_rest, their_rest);
            }
            if ours.is_list() { ours == theirs } else { covers(ours, theirs, bindings) }
        }
        _ if general.predicate().is_some() => {
            general.predicate() == specific.predicate()
                && general.args().iter().zip(specific.args()).all(|(a, b)| covers(a, b, bindings))
                && general.annotations().items().all(|wanted| {
                    specific.annotations().items().any(|had| covers(wanted, had, bindings))
                })
        }
        _ => general.is_ground() && general == specific,
    }
}

/// Whether two conditions differ only in what their variables are called.
fn is_same<'a>(ours: &Term, theirs: &'a Term, bindings: &mut Matches<'a>) -> bool {
    match (ours, theirs) {
        (Term::Var(var), _) => match bindings.get(&var.index()) {
            Some(&bound) => bound == theirs,
            None if matches!(theirs, Term::Var(_))
                && !bindings.values().any(|&bound| bound == theirs) =>
            {
                bindings.insert(var.index(), theirs);
                true
            }
            None => false,
        },
        (Term::Node(a), Term::Node(b)) if a.head() != Head::Cons => {
            a.head() == b.head()
                && a.args().len() == b.args().len()
                && a.args().iter().zip(b.args()).all(|(a, b)| is_same(a, b, bindings))
                && is_same(a.annotations(), b.annotations(), bindings)
        }
        _ => ours.is_ground() && ours == theirs,
    }
}
