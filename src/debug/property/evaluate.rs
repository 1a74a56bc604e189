//! The answers of a formula at one point of a run.

use super::formula::{Formula, Kind, Question};
use super::gathering::Gathering;
use crate::agentspeak::agent::Agent;
use crate::agentspeak::fault::{Failure, Fault};
use crate::agentspeak::points::{Act, Point};
use crate::agentspeak::system::{Message, Platform, System};
use crate::agentspeak::term::{Form, Symbol, Term, Var};
use crate::agentspeak::trace::{AgentId, Named, Record};
use crate::debug::pattern::{exactly, loosely, substitute_shapes};
use crate::debug::phrases::is_internal;
use crate::debug::target::{LogPoint, Target};

/// One point of the step that led to `target`.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub target: &'a dyn Target,
    /// This point and those after it. A mind that none of them has is as the step left it.
    pub points: &'a [Point],
    pub acts: &'a [(AgentId, Act)],
    /// Where it looks for failures.
    pub records: &'a [(AgentId, Record)],
    pub log: LogPoint,
}

type Mind<'a> = (&'a Agent, &'a Platform);

impl<'a> View<'a> {
    /// `known` as each answer extends it.
    pub fn answers(&self, formula: &Formula, known: &Named) -> Result<Vec<Named>, Fault> {
        let mut found = Vec::new();
        match (&formula.kind, self.target.minds()) {
            (Kind::And(parts), _) => {
                found.push(known.clone());
                for part in parts {
                    for earlier in std::mem::take(&mut found) {
                        found.extend(self.answers(part, &earlier)?);
                    }
                }
            }
            (Kind::Or(parts), _) => {
                for part in parts {
                    found.extend(self.answers(part, known)?);
                }
            }
            (Kind::Not(inner), _) => {
                found.extend(self.answers(inner, known)?.is_empty().then(|| known.clone()))
            }
            (Kind::Gather(gathering, inner), _) => {
                let parts = formula.term.args();
                let value = self.gathered(*gathering, inner, &parts[0], known)?;
                let wanted = filled(&parts[parts.len() - 1], known);
                found.extend(exactly(&wanted, &value).map(|new| joined(known, new)));
            }
            (Kind::Fact(name), _) => {
                let facts = self.target.facts(name, self.log);
                found.extend(facts.iter().flat_map(|fact| cases(&formula.term, fact, known)));
            }
            (Kind::Test, Some(system)) => {
                let test = filled(&formula.term, known);
                match test.compares_true() {
                    Some(holds) => found.extend(holds.then(|| known.clone())),
                    None if system.agent_count() == 0 => {}
                    None => found = proofs(self.mind(system, AgentId::default()), &test, known)?,
                }
            }
            (Kind::About(question, parts), Some(system)) => {
                for (agent, known) in self.agents(system, *question, &parts[0], known) {
                    self.ask(self.mind(system, agent), *question, &parts[1..], &known, &mut found)?;
                }
            }
            (_, None) => {}
        }
        Ok(found)
    }

    /// The count, list or set of `item` as each answer of `formula` binds it.
    pub fn gathered(
        &self,
        gathering: Gathering,
        formula: &Formula,
        item: &Term,
        known: &Named,
    ) -> Result<Term, Fault> {
        Ok(gathering.result(self.answers(formula, known)?.iter().map(|it| filled(item, it))))
    }

