//! The lines of time that a session has tried, and where they differ.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Serialize;

use super::compare::{Comparison, compare};
use super::history::History;
use super::input_script::InputScript;
use super::origin::Origin;
use super::time::{Moment, Tick};
use super::transcript::transcript;
use crate::files::{Diagnostic, Diagnostics, printable};

const MOST_BRANCHES: usize = 32;

/// Every branch, and which of them is current. A branch's number is its place in the list.
#[derive(Clone)]
pub(super) struct Branches {
    all: Vec<Branch>,
    current: usize,
}

#[derive(Clone)]
pub(super) struct Branch {
    pub name: String,
    pub origin: Rc<dyn Origin>,
    pub history: History,
    pub parent: Option<Fork>,
    /// Where it was last looked at.
    left_at: Moment,
    difference: OnceCell<Option<String>>,
}

/// Where a branch left its parent.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub branch: usize,
    /// The last moment that the two share.
    pub shared: Moment,
    pub tick: Tick,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BranchView {
    pub name: String,
    pub current: bool,
    pub from_tick: Tick,
    /// From its parent, in what can be seen from outside the minds.
    pub first_difference: Option<String>,
}

impl Branch {
    pub fn new(name: &str, origin: Rc<dyn Origin>, history: History, parent: Option<Fork>) -> Self {
        let name = printable(name).into_owned();
        Self { name, origin, history, parent, left_at: Moment::START, difference: OnceCell::new() }
    }
}

impl Branches {
    pub fn new(origin: Rc<dyn Origin>, history: History) -> Self {
        Self { all: vec![Branch::new("original", origin, history, None)], current: 0 }
    }

    pub fn number(&self) -> usize {
        self.current
    }

    pub fn current(&self) -> &Branch {
        &self.all[self.current]
    }

    pub fn history_mut(&mut self) -> &mut History {
        &mut self.all[self.current].history
    }

    /// Call this when an input has changed the future of a branch.
    pub fn forget_differences(&mut self) {
        self.all.iter_mut().for_each(|branch| branch.difference = OnceCell::new());
    }

    /// Leaves the current branch at `now`, for a new one.
    pub fn open(&mut self, branch: Branch, now: Moment) -> Result<(), Diagnostic> {
        if self.all.len() == MOST_BRANCHES {
            let error = Diagnostic::error(format!("there are {MOST_BRANCHES} branches already"));
            return Err(error
                .hint("save the one that matters and open it with `motive replay`, or restart"));
        }
        self.all.push(branch);
        self.switch(self.all.len() - 1, now).map(drop)
    }

    /// Leaves the current branch at `now`, and gives the moment at which the other was left.
    pub fn switch(&mut self, branch: usize, now: Moment) -> Result<Moment, Diagnostic> {
        self.check(branch)?;
        self.all[self.current].left_at = now;
        self.current = branch;
        Ok(self.current().left_at)
    }

    /// If the current branch is the newest, deletes it for its parent, and gives the moment at
    /// which that was left.
    pub fn discard_newest(&mut self) -> Option<Moment> {
        let fork = self.current().parent.filter(|_| self.current + 1 == self.all.len())?;
        self.all.pop();
        self.current = fork.branch;
        Some(self.current().left_at)
    }

    fn check(&self, branch: usize) -> Result<(), Diagnostic> {
        let error = || {
            Diagnostic::error(format!("there is no branch {branch}")).hint("`branch` lists them")
        };
        self.all.get(branch).map(drop).ok_or_else(error)
    }

    pub fn views(&self) -> Vec<BranchView> {
        let view = |(index, branch): (usize, &Branch)| {
            let compare =
                || branch.parent.and_then(|fork| self.difference(index, fork.branch, fork.shared));
            BranchView {
                name: branch.name.clone(),
                current: index == self.current,
                from_tick: branch.parent.map_or(0, |fork| fork.tick),
                first_difference: branch.difference.get_or_init(compare).clone(),
            }
        };
        self.all.iter().enumerate().map(view).collect()
    }

    /// The branch that was named, or else the current one's parent or its latest child.
    fn counterpart(&self, other: Option<usize>) -> Result<usize, Diagnostic> {
        let is_child = |it: &Branch| it.parent.is_some_and(|fork| fork.branch == self.current);
        let parent = self.current().parent;
        let other = other
            .or(parent.map(|fork| fork.branch))
            .or_else(|| self.all.iter().rposition(is_child))
            .ok_or_else(|| {
                Diagnostic::error("there is only one branch")
                    .hint("an edit such as `believe` opens another")
            })?;
        self.check(other).map(|()| other)
    }

    /// Where the minds first differ, if the other branch runs another version of the sources.
    pub fn compare_versions(
        &self,
        other: Option<usize>,
        seed: u64,
    ) -> Result<Option<Comparison>, Diagnostics> {
        let other = self.counterpart(other)?;
        let (old, new) = (&self.all[other.min(self.current)], &self.all[other.max(self.current)]);
        if Rc::ptr_eq(&old.origin, &new.origin) {
            return Ok(None);
        }
        compare(&*old.origin, &*new.origin, seed, &InputScript::of(&new.history)).map(Some)
    }

    /// Where the current branch first differs from another, in what can be seen from outside.
    pub fn compare(&self, other: Option<usize>) -> Result<Option<String>, Diagnostic> {
        let other = self.counterpart(other)?;
        let fork = self.current().parent.filter(|fork| fork.branch == other);
        Ok(self.difference(self.current, other, fork.map_or(Moment::START, |fork| fork.shared)))
    }

    fn difference(&self, one: usize, other: usize, shared: Moment) -> Option<String> {
        let lines = |branch: usize| {
            transcript(&self.all[branch].history, shared).map(|(_, tick, line)| (tick, line))
        };
        let (mut ours, mut theirs) = (lines(one), lines(other));
        let pairs = std::iter::from_fn(|| {
            Some((ours.next(), theirs.next())).filter(|pair| *pair != (None, None))
        });
        let text = |line: &Option<(Tick, String)>| line.as_ref().map(|(_, text)| text.clone());
        let (ours, theirs) = pairs.into_iter().find(|(ours, theirs)| text(ours) != text(theirs))?;
        let tick = ours.as_ref().or(theirs.as_ref())?.0;
        let told = |line| text(line).unwrap_or_else(|| "nothing more happens".into());
        let sentence =
            format!("Tick {tick}: {} (on branch {other}: {})", told(&ours), told(&theirs));
        Some(printable(&sentence).into_owned())
    }
}
