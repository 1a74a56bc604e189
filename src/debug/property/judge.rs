//! What one moment does to a property: which obligations it raises, meets and breaks.

use std::collections::BTreeMap;

use super::evaluate::{View, filled};
use super::formula::{Formula, Kind};
use super::parse::{Property, Span, When};
use super::vacuity::{Arisen, Vacuity};
use crate::agentspeak::fault::Fault;
use crate::agentspeak::trace::Named;
use crate::debug::target::Blocked;
use crate::debug::time::Moment;
use crate::files::Diagnostic;

const MAX_PENDING: usize = 100_000;

/// The obligations that are open: the values of the variables in each, and when it arose.
pub(crate) type Pending = BTreeMap<Named, Moment>;

impl Property {
    /// Takes in the next moment of a run, and says how that breaks it, if it does.
    pub fn judge(
        &self,
        pending: &mut Pending,
        arisen: &mut Arisen,
        view: &View<'_>,
        now: Moment,
    ) -> Result<Option<String>, Diagnostic> {
        arisen.note(&self.parts, view);
        self.try_to_judge(pending, arisen, view, now)
            .map_err(|fault| Diagnostic::error(format!("`{self}` cannot be checked: {fault}")))
    }

    fn try_to_judge(
        &self,
        pending: &mut Pending,
        arisen: &mut Arisen,
        view: &View<'_>,
        now: Moment,
    ) -> Result<Option<String>, Fault> {
        let raised = match &self.when {
            When::AtStart if now > Moment::START => Vec::new(),
            When::AtStart | When::EveryStep => vec![Named::new()],
            When::Premise(premise) => view.answers(premise, &Named::new())?,
        };
        if matches!(self.when, When::Premise(_)) && !raised.is_empty() {
            *arisen = Arisen::ALL;
        }
        let broken = |text| Ok(Some(text));
        for mut values in raised {
            if !matches!(self.span, Span::ThatMoment) {
                values.retain(|(name, _)| self.variables.contains(name));
                values.sort();
                pending.entry(values).or_insert(now);
            } else if let Some(breach) = self.lapse(view, &values)? {
                return broken(match &self.when {
                    When::Premise(premise) => format!("{}, and {breach}", shown(premise, &values)),
                    _ => breach,
                });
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
            } else if let Some(breach) = self.lapse(view, values)? {
                let early = goal.map(|goal| format!(", before {}", shown(goal, values)));
                return broken(breach + &early.unwrap_or_default());
            }
        }
        met.iter().for_each(|values| _ = pending.remove(values));
        match pending.keys().next().and_then(|values| self.awaited(values)) {
            Some(goal) if view.target().blocked() == Some(Blocked::Over) => {
                broken(format!("the run ends while it waits for {goal}"))
            }
            _ => Ok(None),
        }
    }

    /// What was never true, in runs in which so much arose.
    pub fn vacuity(&self, arisen: Arisen) -> Option<Vacuity> {
        match &self.when {
            When::Premise(premise) => Vacuity::of_premise(premise, arisen),
            _ => Vacuity::of_parts(&self.parts, arisen),
        }
    }

    /// The goal of an obligation.
    pub fn awaited(&self, values: &Named) -> Option<String> {
        self.goal().map(|goal| shown(goal, values))
    }

    /// What is so in the place of what must hold, if that does not.
    fn lapse(&self, view: &View<'_>, values: &Named) -> Result<Option<String>, Fault> {
        let Some(holds) = &self.holds else { return Ok(None) };
        Ok(match &holds.kind {
            Kind::Not(bad) => view.answers(bad, values)?.first().map(|values| shown(bad, values)),
            _ if view.answers(holds, values)?.is_empty() => {
                Some(format!("{} is false", shown(holds, values)))
            }
            _ => None,
        })
    }
}

fn shown(formula: &Formula, values: &Named) -> String {
    format!("{:#.400}", filled(&formula.term, values))
}