    pub fn is_killed(&self, agent: AgentId) -> bool {
        let has_gone = |system: &'a System| {
            !system.platform().is_alive(agent)
                && self.platform(system).find(system.platform().name(agent)).is_none()
        };
        self.target.minds().is_some_and(has_gone)
    }

    fn states(&self) -> impl Iterator<Item = &'a (Agent, Platform)> {
        self.points.iter().filter_map(|point| point.state.as_deref())
    }

    fn platform(&self, system: &'a System) -> &'a Platform {
        self.states().next().map_or(system.platform(), |state| &state.1)
    }

    fn mind(&self, system: &'a System, agent: AgentId) -> Mind<'a> {
        match self.states().find(|state| state.0.id() == agent) {
            Some((agent, platform)) => (agent, platform),
            None => (system.agent(agent), system.platform()),
        }
    }

    /// The agents that a term can stand for. A variable leaves out the mind of a world.
    fn agents(
        &self,
        system: &'a System,
        question: Question,
        who: &Term,
        known: &Named,
    ) -> Vec<(AgentId, Named)> {
        let (who, platform) = (filled(who, known), self.platform(system));
        let name = |agent| system.platform().name(agent);
        let mut agents: Vec<_> = match (question, who.as_atom()) {
            (Question::Does | Question::Sends, _) => self.acts.iter().map(|it| it.0).collect(),
            (Question::Fails, _) => self.records.iter().map(|it| it.0).collect(),
            (_, Some(name)) => platform.find(name).into_iter().collect(),
            (_, None) => {
                let all = system.agents().map(|it| it.0).filter(|&it| Some(it) != platform.world());
                all.filter(|&agent| platform.find(name(agent)) == Some(agent)).collect()
            }
        };
        agents.sort_unstable();
        agents.dedup();
        let named = |agent| Some((agent, joined(known, exactly(&who, &Term::Atom(name(agent)))?)));
        agents.into_iter().filter_map(named).collect()
    }

    fn ask(
        &self,
        (agent, platform): Mind<'_>,
        question: Question,
        parts: &[Term],
        known: &Named,
        found: &mut Vec<Named>,
    ) -> Result<(), Fault> {
        let (mind, wanted) = (agent.mind(), &parts[parts.len() - 1]);
        let acts = self.acts.iter().filter(|it| it.0 == agent.id()).map(|it| &it.1);
        let mut offer = |term: &Term| found.extend(cases(wanted, term, known));
        match question {
            Question::Believes => found.extend(beliefs((agent, platform), wanted, known)?),
            Question::Desires => {
                let goals: Vec<_> = mind.achievement_goals().map(|it| it.0).collect();
                goals.iter().for_each(&mut offer);
                for desire in mind.desires().iter() {
                    if goals.iter().all(|it| it.without_annotations() != desire.goal) {
                        offer(&desire.goal);
                    }
                }
            }
            Question::Intends => {
                mind.achievement_goals().filter(|it| it.1).for_each(|(goal, _)| offer(&goal))
            }
            Question::Does => {
                for act in acts {
                    match act {
                        Act::Action(action) => offer(action),
                        Act::Call(call) if is_internal(wanted) => {
                            offer(printed(wanted, call).as_ref().unwrap_or(call))
                        }
                        _ => {}
                    }
                }
                // A call that is a whole step is noted both as a step and as a call.
                found.dedup();
            }
            Question::Fails => {
                let records = self.records.iter().filter(|it| it.0 == agent.id());
                for failure in unhandled(records.map(|it| &it.1)) {
                    let nameless = failure.goals().next().is_none().then_some(&failure.code);
                    let annotations = failure.annotations("");
                    for goal in failure.goals().chain(nameless) {
                        offer(&goal.annotated(annotations.iter().cloned()));
                    }
                }
            }
            Question::Sends => {
                for act in acts {
                    let Act::Message(message) = act else { continue };
                    let to = cases(&parts[0], &Term::Atom(message.to), known);
                    let kind = Term::Atom(message.performative);
                    for known in to.iter().flat_map(|known| cases(&parts[1], &kind, known)) {
                        let contents = contents(message, &filled(wanted, &known));
                        let source = || [Term::structure("source", [Term::Atom(message.from)])];
                        let contents = contents.into_iter().map(|it| it.annotated(source()));
                        found.extend(contents.flat_map(|it| cases(wanted, &it, &known)));
                    }
                }
            }
        }
        Ok(())
    }
}

/// To a pattern with one argument, a call that prints several has the whole line. So has any to a string.
fn printed(pattern: &Term, call: &Term) -> Option<Term> {
    let name = call.name().filter(|&it| joins_arguments(it))?;
    let text = |part: &Term| part.as_str().map_or_else(|| part.to_string(), str::to_owned);
    let [wanted] = pattern.args() else { return None };
    (call.args().len() != 1 || wanted.as_str().is_some()).then(|| {
        Term::structure(name, [Term::string(call.args().iter().map(text).collect::<String>())])
    })
}

pub(super) fn joins_arguments(action: Symbol) -> bool {
    matches!(action.as_str(), ".print" | ".println")
}

/// A list stands for each of its elements, as it does to the receiver, unless a list is asked for.
pub(super) fn contents<'m>(message: &'m Message, pattern: &Term) -> Vec<&'m Term> {
    let Message { content, performative, .. } = message;
    let is_question = matches!(*performative, Symbol::ASK_ONE | Symbol::ASK_ALL | Symbol::ASK_HOW);
    match content.as_cons().is_some() && !is_question && !pattern.is_list() {
        true => content.items().collect(),
        false => vec![content],
    }
}

