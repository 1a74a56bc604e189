//! Every belief, goal and signal of the bots' programs that Rust knows by name.
//!
//! `docs/learning.md` lists them in one table. A game's own percepts and actions are in `arena`.

use std::fmt;
use std::sync::LazyLock;

use crate::agentspeak::beliefs::BeliefBase;
use crate::agentspeak::term::{Functor, Predicate, Symbol, Term};

/// A name that takes `ARITY` arguments. It is displayed as the bare name.
#[derive(Clone, Copy)]
pub(crate) struct Name<const ARITY: usize> {
    text: &'static str,
    /// Interning takes a lock, so each name does it once.
    symbol: fn() -> Symbol,
}

impl<const ARITY: usize> Name<ARITY> {
    pub const fn text(self) -> &'static str {
        self.text
    }

    pub const fn signature(self) -> (&'static str, usize) {
        (self.text, ARITY)
    }

    pub fn symbol(self) -> Symbol {
        (self.symbol)()
    }

    pub fn predicate(self) -> Predicate {
        Predicate { functor: Functor::plain(self.symbol()), arity: ARITY as u32 }
    }

    pub fn term(self, arguments: [Term; ARITY]) -> Term {
        Term::structure(self.symbol(), arguments)
    }

    /// The arguments of `literal`, if it has this name and arity.
    pub fn arguments(self, literal: &Term) -> Option<&[Term; ARITY]> {
        literal.args().try_into().ok().filter(|_| literal.name() == Some(self.symbol()))
    }

    /// The arguments of each fact of this name and arity. Rules are not run.
    pub fn facts(self, beliefs: &BeliefBase) -> impl Iterator<Item = &[Term; ARITY]> {
        beliefs.facts(self.symbol(), ARITY as u32).filter_map(move |fact| self.arguments(fact))
    }
}

impl<const ARITY: usize> fmt::Display for Name<ARITY> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

macro_rules! names {
    ($($constant:ident = $text:literal / $arity:literal,)*) => {
        $(pub(crate) const $constant: Name<$arity> = Name {
            text: $text,
            symbol: || {
                static SYMBOL: LazyLock<Symbol> = LazyLock::new(|| Symbol::once($text));
                *SYMBOL
            },
        };)*

        #[cfg(test)]
        const ALL: &[(&str, usize)] = &[$($constant.signature()),*];
    };
}

names! {
    // The table, and the latest choice.
    CELL = "cell" / 2,
    ST_ACT = "st_act" / 3,
    ST = "st" / 1,
    MY_ACT = "my_act" / 1,
    EXPLORED = "explored" / 0,
    ST_TRIES = "st_tries" / 3,
    ST_TRAINED = "st_trained" / 3,
    SET_VALUE = "set_value" / 3,
    TABLE_FILLED = "table_filled" / 0,
    NO_CELL = "no_cell" / 1,

    // Teaching.
    EXT_ST_ACT = "ext_st_act" / 3,
    OWN_ST_ACT = "own_st_act" / 3,
    FORBIDDEN = "forbidden" / 2,
    TEACHER_TRUST = "teacher_trust" / 2,
    ADVICE = "advice" / 4,

    // Settings.
    ALGORITHM = "algorithm" / 1,
    EPSILON = "epsilon" / 1,
    LEARN_RATE = "learn_rate" / 1,
    DISC_FACTOR = "disc_factor" / 1,
    TRACE_DECAY = "trace_decay" / 1,
    EPSILON_SCHEDULE = "epsilon_schedule" / 1,
    LEARN_RATE_SCHEDULE = "learn_rate_schedule" / 1,
    LINEAR = "linear" / 3,
    EXPONENTIAL = "exponential" / 3,
    WEIGHS_TEACHERS = "weighs_teachers" / 0,
    EPISODES = "episodes" / 1,

    // Training.
    PLAYS = "plays" / 2,
    LEARNS_FROM = "learns_from" / 1,
    NEW_ST = "new_st" / 2,
    REWARD = "reward" / 1,

    // Characters.
    CHARACTER = "character" / 2,
    TELL = "tell" / 1,
    PHRASE = "phrase" / 2,
    CAST_MEMBER = "cast_member" / 1,
    CAST_MEMBER_WITH_POLICY = "cast_member" / 2,
    FOLLOWS_ARGUMENTS = "follows_arguments" / 0,

    // What the debugger and the lab read from any bot.
    TRUSTED = "trusted" / 1,
    DISTRUSTED = "distrusted" / 1,
    SEEN = "seen" / 3,
CHANCE = "chance" / 2,
    MEASURE = "measure" / 2,
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::agentspeak::load::parse_term;

    #[test]
    fn the_manual_lists_exactly_these_names() {
        let page = include_str!("../../docs/learning.md");
        let (_, section) = page.split_once("## Names that Motive knows").unwrap();
        let first_cells = section.lines().filter_map(|row| row.split('|').nth(1));
        let quoted = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
        let terms = quoted.map(|text| parse_term(text.trim_start_matches(['!', '+'])).unwrap());
        let listed: BTreeSet<_> =
            terms.map(|term| (term.name().unwrap().as_str(), term.args().len())).collect();
        assert_eq!(listed, ALL.iter().copied().collect());
    }
}
