//! One step of a search: a reasoning cycle of an agent, or a whole turn of the world.

use crate::agentspeak::system::{Branch, Choice, OutputKind};
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::debug::{Moment, Reads, SystemTarget, Target};

pub(super) struct Transition {
    pub target: SystemTarget,
    pub records: Vec<(AgentId, Record)>,
    /// How many of the debugger's steps it is.
    moments: u64,
    has_warning: bool,
}

impl Transition {
    /// Goes the way of `branch`, which learns what choices there were.
    pub fn new(from: &SystemTarget, branch: &mut Branch, reads: Reads) -> Self {
        let first = Self::run(from, branch, reads == Reads::Everything);
        if reads == Reads::Failures && first.has_warning {
            branch.rewind();
            return Self::run(from, branch, true);
        }
        first
    }

    fn run(from: &SystemTarget, branch: &mut Branch, is_traced: bool) -> Self {
        let mut trace = if is_traced { Trace::on() } else { Trace::off() };
        let (mut target, mut moments, mut has_warning) = (from.clone(), 0, false);
        target.platform_mut().follow(std::mem::take(branch));
        while moments == 0 || !target.is_settled() {
            target.step(&mut trace);
            let output = target.take_output();
            has_warning |= output.iter().any(|it| matches!(it.kind, OutputKind::Warning { .. }));
            moments += 1;
        }
        *branch = target.platform_mut().take_branch();
        Self { target, records: trace.take(), moments, has_warning }
    }
}

/// A run that is being put together from the ways that a search took.
pub(super) struct Path {
    target: SystemTarget,
    has_early_timers: bool,
    pub moment: Moment,
}

impl Path {
    pub fn new(start: &SystemTarget, has_early_timers: bool) -> Self {
        Self { target: start.clone(), has_early_timers, moment: Moment::START }
    }

    /// Goes on by these ways, each counted from 0 among those of its state. Gives their choices.
    pub fn follow(&mut self, ways: &[u32]) -> Vec<Choice> {
        let mut choices = Vec::new();
        for &way in ways {
            let mut branch = Branch::new(self.has_early_timers);
            for _ in 0..way {
                Transition::new(&self.target, &mut branch, Reads::Nothing);
                branch.advance();
            }
            let Transition { target, moments, .. } =
                Transition::new(&self.target, &mut branch, Reads::Nothing);
            (self.target, self.moment.0) = (target, self.moment.0 + moments);
            choices.extend(branch.choices());
        }
        choices
    }
}
