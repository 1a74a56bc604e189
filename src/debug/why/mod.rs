//! Answers to "why?", built from what was recorded and from the states as they were.

mod actions;
mod answer;
mod causes;
mod cells;
mod commitments;
mod events;
mod explanation;
mod failure;
mod false_formula;
mod finding;
mod frames;
mod guards;
mod idle;
mod inquiry;
mod lookups;
mod lost_messages;
mod plan_nodes;
mod rankings;
mod reasons;
mod record;
mod record_nodes;
mod rejected_plans;
mod search;
mod summary;
mod unreached;
mod why_not;

pub(crate) use self::answer::{ask, unfold};
pub(super) use self::answer::{unfold_all, unfold_origins};
pub(super) use self::cells::remarks;
pub(crate) use self::explanation::{Explanation, Node, NodeKind, sparkline};
pub(super) use self::inquiry::Inquiry;
pub(super) use self::lookups::cause_of;
