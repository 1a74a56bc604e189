//! What one step does to a property: which obligations it raises, meets and breaks.

use std::collections::BTreeMap;

use super::evaluate::{View, filled};
use super::formula::{Formula, Kind};
use super::parse::{Property, Span, When};
use super::step_views::StepViews;
use super::suspect::Suspect;
use super::vacuity::{Arisen, Vacuity};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::trace::Named;
use crate::debug::target::{Blocked, Phrasing, Target};
use crate::debug::time::{Moment, Tick};
use crate::files::Diagnostic;

const MAX_PENDING: usize = 100_000;

/// The obligations that are open: the values of the variables in each, and when it arose.
pub(crate) type Pending = BTreeMap<Named, Moment>;

#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub moment: Moment,
    pub tick: Tick,
    pub text: String,
    pub suspect: Suspect,
}

impl Property {
    /// Takes in the step that led to `now`, and says how that breaks it, if it does.
    pub fn judge(
        &self,
        pending: &mut Pending,
        arisen: &mut Arisen,
        step: &StepViews<'_>,
        now: Moment,
    ) -> Result<Option<Breach>, Diagnostic> {
        let breach = |view: View<'_>, (text, suspect)| {
            Ok(Some(Breach { moment: now, tick: view.log.tick, text, suspect }))
        };
        let refusal = |fault| Diagnostic::error(format!("`{self}` cannot be checked: {fault}"));
        for view in step.views() {
            arisen.note(&self.parts, &view);
            if let Some((mut text, suspect)) =
                self.judge_point(pending, arisen, &view, now).map_err(refusal)?
            {
                if let Some(event) = view.log.event {
                    text = format!("{text}: {}", step.target.describe_event(event, Phrasing::Line));
                }
                return breach(view, (text, suspect));
            }
        }
        let is_over = step.target.blocked() == Some(Blocked::Over);
        match pending.keys().next().filter(|_| is_over).and_then(|it| self.awaited(it, step.target))
        {
            Some((goal, suspect)) => {
                breach(step.last(), (format!("the run ends while it waits for {goal}"), suspect))
            }
            None => Ok(None),
        }
    }

    fn judge_point(
        &self,
        pending: &mut Pending,
        arisen: &mut Arisen,
        view: &View<'_>,
        now: Moment,
    ) -> Result<Option<(String, Suspect)>, Fault> {
        let raised = match &self.when {
            When::AtStart if now > Moment::START => Vec::new(),
            When::AtStart | When::EveryStep => vec![Named::new()],
            When::Premise(premise) => view.answers(premise, &Named::new())?,
        };
        if matches!(self.when, When::Premise(_)) && !raised.is_empty() {
            *arisen = Arisen::ALL;
        }
        for mut values in raised {
            if !matches!(self.span, Span::ThatMoment) {
                values.retain(|(name, _)| self.variables.contains(name));
                values.sort();
                pending.entry(values).or_insert(now);
            } else if let Some((text, suspect)) = self.lapse(view, &values)? {
                let When::Premise(premise) = &self.when else { return Ok(Some((text, suspect))) };
                let suspect = suspect.or(|| Suspect::of(premise, &values, view));
                return Ok(Some((format!("{}, and {text}", shown(premise, &values)), suspect)));
            }
        }
        if pending.len() > MAX_PENDING {
            return Err(Fault::limit(MAX_PENDING, "cases of its premise are open"));
        }
        let mut met = Vec::new();
        for values in pending.keys() {
            let goal = self.goal();
            if goal.map(|it| view.answers(it, values)).transpose()?.is_some_and(|it| !it.is_empty())
            {
                met.push(values.clone());
            } else if let Some((text, suspect)) = self.lapse(view, values)? {
                let early = goal.map(|goal| format!(", before {}", shown(goal, values)));
                return Ok(Some((text + &early.unwrap_or_default(), suspect)));
            }
        }
        met.iter().for_each(|values| _ = pending.remove(values));
        Ok(None)
    }

    /// What was never true, in runs in which so much arose.
    pub fn vacuity(&self, arisen: Arisen) -> Option<Vacuity> {
        match &self.when {
            When::Premise(premise) => Vacuity::of_premise(premise, arisen),
            _ => Vacuity::of_parts(&self.parts, arisen),
        }
    }

    /// The goal of an obligation that is open in `target`, and who owes it.
    pub fn awaited(&self, values: &Named, target: &dyn Target) -> Option<(String, Suspect)> {
        let (goal, view) = (self.goal()?, StepViews::still(target).last());
        Some((shown(goal, values), Suspect::owing(goal, values, &view)))
    }

    /// What is so in the place of what must hold, if that does not.
    fn lapse(&self, view: &View<'_>, values: &Named) -> Result<Option<(String, Suspect)>, Fault> {
        let Some(holds) = &self.holds else { return Ok(None) };
        Ok(match &holds.kind {
            Kind::Not(bad) => {
                let answers = view.answers(bad, values)?;
                answers.first().map(|values| (shown(bad, values), Suspect::of(bad, values, view)))
            }
            _ if view.answers(holds, values)?.is_empty() => {
                let suspect = Suspect::of(holds, values, view);
                let mut text = format!("{} is false", shown(holds, values));
                let reached = values_reached(holds, values, view)?;
                if !reached.is_empty() {
                    text += &format!(", where {}", reached.join(" and "));
                }
                if let Some(absence) = suspect.absence(view.target) {
                    text += &format!(", and {absence}");
                }
                Some((text, suspect))
            }
            _ => None,
        })
    }
}

/// What the true parts of a false conjunction found, if they had only one answer.
fn values_reached(formula: &Formula, known: &Named, view: &View<'_>) -> Result<Vec<String>, Fault> {
    let (mut reached, mut gathered) = (known.clone(), None);
    for part in formula.conjuncts() {
        match (&view.answers(part, &reached)?[..], &part.kind) {
            ([only], _) => reached = only.clone(),
            ([], Kind::Gather(gathering, inner)) => {
                let value = view.gathered(*gathering, inner, &part.term.args()[0], &reached)?;
                gathered = part.term.name().map(|name| (name, value));
                break;
            }
            ([], _) => break,
            _ => return Ok(Vec::new()),
        }
    }
    let new = reached.split_off(known.len()).into_iter().chain(gathered);
    Ok(new.map(|(name, value)| format!("{name} is {value:#.100}")).collect())
}

fn shown(formula: &Formula, values: &Named) -> String {
    format!("{:#.400}", filled(&formula.term, values))
}
