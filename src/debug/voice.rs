//! Putting minds into words: names, values, and the sentences that authors give with `says`.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::mind;
use super::pattern::{self, conjuncts};
use super::why::call_in;
use super::world::TargetState;
use crate::agentspeak::code::Plan;
use crate::agentspeak::system::Message;
use crate::agentspeak::term::{Form, Location, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Desire, Record, Release, Trigger};
use crate::arena::{ACTIONS, has_action};
use crate::game::{Narrator, SeatId};

/// The longest that one term is shown, in characters.
const LONGEST_TERM: usize = 120;
/// How far a sentence may quote the sentences of its own values.
const DEEPEST_QUOTE: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Voice<'a>(pub &'a TargetState);

impl<'a> Voice<'a> {
    /// "Red" in a game; otherwise the agent's own name.
    pub fn name(self, agent: AgentId) -> String {
        match mind::agent(self.0, agent) {
            Some(agent) => self.word(agent.name()),
            None => {
                SeatId::all(agent.0 as usize + 1).last().map(|s| s.to_string()).unwrap_or_default()
            }
        }
    }

    /// A colour or a room by its display name.
    pub fn word(self, atom: Symbol) -> String {
        let known = self.0.simulation().and_then(|game| game.vocabulary().display_name(atom));
        known.unwrap_or_else(|| atom.as_str().to_owned())
    }

    pub fn narrator(self) -> Option<Narrator<'a>> {
        self.0.map().map(|map| Narrator::new(map, None))
    }

    /// What an agent did in a record, as the rest of a sentence that starts with its name.
    pub fn deed(self, record: &Record) -> String {
        match record {
            Record::Raised { trigger, .. } if trigger.kind == TriggerKind::Achieve => {
                format!("took on the goal {}", event(trigger))
            }
            Record::Raised { trigger, .. } => format!("had the event {}", event(trigger)),
            Record::Selected(selection) => match selection.chosen {
                Some(index) => {
                    let plan = plan_name(&selection.candidates[index].plan);
                    format!("chose {plan} for {}", event(&selection.trigger))
                }
                None => format!("found no plan for {}", event(&selection.trigger)),
            },
            Record::Step { formula, .. } => {
                match call_in(formula).filter(|call| !is_internal(call)) {
                    Some(action) => format!("did {}", written(action)),
                    None => format!("ran {}", written(formula)),
                }
            }
            Record::Tried { evidence, .. } => match &evidence.failed {
                Some(conjunct) => format!("found {} false", written(conjunct)),
                None => "passed a test".into(),
            },
            Record::BeliefAdded { literal, .. } => format!("came to believe {}", bare(literal)),
            Record::BeliefRemoved { literal, .. } => format!("stopped believing {}", bare(literal)),
            Record::PlanAdded { plan, .. } => format!("gained {}", plan_name(plan)),
            Record::PlanRemoved { plan, .. } => format!("lost {}", plan_name(plan)),
            Record::Acted { term, .. } => format!("did {}", written(term)),
            Record::ActionEnded { refusal: Some(reason), .. } => format!("was refused: {reason}"),
            Record::ActionEnded { refusal: None, .. } => "finished an action".into(),
            Record::Sent { message, .. } => {
                format!("sent {} {}", self.word(message.to), letter(message))
            }
            Record::Received { message } => {
                format!("read {} from {}", letter(message), self.word(message.from))
            }
            Record::Paused { intention, reason, .. } if reason == ".resume" => {
                format!("suspended intention #{}", intention.0)
            }
            Record::Paused { intention, reason, .. } => {
                format!("made intention #{} wait for {reason}", intention.0)
            }
            Record::Resumed { intention, .. } => format!("resumed intention #{}", intention.0),
            Record::Ended { .. } => "ended a plan".into(),
            Record::Failed { failure, search, .. } => match search.first() {
                Some(goal) => format!("failed at {}: {}", event(&goal.trigger), failure.fault),
                None => format!("failed: {}", failure.fault),
            },
            Record::Dropped { intention, .. } => format!("dropped intention #{}", intention.0),
            Record::Ranked { ranking, .. } => {
                format!("ranked {}", counted(ranking.entries.len(), "option"))
            }
            Record::Deliberated { desires } => {
                format!("weighed {}", counted(desires.len(), "desire"))
            }
            Record::Committed { desire, .. } => format!("made {}", commitment("a", desire)),
            Record::Released { desire, reason, .. } => {
                let reason = match reason {
                    Release::Achieved => "achieved",
                    Release::Impossible => "impossible",
                    Release::Unwanted => "no longer desired",
                    Release::Dropped(_) => "dropped",
                };
                format!("ended {} as {reason}", commitment("its", desire))
            }
            Record::Warned { text, .. } => format!("was warned: {text}"),
        }
    }

    /// A record as a clause. An action that a game has yet to take is told in the game's words.
    pub fn clause(self, agent: AgentId, record: &Record) -> String {
        let action = |term| self.0.simulation()?.vocabulary().action(term);
        match (record, self.narrator()) {
            (Record::Acted { term, .. }, Some(narrator)) if let Some(action) = action(term) => {
                format!("{} decided to {}", self.name(agent), narrator.offer(action))
            }
            _ => format!("{} {}", self.name(agent), self.deed(record)),
        }
    }

    /// The author's reason for a plan: a clause that follows "because".
    pub fn plan_says(
        self,
        agent: AgentId,
        plan: &Plan,
        named: &[(Symbol, Term)],
    ) -> Option<String> {
        let template = plan.annotation("says".into())?.args().first()?.as_str()?;
        Some(self.fill(agent, template, named, 0))
    }

    /// The author's sentence for a belief or a rule's conclusion.
    pub fn says(self, agent: AgentId, literal: &Term) -> Option<String> {
        self.quote(agent, literal, 0)
    }

    /// `literal`, and after it the author's sentence if there is one.
    pub fn gloss(self, agent: AgentId, literal: &Term) -> String {
        match self.says(agent, literal) {
            Some(sentence) => format!("{}: {sentence}", bare(literal)),
            None => bare(literal),
        }
    }

    fn quote(self, agent: AgentId, literal: &Term, depth: u8) -> Option<String> {
        literal.functor().filter(|_| depth < DEEPEST_QUOTE)?;
        let directives = mind::agent(self.0, agent)?.program().directives();
        directives.iter().find_map(|(directive, _)| match directive.args() {
            [subject, template] if directive.name() == Some("says".into()) => Some(self.fill(
                agent,
                template.as_str()?,
                &pattern::exactly(subject, literal)?,
                depth,
            )),
            _ => None,
        })
    }

    fn fill(self, agent: AgentId, template: &str, named: &[(Symbol, Term)], depth: u8) -> String {
        fill(template, |name| {
            let (_, value) = named.iter().find(|(bound, _)| bound.as_str() == name)?;
            Some(self.value(agent, value, depth))
        })
    }

    fn value(self, agent: AgentId, value: &Term, depth: u8) -> String {
        match value {
            Term::Number(value) => number(*value),
            Term::String(text) => text.to_string(),
            Term::Atom(atom) => self.word(*atom),
            Term::Nil => "none".into(),
            _ if value.is_list() => {
                listed(value.items().take(20).map(|item| self.value(agent, item, depth)))
            }
            _ => self.quote(agent, value, depth + 1).unwrap_or_else(|| bare(value)),
        }
    }
}