/// The failures that an agent was warned of. It is not if a plan, a commitment or an asker takes one.
fn unhandled<'r>(records: impl Iterator<Item = &'r Record>) -> impl Iterator<Item = &'r Failure> {
    let mut latest: Option<&Failure> = None;
    records.filter_map(move |record| match record {
        Record::Failed { failure, search, .. } => {
            latest = search.iter().all(|asked| !asked.has_handler).then_some(&**failure);
            None
        }
        Record::Warned { at, .. } => latest.take_if(|failure| failure.at == *at),
        _ => None,
    })
}

fn beliefs(mind: Mind<'_>, formula: &Term, known: &Named) -> Result<Vec<Named>, Fault> {
    let (formula, held) = (filled(formula, known), mind.0.mind().beliefs());
    let is_simple =
        |it: &Term| it.args().is_empty() && it.as_form().is_none() && !it.is_annotated();
    // The solver needs a copy of the mind, which most questions can do without.
    if let Some(predicate) = formula.predicate()
        && formula.args().iter().all(is_simple)
        && !(formula.is_annotated() || is_internal(&formula) || formula == Term::TRUE)
        && held.of(predicate).all(|it| it.rule.is_none() && it.head.literal().is_ground())
    {
        let cases = held.of(predicate).filter_map(|fact| exactly(&formula, fact.head.literal()));
        return Ok(cases.map(|new| joined(known, new)).collect());
    }
    proofs(mind, &formula, known)
}

fn proofs((agent, platform): Mind<'_>, formula: &Term, known: &Named) -> Result<Vec<Named>, Fault> {
    let answers = agent.query_state(platform, &formula.detached())?;
    Ok(answers.into_iter().map(|new| joined(known, new)).collect())
}

/// The ways in which `term` is a case of `pattern`. A bare name stands for any arguments.
pub(super) fn cases(pattern: &Term, term: &Term, known: &Named) -> Vec<Named> {
    let (bare, annotations) = match (pattern.as_form(), pattern.args()) {
        (Some(Form::Annotated), [variable, annotations]) => (variable.clone(), annotations),
        _ => (pattern.without_annotations(), pattern.annotations()),
    };
    let first = match bare {
        Term::Atom(_) => loosely(&bare, term),
        _ => exactly(&filled(&bare, known), &term.without_annotations()),
    };
    let first = first.map(|new| joined(known, new)).into_iter().collect();
    annotations.items().fold(first, |earlier: Vec<Named>, wanted| {
        let extend = |known| {
            let (known, wanted): (&Named, _) = (known, filled(wanted, known));
            let cases = term.annotations().items().filter_map(move |it| exactly(&wanted, it));
            cases.map(move |new| joined(known, new))
        };
        earlier.iter().flat_map(extend).collect()
    })
}

pub(super) fn filled(term: &Term, known: &Named) -> Term {
    if known.is_empty() { term.clone() } else { substitute_shapes(term, known) }
}

/// What is still open in a new value becomes `_`.
fn joined(known: &Named, new: Named) -> Named {
    let blanked = |(name, value): (Symbol, Term)| match value {
        Term::Var(_) => None,
        _ if value.is_ground() => Some((name, value)),
        _ => Some((name, substitute_shapes(&Term::Var(Var::new(0, name)), &[(name, value)]))),
    };
    known.iter().cloned().chain(new.into_iter().filter_map(blanked)).collect()
}
