//! What the arena needs to know about a game.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::agentspeak::term::{Symbol, Term};
use crate::arena::learner::{Interruption, Learner, Occasion};
use crate::arena::level::Level;
use crate::arena::percepts::{EventPercept, Fact};
use crate::arena::reward::Rewarded;
use crate::arena::scorekeeper::Decision;
use crate::arena::vocabulary::Vocabulary;
use crate::game::{Game, Map, Noticed, Question, Role, SeatId, Situation};

/// A name and its arity.
pub(crate) type Signature = (&'static str, usize);

/// A percept or an action, and the atoms that its first argument can be.
pub(crate) type Choices = (&'static str, Vec<&'static str>);

/// A scenario's field, and what is wrong with it.
pub(crate) type FieldError = (&'static str, String);

/// Implemented by each game's rules. The defaults suit a game that lacks the feature.
pub(crate) trait Adapter {
    // Scenarios.

    fn check_rules(&self) -> Result<(), FieldError>;

    fn check_sides(&self, _crew: usize, _impostors: usize) -> Result<(), FieldError> {
        Ok(())
    }

    /// The crew's bot and the impostors' bot, at a level other than normal, for a person in `role`.
    fn bots_for(&self, _level: Level, _role: Role) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The rules, as `name=value`, that make a level, in a game whose bots have levels of their own.
    fn settings_for(&self, _level: Level, _role: Role) -> Option<[String; 2]> {
        None
    }

    /// A rule, as `name=value`, that keeps the game fair for this number of players.
    fn balancing_rule(&self, _players: usize) -> Option<String> {
        None
    }

    /// Whether living players can send each other messages.
    fn has_radio(&self) -> bool {
        false
    }

    // Percepts and actions.

    /// Its percepts and signals, besides those that every game has.
    fn percepts(&self) -> &'static [Signature];

    /// Whether the rules switch off a percept that the game otherwise has.
    fn lacks_percept(&self, _name: &str) -> bool {
        false
    }

    fn actions(&self) -> &'static [Signature];

    fn choices(&self) -> Vec<Choices>;

    /// What every player knows before the game starts.
    fn initial_percepts(&self, _names: &Vocabulary, _map: &Map, _impostors: usize) -> Vec<Term> {
        Vec::new()
    }

    /// What bots that have not yet started are told of a seat that a person takes.
    fn person_percept(&self, _names: &Vocabulary, _seat: SeatId) -> Option<Term> {
        None
    }

    /// What every seat of a side is told of the rules before the game starts.
    fn side_percepts(&self, _role: Role, _follows_arguments: bool) -> Vec<Term> {
        Vec::new()
    }

    /// What one seat is told before the game starts, besides its role.
    fn seat_percepts(
        &self,
        _names: &Vocabulary,
        _game: &Game,
        _seat: SeatId,
        _follows_arguments: bool,
    ) -> Vec<Term> {
        Vec::new()
    }

    /// Appends the percepts of this game that hold now.
    fn facts(&self, now: &Situation, facts: &mut Vec<Fact>);

    /// What `me` is told of an event that it noticed.
    fn event_percept(
        &self,
        names: &Vocabulary,
        me: SeatId,
        noticed: Noticed,
    ) -> Option<EventPercept>;

    /// The percept that holds until a question is answered. An ordinary turn has none.
    fn question_percept(&self, names: &Vocabulary, question: Question) -> Option<Term>;

    // Learners.

    /// The states that the game defines for a learner. With none, a learner defines its own.
    fn learner_states(&self) -> &'static [Symbol] {
        &[]
    }

    /// Which of the [`learner_states`](Self::learner_states) a seat is in.
    fn learner_state(&self, _game: &Game, _seat: SeatId) -> Option<Symbol> {
        None
    }

    /// The signal that a learner is sent on this occasion, if any.
    fn learner_signal(&self, learner: &mut Learner, occasion: Occasion) -> Option<Term>;

    /// Whether a learner's action returns at once. Any other bot's returns at its next turn.
    fn learner_actions_return_at_once(&self) -> bool {
        false
    }

    /// The choice that noticing this event puts to the learner `me`, outside its turn.
    fn interruption(&self, _me: SeatId, _noticed: Noticed) -> Option<Interruption> {
        None
    }

    /// What a learner's decision is rewarded as, given the game just after it.
    fn judge(&self, game: &Game, decision: &Decision) -> Rewarded;
}

pub(crate) fn within<T: PartialOrd + Display>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), FieldError> {
    if range.contains(&value) {
        return Ok(());
    }
    Err((
        field,
        format!("`{field}` must be from {} to {}, not {value}", range.start(), range.end()),
    ))
}