/// Replaces each `{Name}` that has a value. One that has none is left as it was written.
fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => text.extend([&value, rest]),
            None => text.extend(["{", piece]),
        }
    }
    text
}

/// To three decimals, or three digits if that says more.
pub(super) fn number(value: f64) -> String {
    if !value.is_finite() || value.abs() >= 1e15 {
        return Term::Number(value).to_string();
    } else if value != 0.0 && value.abs() < 0.001 {
        return format!("{value:.2e}");
    }
    let fixed = format!("{:.3}", value + 0.0);
    fixed.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// "a, b and c".
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// Like [`listed`], but clauses that differ only in their subject become one.
pub(super) fn merged(clauses: impl IntoIterator<Item = String>) -> String {
    let mut groups: IndexMap<String, Vec<String>> = IndexMap::new();
    for clause in clauses {
        // A verb that ends in s, such as "was" or "claims", takes only one subject.
        let is_shared = |rest: &str| rest.split(' ').next().is_some_and(|it| !it.ends_with('s'));
        match clause.split_once(' ') {
            Some((who, rest)) if who.starts_with(char::is_uppercase) && is_shared(rest) => {
                groups.entry(rest.to_owned()).or_default().push(who.to_owned());
            }
            _ => drop(groups.insert(clause, Vec::new())),
        }
    }
    let told = |(rest, subjects)| format!("{} {rest}", listed(subjects)).trim_start().to_owned();
    match &groups.into_iter().map(told).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// "1 time", "2 times".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A clause as the start of a sentence.
pub(super) fn capitalised(clause: &str) -> String {
    let is_prose = clause.split(' ').next().is_some_and(|w| w.chars().all(char::is_alphabetic));
    let mut text = clause.to_owned();
    text.get_mut(..1).filter(|_| is_prose).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// A term as a person writes it, cut short if it is very long.
pub(super) fn written(term: &Term) -> String {
    let text = format!("{term:#}");
    match text.char_indices().nth(LONGEST_TERM) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// A term without its annotations, and with its long fractions rounded.
pub(super) fn bare(term: &Term) -> String {
    written(&rounded(&term.without_annotations()))
}

fn rounded(term: &Term) -> Term {
    match term {
        Term::Number(value) => number(*value).parse().map_or(term.clone(), Term::Number),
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

/// The names of the actions of the game that is being played, if any is.
pub(super) fn action_names(world: &TargetState) -> BTreeSet<&'static str> {
    let is_played = |name: &&str| match world.simulation() {
        Some(simulation) => has_action(simulation.game().rules(), name),
        None => world.map().is_some(),
    };
    ACTIONS.iter().map(|(name, _)| *name).filter(is_played).collect()
}

/// A conjunct that failed, as a clause.
pub(super) fn falsity(conjunct: &Term) -> String {
    match (conjunct.as_form(), conjunct.args()) {
        (Some(Form::Not), [inner]) => format!("{} held", written(inner)),
        _ => format!("{} was false", written(conjunct)),
    }
}

/// A conjunct of `formula` that failed. A comparison is given as written too, since its values
/// alone do not say what was compared.
pub(super) fn falsity_in(formula: &Term, failed: &Term) -> String {
    falsity_among(conjuncts(formula), failed)
}

/// A conjunct that failed in the steps on one line of a plan.
pub(super) fn falsity_at(plan: &Plan, at: Location, failed: &Term) -> String {
    let steps = plan.steps.iter().filter(|step| step.at == at);
    let tests = steps.filter_map(|step| step.formula.args().first());
    falsity_among(tests.flat_map(conjuncts), failed)
}

fn falsity_among<'t>(tests: impl IntoIterator<Item = &'t Term>, failed: &Term) -> String {
    let mut alike = tests.into_iter().filter(|test| {
        matches!(test.as_form(), Some(Form::Relation(_))) && pattern::is_case_of(test, failed)
    });
    match (alike.next().map(written), alike.next()) {
        (Some(test), None) if test != written(failed) => {
            format!("{test} was false ({})", bare(failed))
        }
        _ => falsity(failed),
    }
}

/// `!g` for a goal, and any other event with its sign.
pub(super) fn event(trigger: &Trigger) -> String {
    let prefix = match trigger.kind {
        TriggerKind::Achieve => "!",
        TriggerKind::Test => "?",
        kind => kind.prefix(),
    };
    format!("{prefix}{}", bare(&trigger.literal))
}

/// An event with its annotations, for when they are what matters.
pub(super) fn whole_event(trigger: &Trigger) -> String {
    match trigger.literal.is_annotated() {
        true => event(trigger) + &written(trigger.literal.annotations()),
        false => event(trigger),
    }
}

/// "its blind commitment to !g".
fn commitment(article: &str, desire: &Desire) -> String {
    let strategy = desire.strategy.map_or(String::new(), |strategy| format!("{strategy} "));
    let article = if article == "a" && strategy.starts_with('o') { "an" } else { article };
    format!("{article} {strategy}commitment to !{}", bare(&desire.goal))
}

/// `tell price(3)`.
pub(super) fn letter(message: &Message) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_with_no_value_stays_as_written() {
        let value = |name: &str| (name == "A").then(|| "{B}".to_owned());
        assert_eq!(fill("{A} saw {B} {", value), "{B} saw {B} {");
    }

    #[test]
    fn clauses_share_a_verb_only_if_it_allows_that() {
        let merge = |clauses: &[&str]| merged(clauses.iter().map(|it| it.to_string()));
        assert_eq!(merge(&["Al lied", "it knew", "Bo lied"]), "Al and Bo lied, and it knew");
        assert_eq!(merge(&["Al was out", "Bo was out"]), "Al was out, and Bo was out");
    }

    #[test]
    fn numbers_are_short() {
        let shown = [2.0, 10.0, -0.0, 0.123_456, 0.000_012_34].map(number);
        assert_eq!(shown, ["2", "10", "0", "0.123", "1.23e-5"]);
    }
}
