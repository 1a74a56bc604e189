//! Collecting every answer of a formula.

use super::{Cursor, Next, Solver};
use crate::agentspeak::code::Gathering;
use crate::agentspeak::term::{MAX_TERM_SIZE, Term, TermError};

/// The answers of a `.findall`, `.setof` or `.count` so far.
#[derive(Default)]
pub(super) struct Gathered {
    count: u64,
    kept: Vec<Term>,
    size: u32,
}

impl<'a, 'c: 'a> Solver<'a, 'c> {
    pub(super) fn keep(&mut self, template: Option<&Term>, base: u32) -> Next<'a> {
        let detach = |template: &Term| {
            let kept = self.context.bindings.detach(template.at(base));
            kept.map_err(|error| self.fault_in(error, template, base))
        };
        let kept = template.map(detach).transpose()?;
        if let Some(gathered) = self.gatherings.last_mut() {
            gathered.count += 1;
            gathered.size += kept.as_ref().map_or(0, |kept| kept.size() + 2);
            gathered.kept.extend(kept);
            if gathered.size > MAX_TERM_SIZE {
                return Err(TermError::TooLarge.into());
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.gather(self.context.bindings);
        }
        Ok(None)
    }

    #[inline(never)]
    pub(super) fn finish_gathering(
        &mut self,
        kind: Gathering,
        call: &'a Term,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let Gathered { count, mut kept, .. } = self.gatherings.pop().unwrap_or_default();
        let bindings = &mut *self.context.bindings;
        let result = if kind == Gathering::Count {
            Term::Number(count as f64)
        } else {
            if kind == Gathering::Sorted {
                kept.sort();
                kept.dedup();
            }
            for item in &mut kept {
                *item = bindings.import(std::mem::take(item))?;
            }
            Term::list(kept).within_limits()?
        };
        let target = call.args().last().unwrap_or(call);
        let unified = bindings.unify(target.at(then.base), result.at(0))?;
        if let Some(recorder) = &mut self.recorder {
            recorder.finish_gathering(call.at(then.base));
        }
        Ok(unified.then_some(then))
    }
}
