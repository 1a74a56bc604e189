//! Putting minds into words: names, values, and the sentences that authors give with `says`.

use std::fmt;

use super::pattern::call_in;
use super::phrases::{
    bare, commitment, event, is_calculation, is_internal, listed, message_text, number, plan_name,
    step, written,
};
use super::target::TargetState;
use super::{mind, pattern};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::{Form, Symbol, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Record, Release};
use crate::files::counted;
use crate::learn::names;

/// How far a sentence may quote the sentences of its own values.
const DEEPEST_QUOTE: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Wording<'a>(pub &'a TargetState);

impl<'a> Wording<'a> {
    pub fn name(self, agent: AgentId) -> String {
        self.0.agent_name(agent)
    }

    pub fn word(self, atom: Symbol) -> String {
        self.0.display_name(atom)
    }

    /// What an agent did in a record, as the rest of a sentence that starts with its name.
    pub fn describe(self, record: &Record) -> String {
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
            Record::Step { formula, plan, index, .. } => {
                let source = &plan.steps[*index as usize].formula;
                match call_in(formula).filter(|call| !is_internal(call)) {
                    Some(action) => format!("did {}", written(action)),
                    None if is_calculation(source) && step(source) != step(formula) => {
                        format!("ran {}, which came to {}", step(source), step(formula))
                    }
                    None => format!("ran {}", step(formula)),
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
                format!("sent {} {}", self.word(message.to), message_text(message))
            }
            Record::Queued { .. } => "put a message behind its earlier events".into(),
            Record::Dequeued { message } => {
                format!("handled {} from {}", message_text(message), self.word(message.from))
            }
            Record::Received { message } => {
                format!("read {} from {}", message_text(message), self.word(message.from))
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

    /// A record as a clause. An action of the target's is told in the target's words.
    pub fn clause(self, agent: AgentId, record: &Record) -> String {
        match record {
            Record::Acted { term, .. } if let Some(action) = self.0.describe_action(term) => {
                format!("{} decided to {action}", self.name(agent))
            }
            _ => format!("{} {}", self.name(agent), self.describe(record)),
        }
    }

    /// The author's reason for a plan.
    pub fn plan_says(
        self,
        agent: AgentId,
        plan: &Plan,
        named: &[(Symbol, Term)],
    ) -> Option<Sentence> {
        let template = plan.annotation("says".into())?.args().first()?.as_str()?;
        Some(Sentence::new(template, named, |value| self.value(agent, value, 0)))
    }

    /// The author's sentence for a belief or a rule's conclusion.
    pub fn says(self, agent: AgentId, literal: &Term) -> Option<Sentence> {
        self.quote(agent, literal, 0)
    }

    /// The author's sentence for `not literal`. A `_` in its subject stands for "any", and so fits
    /// only a literal that leaves the same place open.
    pub fn denies(self, agent: AgentId, literal: &Term) -> Option<Sentence> {
        self.templates(agent).find_map(|(subject, template)| {
            let (Some(Form::Not), [denied]) = (subject.as_form(), subject.args()) else {
                return None;
            };
            let fits = denied.as_form() == literal.as_form() && is_as_open(denied, literal);
            let named = pattern::exactly(denied, literal).filter(|_| fits)?;
            Some(Sentence::new(template, &named, |value| self.value(agent, value, 0)))
        })
    }

    /// The author's sentence for a learner's state, which is that for `st(State)`.
    pub fn state(self, agent: AgentId, state: &Term) -> Option<Sentence> {
        self.quote(agent, &names::ST.term([state.clone()]), 0)
    }

    /// `literal`, and after it the author's sentence if there is one.
    pub fn gloss(self, agent: AgentId, literal: &Term) -> String {
        match self.says(agent, literal) {
            Some(sentence) => format!("{}: {sentence}", bare(literal)),
            None => bare(literal),
        }
    }

    fn templates(self, agent: AgentId) -> impl Iterator<Item = (&'a Term, &'a str)> {
        let directives =
            mind::agent(self.0, agent).into_iter().flat_map(|it| it.program().directives());
        directives.filter_map(|(directive, _)| match directive.args() {
            [subject, template] if directive.name()?.as_str() == "says" => {
                Some((subject, template.as_str()?))
            }
            _ => None,
        })
    }

    fn quote(self, agent: AgentId, literal: &Term, depth: u8) -> Option<Sentence> {
        literal.functor().filter(|_| depth < DEEPEST_QUOTE)?;
        // The parts of a state are told as states too, where they have words.
        let part = |value: &Term| {
            names::ST.arguments(literal).filter(|[whole]| whole != value)?;
            self.quote(agent, &names::ST.term([value.clone()]), depth + 1)
        };
        let word = |value: &Term| {
            part(value).map_or_else(|| self.value(agent, value, depth), |it| it.text)
        };
        let mut stated =
            self.templates(agent).filter(|(subject, _)| subject.as_form() != Some(Form::Not));
        stated.find_map(|(subject, template)| {
            Some(Sentence::new(template, &pattern::exactly(subject, literal)?, word))
        })
    }

    fn value(self, agent: AgentId, value: &Term, depth: u8) -> String {
        match value {
            Term::Number(value) => number(value.get()),
            Term::String(text) => text.to_string(),
            Term::Atom(atom) => self.word(*atom),
            Term::Nil => "none".into(),
            _ if value.is_list() => {
                listed(value.items().take(20).map(|item| self.value(agent, item, depth)))
            }
            _ => self.quote(agent, value, depth + 1).map_or_else(|| bare(value), |it| it.text),
        }
    }
}

/// An author's clause with its values filled in. It can be shown and compared, but not read.
#[derive(Clone, Debug)]
pub(super) struct Sentence {
    text: String,
    values: Vec<Term>,
}

impl Sentence {
    fn new(template: &str, named: &[(Symbol, Term)], word: impl Fn(&Term) -> String) -> Self {
        let mut values = Vec::new();
        let text = fill(template, |name| {
            let (_, value) = named.iter().find(|(bound, _)| bound.as_str() == name)?;
            values.push(value.clone());
            Some(word(value))
        });
        Self { text, values }
    }

    /// What it is about.
    pub fn values(&self) -> &[Term] {
        &self.values
    }
}

impl PartialEq for Sentence {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Whether `term` is open where `subject` has `_`, and nowhere else.
fn is_as_open(subject: &Term, term: &Term) -> bool {
    match (subject, term) {
        (Term::Var(var), _) if var.is_ignored() => matches!(term, Term::Var(_)),
        (Term::Var(_), _) => term.is_ground(),
        (_, Term::Var(_)) => false,
        _ => subject.args().iter().zip(term.args()).all(|(part, own)| is_as_open(part, own)),
    }
}

/// Replaces each `{Name}` that has a value. One that has none is left as it was written.
fn fill(template: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_with_no_value_stays_as_written() {
        let value = |name: &str| (name == "A").then(|| "{B}".to_owned());
        assert_eq!(fill("{A} saw {B} {", value), "{B} saw {B} {");
    }
}
