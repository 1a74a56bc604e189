//! Numbers, lists, terms and plans as short pieces of text.

use super::pattern;
use super::pattern::conjuncts;
use super::time::Tick;
use crate::agentspeak::code::Plan;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Form, Location, Relation, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{Desire, Function, Named, Ranked, Ranking, Trigger};
use crate::files::grouped;
use crate::learn::Tries;

/// The longest that one term is shown, in characters.
const LONGEST_TERM: usize = 120;
const KEPT_END: usize = 40;

/// To three decimals, or three digits if that says more.
pub(super) fn number(value: f64) -> String {
    if !value.is_finite() || value.abs() >= 1e15 {
        return Term::number(value).to_string();
    } else if value != 0.0 && value.abs() < 0.001 {
        return format!("{value:.2e}");
    }
    let fixed = format!("{:.3}", value + 0.0);
    fixed.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// "a, b, and c", for items that may have an "and" of their own.
pub(super) fn clauses(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// "tried 1,204 times in training and once in this run".
pub(super) fn tries(tries: Tries) -> String {
    count_tries(tries, "never tried", "in this run")
}

/// The tries that came before a choice.
pub(super) fn earlier_tries(tries: Tries) -> String {
    count_tries(tries, "never tried before", "earlier in this run")
}

fn count_tries(
    Tries { in_training, in_this_run, are_uncounted }: Tries,
    never: &str,
    run: &str,
) -> String {
    let times =
        |count: u64| if count == 1 { "once".into() } else { format!("{} times", grouped(count)) };
    match (in_training, in_this_run) {
        (None, _) if are_uncounted => "tries not counted".into(),
        (Some(0), 0) => never.into(),
        (None, 0) => format!("not tried {run}"),
        (None, here) => format!("tried {} {run}", times(here)),
        (Some(0), here) => format!("never tried in training, and {} {run}", times(here)),
        (Some(trained), 0) => format!("tried {} in training", times(trained)),
        (Some(trained), here) => {
            format!("tried {} in training and {} {run}", times(trained), times(here))
        }
    }
}

/// A clause as the start of a sentence.
pub(super) fn capitalised(clause: &str) -> String {
    let is_prose = clause.split(' ').next().is_some_and(|w| w.chars().all(char::is_alphabetic));
    let mut text = clause.to_owned();
    text.get_mut(..1).filter(|_| is_prose).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// A term as a person writes it. A very long one loses its middle, as its end may say what it is.
pub(super) fn written(term: &Term) -> String {
    let text = format!("{term:#}");
    let length = text.chars().count();
    if length <= LONGEST_TERM {
        return text;
    }
    let head = text.chars().take(LONGEST_TERM - KEPT_END);
    head.chain(['…']).chain(text.chars().skip(length - KEPT_END)).collect()
}

/// A term without its annotations, and with its long fractions rounded.
pub(super) fn bare(term: &Term) -> String {
    written(&rounded(&term.without_annotations()))
}

fn rounded(term: &Term) -> Term {
    match term {
        Term::Number(value) => {
            number(value.get()).parse::<f64>().map_or(term.clone(), Term::number)
        }
        Term::Node(node) if !term.is_list() => Term::rebuilt(
            node,
            node.args().iter().map(rounded).collect(),
            node.annotations().clone(),
        ),
        _ => term.clone(),
    }
}

pub(super) fn is_internal(action: &Term) -> bool {
    action.name().is_some_and(|name| name.as_str().contains('.'))
}

pub(super) fn is_print(call: &Term) -> bool {
    call.name()
        .is_some_and(|name| [".print", ".println", ".printf", ".puts"].contains(&name.as_str()))
}

/// A step, or only the head of one that has a body.
pub(super) fn step(formula: &Term) -> String {
    match (formula.as_form(), formula.args().first()) {
        (Some(Form::If), Some(test)) => format!("if ({})", written(test)),
        (Some(Form::While), Some(test)) => format!("while ({})", written(test)),
        (Some(Form::For), Some(test)) => format!("for ({})", written(test)),
        _ => written(formula),
    }
}

/// Whether a step compares or calculates, so that its values alone do not show what it does.
pub(super) fn is_calculation(formula: &Term) -> bool {
    formula.args().first().is_some_and(|test| matches!(test.as_form(), Some(Form::Relation(_))))
}

/// A clause with its tick.
pub(crate) fn dated(clause: &str, tick: Tick) -> String {
    if tick == 0 { format!("{clause} at the start") } else { format!("{clause} at tick {tick}") }
}

/// Each answer as its bindings; "yes" for one that has none, and "no" for no answer.
pub(super) fn answer_lines(answers: &[Named]) -> Vec<String> {
    let line = |named: &Named| if named.is_empty() { "yes".into() } else { bindings(named) };
    let mut lines: Vec<String> = answers.iter().map(line).collect();
    lines.dedup();
    if lines.is_empty() { vec!["no".into()] } else { lines }
}

/// A longer list is not written out.
const SHORT_LIST: usize = 5;

/// A conjunct that failed, as a clause.
pub(super) fn falsity(conjunct: &Term) -> String {
    match (conjunct.as_form(), conjunct.args()) {
        (Some(Form::Not), [inner]) => format!("{} held", written(inner)),
        (_, [options, wanted])
            if conjunct.name().is_some_and(|it| it.as_str() == ".random") && wanted.is_ground() =>
        {
            match options.is_list() && !options.items().any(|it| it == wanted) {
                true => format!("{} was not among those to draw from", written(wanted)),
                false => format!("the random draw did not give {}", written(wanted)),
            }
        }
        (_, [member, list])
            if conjunct.name().is_some_and(|it| it.as_str() == ".member")
                && list.is_list()
                && list.items().count() > SHORT_LIST =>
        {
            format!(
                "{} was not among the {} members of the list",
                written(member),
                list.items().count()
            )
        }
        _ => format!("{} was false", written(conjunct)),
    }
}

/// What a `.setof` gathered.
pub(super) fn set_of(count: usize, template: &Term, formula: &Term) -> String {
    let values = crate::files::counted(count, if count == 1 { "value" } else { "different value" });
    format!("{values} of {} in the answers to {}", written(template), written(formula))
}

/// A conjunct of `formula` that failed. A comparison is given as written too, since its values
/// alone do not say what was compared.
pub(super) fn falsity_in(formula: &Term, failed: &Term) -> String {
    match as_written(formula, failed) {
        Some(test) => format!("{test} was false ({})", bare(failed)),
        None => falsity(failed),
    }
}

/// A conjunct of `formula` that held, and as with [`falsity_in`] how it is written.
pub(super) fn truth_in(formula: &Term, held: &Term) -> String {
    match (as_written(formula, held), held.as_form(), held.args()) {
        (Some(test), Some(Form::Relation(Relation::Unify)), [value, _])
            if test.ends_with(&format!("= {}", bare(value))) =>
        {
            test
        }
        (Some(test), Some(Form::Relation(Relation::Unify)), [value, _]) => {
            format!("{test} ({})", bare(value))
        }
        (Some(test), ..) => format!("{test} ({})", bare(held)),
        (None, ..) => bare(held),
    }
}

/// The conditions of the steps on one line of a plan, as one conjunction.
pub(super) fn tests_at(plan: &Plan, at: Location) -> Term {
    let steps = plan.steps.iter().filter(|step| step.at == at);
    let tests = steps.filter_map(|step| step.formula.args().first());
    Term::form(Form::And, at, tests.flat_map(conjuncts).cloned())
}

/// The one comparison in `formula` that `tried` can be, if it reads otherwise.
fn as_written(formula: &Term, tried: &Term) -> Option<String> {
    let mut alike = conjuncts(formula).iter().filter(|test| {
        matches!(test.as_form(), Some(Form::Relation(_))) && pattern::is_case_of(test, tried)
    });
    let test = written(alike.next()?);
    (alike.next().is_none() && test != written(tried)).then_some(test)
}

/// `!g` for a goal, and any other event with its sign.
pub(super) fn event(trigger: &Trigger) -> String {
    let prefix = match trigger.kind {
        TriggerKind::Achieve => "!",
        TriggerKind::Test => "?",
        kind => kind.prefix(),
    };
    let state = trigger.literal.annotation("state".into());
    match state.filter(|_| trigger.kind == TriggerKind::GoalState) {
        Some(state) => format!("{prefix}{}[{}]", bare(&trigger.literal), written(state)),
        None => format!("{prefix}{}", bare(&trigger.literal)),
    }
}

/// An event with its annotations, for when they are what matters.
pub(super) fn whole_event(trigger: &Trigger) -> String {
    match trigger.literal.is_annotated() {
        true => {
            let literal = trigger.literal.without_annotations();
            event(&Trigger { literal, ..*trigger }) + &written(trigger.literal.annotations())
        }
        false => event(trigger),
    }
}

/// "its blind commitment to !g".
pub(super) fn commitment(article: &str, desire: &Desire) -> String {
    let strategy = desire.strategy.map_or(String::new(), |strategy| format!("{strategy} "));
    let article = if article == "a" && strategy.starts_with('o') { "an" } else { article };
    format!("{article} {strategy}commitment to !{}", bare(&desire.goal))
}

/// `tell price(3)`.
pub(super) fn message_text(message: &Message) -> String {
    format!("{} {}", message.performative, written(&message.content))
}

/// The event that a plan is for.
pub(super) fn trigger_of(plan: &Plan) -> Trigger {
    Trigger { kind: plan.kind, literal: plan.trigger.clone() }
}

pub(super) fn plan_name(plan: &Plan) -> String {
    match plan.name().filter(|name| *name != Symbol::UNDEFINED) {
        Some(label) => format!("@{label}"),
        None if plan.at.line == 0 => "a plan made at run time".into(),
        None => format!("the plan at line {}", plan.at.line),
    }
}

/// `X = 1, Y = red`.
pub(super) fn bindings(named: &[(Symbol, Term)]) -> String {
    let shown = |(name, value): &(Symbol, Term)| {
        format!("{name} = {}", value.as_number().map_or_else(|| written(value), number))
    };
    named.iter().map(shown).collect::<Vec<_>>().join(", ")
}

/// "!g, priority 2: pursued, single-minded".
pub(super) fn desire_line(desire: &Desire) -> String {
    let strategy = desire.strategy.map_or(String::new(), |strategy| format!(", {strategy}"));
    let kept = if desire.is_maintained { ", maintained" } else { "" };
    format!(
        "!{}, priority {}{kept}: {}{strategy}",
        bare(&desire.goal),
        number(desire.priority),
        desire.standing
    )
}

/// How many of the options that lost a sentence names.
const TOLD_RIVALS: usize = 3;

/// "plan selection by utility".
pub(super) fn function_name(ranking: &Ranking) -> String {
    let function = match ranking.function {
        Function::Event => "event",
        Function::Plan => "plan",
        Function::Intention => "intention",
    };
    match ranking.policy.as_str() {
        policy @ ("random" | "learned") => format!("{policy} {function} selection"),
        policy => format!("{function} selection by {policy}"),
    }
}

pub(super) fn scored(option: &Ranked) -> String {
    let name = option.name.replace("[source(self)]", "").replace(",source(self)]", "]");
    option.score.map_or(name.clone(), |score| format!("{name} ({})", number(score)))
}

/// A choice among several options, as a clause.
pub(super) fn ranked(ranking: &Ranking) -> String {
    let rivals = ranking.entries.iter().enumerate().filter(|(index, _)| *index != ranking.chosen);
    let rivals = listed(rivals.take(TOLD_RIVALS).map(|(_, option)| scored(option)));
    let winner = ranking.entries.get(ranking.chosen).map(scored).unwrap_or_default();
    format!("{} took {winner} over {rivals}", function_name(ranking))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        let shown = [2.0, 10.0, -0.0, 0.123_456, 0.000_012_34].map(number);
        assert_eq!(shown, ["2", "10", "0", "0.123", "1.23e-5"]);
    }
}
