//! Collecting every answer of a formula.

use super::{Alternative, Cursor, Next, Solver, buffers};
use crate::agentspeak::code;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::term::{MAX_TERM_SIZE, Term, TermError};

/// The answers so far of each `.findall`, `.setof` or `.count` that is under way.
#[derive(Default)]
pub(super) struct Gatherings {
    innermost: Gathering,
    outer: Vec<Gathering>,
    /// Those of all the gatherings, outermost first.
    pub kept: Vec<Term>,
    /// The size of `kept`, and one for each gathering.
    size: u32,
}

#[derive(Default)]
struct Gathering {
    count: u64,
    /// The length and size of `Gatherings::kept` when this began.
    start: (usize, u32),
}

impl<'a, 'c: 'a> Solver<'a, 'c> {
    /// Starts a search for all answers, or goes on at `end` if its result is remembered.
    #[inline(never)]
    pub(super) fn gather(
        &mut self,
        kind: code::Gathering,
        call: &'a Term,
        cursor: &mut Cursor<'a>,
        end: u32,
    ) -> Result<bool, Fault> {
        if let Some(result) = self.recall(call, cursor.base) {
            cursor.next = end;
            return self.give_result(call, cursor.base, result);
        }
        let gathered = Alternative::Gathered { kind, call, fuel: self.context.fuel.left() };
        self.choose(self.now(), cursor.at(end), gathered)?;
        self.start_gathering();
        Ok(true)
    }

    fn give_result(&mut self, call: &Term, base: u32, result: Term) -> Result<bool, Fault> {
        let target = call.args().last().unwrap_or(call);
        let unified = self.context.bindings.unify(target.at(base), result.at(0));
        result.recycle();
        Ok(unified?)
    }

    fn start_gathering(&mut self) {
        let all = &mut self.gatherings;
        let start = (all.kept.len(), all.size);
        let outer = std::mem::replace(&mut all.innermost, Gathering { count: 0, start });
        if all.size > 0 {
            all.outer.push(outer);
        }
        all.size += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.start_gathering();
        }
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, template: Option<&Term>, base: u32) -> Result<(), Fault> {
        self.gatherings.innermost.count += 1;
        if let Some(template) = template {
            let kept = match self.context.bindings.follow(template.at(base)).term {
                Term::Number(number) => Term::Number(*number),
                Term::Atom(name) => Term::Atom(*name),
                _ => self.detach_answer(template, base)?,
            };
            let all = &mut self.gatherings;
            all.size += kept.weight() + 2;
            if all.size - all.innermost.start.1 > MAX_TERM_SIZE + 1 || all.size > 4 * MAX_TERM_SIZE
            {
                return Err(TermError::TooLarge.into());
            }
            if all.kept.capacity() == 0 {
                all.kept = buffers::ANSWERS.take();
            }
            all.kept.push(kept);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.gather(&self.context.bindings);
        }
        Ok(())
    }

    #[inline(never)]
    fn detach_answer(&self, template: &Term, base: u32) -> Result<Term, Fault> {
        let answer = self.context.bindings.detach(template.at(base));
        answer.map_err(|error| self.fault_in(error, template, base))
    }

    #[inline(never)]
    pub(super) fn finish_gathering(
        &mut self,
        kind: code::Gathering,
        call: &'a Term,
        fuel: u64,
        then: Cursor<'a>,
    ) -> Next<'a> {
        let all = &mut self.gatherings;
        let Gathering { count, start } =
            std::mem::replace(&mut all.innermost, all.outer.pop().unwrap_or_default());
        let size = std::mem::replace(&mut all.size, start.1) - start.1;
        let bindings = &mut self.context.bindings;
        let result = if kind == code::Gathering::Count {
            Term::number(count as f64)
        } else {
            if kind == code::Gathering::Sorted {
                bindings.charge(size);
                let mut own = all.kept.split_off(start.0);
                own.sort();
                own.dedup();
                all.kept.append(&mut own);
            }
            for item in all.kept[start.0..].iter_mut().filter(|item| !item.is_ground()) {
                *item = bindings.import(std::mem::take(item))?;
            }
            Term::list(all.kept.drain(start.0..)).within_limits()?
        };
        self.remember(call, call.args().split_last().map_or(&[], |it| it.1), fuel, &result);
        let unified = self.give_result(call, then.base, result)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.finish_gathering(call.at(then.base));
        }
        Ok(unified.then_some(then))
    }
}
