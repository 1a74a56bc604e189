//! `.member` over a ground list, which programs use as a table.

use super::{Alternative, Cursor, Next, Solver};
use crate::agentspeak::bindings::{Bindings, Placed};
use crate::agentspeak::stdlib::InternalAction;
use crate::agentspeak::term::{Key, Symbol, Term};
use crate::agentspeak::trace::Ground;

/// How far to look for another match, in the hope of leaving no choice behind.
const LOOK_AHEAD: u32 = 16;

/// An atom that an element must be, or have as one of its arguments.
#[derive(Clone, Copy)]
enum Filter {
    Any,
    Is(Key),
    Has(usize, Symbol),
}

impl Filter {
    fn of(pattern: Placed<'_>, bindings: &Bindings) -> Self {
        let pattern = bindings.follow(pattern);
        let atom = |(index, arg): (usize, &Term)| match bindings.follow(arg.at(pattern.base)).term {
            Term::Atom(name) => Some(Self::Has(index, *name)),
            _ => None,
        };
        match pattern.term {
            Term::Atom(_) => Self::Is(pattern.term.key()),
            Term::Node(node) if node.key().is_literal() => {
                node.args().iter().enumerate().find_map(atom).unwrap_or(Self::Any)
            }
            _ => Self::Any,
        }
    }

    /// The list from its first element that may match, or from the `most`th, and how many that skips.
    #[inline(always)]
    fn skip(self, list: &Term, most: u32) -> (&Term, u32) {
        match self {
            Self::Any => (list, 0),
            Self::Is(key) => skip_until(list, most, |element| element.key() == key),
            Self::Has(index, name) => {
                skip_until(list, most, |element| match element.args().get(index) {
                    Some(Term::Atom(own)) => *own == name,
                    other => other.is_some_and(|it| it.key() == Term::Atom(name).key()),
                })
            }
        }
    }
}

#[inline(always)]
fn skip_until(mut list: &Term, most: u32, may_match: impl Fn(&Term) -> bool) -> (&Term, u32) {
    let mut skipped = 0;
    while let Some((element, rest)) = list.as_cons()
        && !may_match(element)
        && skipped < most
    {
        (list, skipped) = (rest, skipped + 1);
    }
    (list, skipped)
}

impl<'a, 'c: 'a> Solver<'a, 'c> {
    #[inline(never)]
    pub(super) fn member(
        &mut self,
        action: Option<&'static InternalAction>,
        call: &'a Term,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let list = self.context.bindings.follow(call.args()[1].at(then.base)).term;
        if matches!(call, Term::Node(node) if node.is_unreduced())
            || !list.is_list()
            || !list.is_settled()
        {
            return self.act(action, call, then);
        }
        let list = list.clone();
        self.try_members(call, &list, then)
    }

    #[inline(never)]
    pub(super) fn try_members(
        &mut self,
        call: &'a Term,
        mut list: &Term,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let (pattern, save_point) = (call.args()[0].at(then.base), self.now());
        let filter = Filter::of(pattern, &self.context.bindings);
        loop {
            let (rest, skipped) = filter.skip(list, u32::MAX);
            self.context.spend_fuel(u64::from(skipped / 4) + 1)?;
            let Some((element, rest)) = rest.as_cons() else { return Ok(None) };
            let (bindings, element) = (&mut self.context.bindings, element.at(0));
            let is_plain = |term: &Term| matches!(term, Term::Node(node) if node.is_plain() && node.key() == element.term.key());
            let unified = match is_plain(pattern.term) {
                true => bindings.match_fact(pattern, element.term),
                false => bindings.unify(pattern, element),
            };
            if unified? {
                let (rest, _) = filter.skip(rest, LOOK_AHEAD);
                if rest.as_cons().is_some() {
                    self.choose(
                        save_point,
                        then,
                        Alternative::Members { call, rest: rest.clone() },
                    )?;
                }
                return Ok(Some(self.proved(call, Ground::Computed, then)));
            }
            bindings.undo(save_point.bindings);
            list = rest;
        }
    }
}
