//! In English, the remarks that follow an answer's first reason.

use super::reason::{Missing, Remark};
use super::words::Words;
use crate::debug::phrases::{
    bare, bindings, event, falsity, is_internal, listed, plan_name, ranked, written,
};

/// How many steps a sentence names.
const TOLD_CALLS: usize = 3;

impl Words<'_> {
    pub(super) fn remark(self, remark: &Remark) -> String {
        match remark {
            Remark::Because(cause) => format!("that was because {}", self.clause(cause)),
            Remark::ChoseBecause(plan, cause) => {
                format!("it chose {} because {}", plan_name(plan), self.clause(cause))
            }
            Remark::Meanwhile(held) => format!("at that point {}", self.clause(held)),
            Remark::With(values, cause) => {
                format!("with {}, {}", bindings(values), self.clause(cause))
            }
            Remark::LastTime(cause) => {
                format!("in the last tick in which its event arose, {}", self.clause(cause))
            }
            Remark::OtherArguments(calls, cause) => {
                let calls: indexmap::IndexSet<_> = calls.iter().map(written).collect();
                let more = if calls.len() > TOLD_CALLS { "such as " } else { "" };
                let calls = listed(calls.into_iter().take(TOLD_CALLS));
                let cause =
                    cause.as_ref().map_or(String::new(), |it| format!(", and {}", self.clause(it)));
                format!(
                    "its plans only have that action with other arguments ({more}{calls}){cause}"
                )
            }
            Remark::AlsoFitted(values) => {
                format!(
                    "it would have applied with {} too, but took the first answer",
                    bindings(values)
                )
            }
            Remark::DidBelieve { belief, with_annotations } => {
                format!("it did believe {}", if *with_annotations { written } else { bare }(belief))
            }
            Remark::OtherArity(trigger) => {
                format!("it had {}, which has another number of arguments", event(trigger))
            }
            Remark::Ranked(ranking) => ranked(ranking),
            Remark::Did(entry) => self.did(entry),
            Remark::Ran(plan, step) => format!("{} ran {}", plan_name(plan), written(step)),
            Remark::JustBefore(entry) => format!("for an earlier choice, {}", self.did(entry)),
            Remark::AppliedFirst(plan) => {
                format!("and {} came first, and did apply", plan_name(plan))
            }
            Remark::AlsoLacked(condition) => {
                format!("a later condition would have failed too: {}", falsity(condition))
            }
            Remark::LastChoice(entry) => {
                format!("that is how things stood just before {}", self.did(entry))
            }
            Remark::Refused(action, why) => format!("{} was refused: {why}", written(action)),
            Remark::Objection { action, tick, why } => {
                format!("the game would have refused {} at tick {tick}: {why}", written(action))
            }
            Remark::AlsoNeeds(plan, condition) if is_internal(condition) => {
                format!("{} would not have run that step", plan_name(plan))
            }
            Remark::AlsoNeeds(plan, condition) => {
                format!(
                    "{} would also need {}, which does not hold",
                    plan_name(plan),
                    written(condition)
                )
            }
            Remark::WouldRaise(plan, trigger, cause) => format!(
                "in any case, {} would have led to {}, for which {}",
                plan_name(plan),
                event(trigger),
                self.clause(cause)
            ),
            Remark::InAnyCase(cause) => format!("in any case, {}", self.clause(cause)),
            Remark::WillChoose(plan) => format!("it is going to choose {} for it", plan_name(plan)),
            Remark::Fault(fault) => fault.clone(),
            Remark::Dormant(outer) => format!(
                "only a plan inside {} has that step, and it is not among its plans now",
                plan_name(outer)
            ),
            Remark::OnlyByVariable(plan) => format!(
                "no plan names that action, and the variable step of {} did not stand for it",
                plan_name(plan)
            ),
            Remark::NoColumn(action) => format!(
                "its Q-table has no {} in any state, and no plan names that action",
                written(action)
            ),
            Remark::NoStep(Missing::Action) => "no plan contains that action".into(),
            Remark::NoStep(Missing::Removal) => "no plan removes it".into(),
            Remark::NoStep(Missing::Start) => {
                "only a plan for that same goal could post it, and no message asked for it".into()
            }
            Remark::NoStep(Missing::Goal) => {
                "no plan contains a step that posts it, and no message asked for it".into()
            }
            Remark::NotAnAction(call, place) => {
                format!("it has {} at {place}, which is not an action", written(call))
            }
            Remark::HasPlan(place) => format!("it does have a plan for it, at {place}"),
            Remark::Perhaps(name) => format!("perhaps you mean {name}"),
        }
    }
}
