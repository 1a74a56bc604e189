//! One step of a search: a reasoning cycle of an agent, or a whole turn of the world.

use super::frontier::{Copies, Stored};
use crate::agentspeak::points::Points;
use crate::agentspeak::system::{Branch, Choice, Movers, OutputKind};
use crate::agentspeak::trace::{AgentId, Record, Trace};
use crate::debug::{Moment, Property, SystemTarget, Target};

pub(super) struct Transition {
    pub records: Vec<(AgentId, Record)>,
    pub points: Points,
    /// The minds that it may have changed.
    pub touched: Movers,
    /// How many of the debugger's steps it is.
    moments: u64,
    has_warning: bool,
}

impl Transition {
    /// Moves a copy of `from` the way of `branch`, which learns what choices there were.
    pub fn new(
        from: &Stored,
        copies: &mut Copies,
        branch: &mut Branch,
        property: &Property,
    ) -> (SystemTarget, Self) {
        let mut target = copies.load(from);
        let interest = property.interest();
        let mut step = Self::run(&mut target, branch, Trace::off().keeping_points(interest));
        if property.reads_failures() && step.has_warning && !interest.acts {
            copies.discard(&mut target, step.touched);
            branch.rewind();
            target = copies.load(from);
            step = Self::run(&mut target, branch, Trace::on().keeping_points(interest));
        }
        (target, step)
    }

    fn run(target: &mut SystemTarget, branch: &mut Branch, mut trace: Trace) -> Self {
        let (mut moments, mut has_warning) = (0, false);
        target.system_mut().platform_mut().follow(std::mem::take(branch));
        while moments == 0 || !target.is_settled() {
            target.step(&mut trace);
            let output = target.take_output();
            has_warning |= output.iter().any(|it| matches!(it.kind, OutputKind::Warning { .. }));
            moments += 1;
        }
        let system = target.system_mut();
        *branch = system.platform_mut().take_branch();
        let (records, points) = (trace.take(), trace.take_points());
        Self { points, records, touched: system.take_touched(), moments, has_warning }
    }
}

/// A run that is being put together from the ways that a search took.
pub(super) struct Path {
    pub target: SystemTarget,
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
                Transition::run(&mut self.target.clone(), &mut branch, Trace::off());
                branch.advance();
            }
            self.moment.0 += Transition::run(&mut self.target, &mut branch, Trace::off()).moments;
            choices.extend(branch.choices());
        }
        choices
    }
}
