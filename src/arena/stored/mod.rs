//! The stored forms of what several kinds of file contain.

mod overrides;
mod rewards;
mod rules;

pub(crate) use self::overrides::StoredOverrides;
pub(super) use self::rewards::StoredRewards;
pub(crate) use self::rules::rule_settings;
pub(super) use self::rules::{StoredClassicRules, StoredVoyageRules, rule_fields, set_rule};
