//! Inputs, and the branches that they open: what if this had been otherwise?

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Serialize;

use super::Session;
use crate::agentspeak::system::Utterance;
use crate::agentspeak::trace::{Record, Trace};
use crate::arena::{Edit, Input};
use crate::debug::Moment;
use crate::debug::history::{History, Position};
use crate::debug::origin::Origin;
use crate::debug::script::Script;
use crate::debug::voice::Voice;
use crate::debug::world::{InjectedStep, no_minds};
use crate::files::{Diagnostic, Diagnostics, Library, printable};
use crate::game::Tick;

const MOST_BRANCHES: usize = 32;
/// How many steps of each branch are compared.
const COMPARED_STEPS: usize = 200_000;

#[derive(Clone)]
pub(in crate::debug) struct Branch {
    name: String,
    pub origin: Rc<Origin>,
    pub history: History,
    /// The branch that it left, and the last moment that they share.
    parent: Option<(usize, Moment)>,
    from_tick: Tick,
    /// Where it was last looked at.
    left_at: Moment,
    difference: OnceCell<Option<String>>,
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
    pub fn original(origin: Rc<Origin>, history: History) -> Self {
        let (left_at, difference) = (Moment::START, OnceCell::new());
        Self {
            name: "original".into(),
            origin,
            history,
            parent: None,
            from_tick: 0,
            left_at,
            difference,
        }
    }
}

/// What a history shows from outside after `from`, future included: a game's log, or what a plain
/// system prints and sends.
pub(in crate::debug) fn happenings(
    history: &History,
    from: Moment,
) -> impl Iterator<Item = (Moment, Tick, String)> {
    let mut at = history.position(from);
    let steps = std::iter::from_fn(move || {
        let trace = if at.world.map().is_some() { Trace::off() } else { Trace::on() };
        let beat = history.step(&mut at, trace).ok()?;
        let voice = Voice(&at.world);
        let lines: Vec<String> = match voice.narrator() {
            Some(narrator) => {
                at.world.log()[beat.events].iter().map(|line| narrator.logged(line)).collect()
            }
            None => {
                let sent =
                    beat.records.iter().filter(|(_, record)| matches!(record, Record::Sent { .. }));
                let sent = sent.map(|(agent, record)| {
                    format!("{} {}", voice.name(*agent), voice.deed(record))
                });
                let printed = beat.output.iter().filter_map(|output| match &output.utterance {
                    Utterance::Print(text) => {
                        Some(format!("[{}] {text}", voice.name(output.agent)))
                    }
                    Utterance::Warning { .. } => None,
                });
                sent.chain(printed).collect()
            }
        };
        let (moment, tick) = (at.moment, beat.tick);
        Some(lines.into_iter().map(move |line| (moment, tick, line)))
    });
    steps.take(COMPARED_STEPS).flatten()
}

impl Session {
    /// Carries out an input. An edit, and any input in the past, opens a branch.
    pub(crate) fn apply(&mut self, input: Input) -> Result<(), Diagnostics> {
        let is_what_if = matches!(input, Input::Edit { .. } | Input::Force { .. });
        let follows_edit = self.branch().parent.is_some_and(|(_, forked)| {
            self.history().inputs().filter(|(moment, ..)| *moment > forked).count() as u64
                == self.now().0 - forked.0
        });
        if !self.is_rewound() && (follows_edit || !is_what_if) {
            self.branches[self.current].history.cue(&mut self.at, InjectedStep::Input(input))?;
            self.branches.iter_mut().for_each(|branch| branch.difference = OnceCell::new());
            self.caught = None;
            return Ok(());
        }
        let name = self.describe(&input);
        let (mut history, mut at) = (self.history().cut_at(&self.at), self.at.clone());
        history.cue(&mut at, InjectedStep::Input(input))?;
        Ok(self.open_branch(name, Rc::clone(&self.branch().origin), self.now(), (history, at))?)
    }

    fn describe(&self, input: &Input) -> String {
        let offer = |action| {
            self.voice().narrator().map(|narrator| narrator.offer(action)).unwrap_or_default()
        };
        match input {
            Input::Act(action) => format!("you {}", offer(*action)),
            Input::TakeSeat(seat) => format!("you take {seat}'s seat"),
            Input::HandBack(seat) => format!("you leave {seat}'s seat"),
            Input::Force { seat, action } => format!("{seat} must {}", offer(*action)),
            Input::Edit { agent, edit: Edit::Believe(belief) } => format!("{agent} +{belief}"),
            Input::Edit { agent, edit: Edit::Forget(belief) } => format!("{agent} -{belief}"),
            Input::Edit { agent, edit: Edit::Goal(goal) } => {
                format!("{agent} !{}", goal.trim_start_matches('!'))
            }
            Input::Edit { agent, edit: Edit::Message { from, performative, content } } => {
                format!("{from} to {agent}: {performative} {content}")
            }
        }
    }

    fn open_branch(
        &mut self,
        name: String,
        origin: Rc<Origin>,
        shared: Moment,
        (history, at): (History, Position),
    ) -> Result<(), Diagnostic> {
        if self.branches.len() == MOST_BRANCHES {
            let error = Diagnostic::error(format!("there are {MOST_BRANCHES} branches already"));
            return Err(error
                .hint("save the one that matters and open it with `motive replay`, or restart"));
        }
        self.branches[self.current].left_at = self.now();
        self.branches.push(Branch {
            name: printable(&name).into_owned(),
            parent: Some((self.current, shared)),
            from_tick: self.tick(),
            ..Branch::original(origin, history)
        });
        self.current = self.branches.len() - 1;
        self.stand(at);
        Ok(())
    }

    pub(crate) fn branches(&self) -> Vec<BranchView> {
        let view = |(index, branch): (usize, &Branch)| {
            let compare = || {
                branch.parent.and_then(|(parent, shared)| self.difference(index, parent, shared))
            };
            BranchView {
                name: branch.name.clone(),
                current: index == self.current,
                from_tick: branch.from_tick,
                first_difference: branch.difference.get_or_init(compare).clone(),
            }
        };
        self.branches.iter().enumerate().map(view).collect()
    }

    /// Goes to where another branch was left.
    pub(in crate::debug) fn switch(&mut self, branch: usize) -> Result<(), Diagnostic> {
        self.known_branch(branch)?;
        self.branches[self.current].left_at = self.now();
        self.current = branch;
        self.seek(self.branch().left_at);
        Ok(())
    }

    fn known_branch(&self, branch: usize) -> Result<(), Diagnostic> {
        let error = || {
            Diagnostic::error(format!("there is no branch {branch}")).hint("`branch` lists them")
        };
        self.branches.get(branch).map(drop).ok_or_else(error)
    }

    /// Where this branch first differs from another, or else from its parent.
    pub(in crate::debug) fn compare(
        &self,
        other: Option<usize>,
    ) -> Result<Option<String>, Diagnostic> {
        let latest_child = || {
            self.branches
                .iter()
                .rposition(|it| it.parent.is_some_and(|(parent, _)| parent == self.current))
        };
        let other = other
            .or(self.branch().parent.map(|(parent, _)| parent))
            .or_else(latest_child)
            .ok_or_else(|| {
                Diagnostic::error("there is only one branch")
                    .hint("an edit such as `believe` opens another")
            })?;
        self.known_branch(other)?;
        let shared = self.branch().parent.filter(|(parent, _)| *parent == other);
        Ok(self.difference(self.current, other, shared.map_or(Moment::START, |(_, shared)| shared)))
    }

    fn difference(&self, one: usize, other: usize, shared: Moment) -> Option<String> {
        let lines = |branch: usize| {
            happenings(&self.branches[branch].history, shared).map(|(_, tick, line)| (tick, line))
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

    /// The files that have been saved since they were read.
    pub(crate) fn changed_sources(&self) -> Vec<String> {
        self.branch().origin.changed()
    }

    /// Reads the sources again and replays to the same time, as a branch. An error changes nothing.
    pub(in crate::debug) fn reload(&mut self) -> Result<Option<String>, Diagnostics> {
        self.minds().ok_or_else(no_minds)?;
        let origin = Rc::new(Origin::load(self.branch().origin.subject.clone(), Library::new())?);
        let inputs = self.history().inputs().filter(|(moment, ..)| *moment <= self.now());
        let mut script = Script::new(inputs.map(|(_, clock, input)| (clock, input.clone())));
        let (start, births) = origin.start(self.seed)?;
        let mut history = History::new(start, births);
        let mut at = history.position(Moment::START);
        let goal = self.world().clock();
        while (at.world.clock() < goal || !script.is_done())
            && script.advance(&mut history, &mut at)
        {}
        let lost = (!script.is_done()).then(|| {
            format!(
                "An input at tick {} no longer fits, so the replay stops there.",
                at.world.tick()
            )
        });
        if self.branch().name == "reloaded"
            && self.current + 1 == self.branches.len()
            && self.history().inputs().next().is_none()
        {
            // One reload after another would otherwise use up the branches.
            self.current =
                self.branches.pop().and_then(|old| old.parent).map_or(0, |(parent, _)| parent);
            self.seek(self.branch().left_at);
        }
        self.open_branch("reloaded".into(), origin, Moment::START, (history, at))?;
        Ok(lost)
    }

    /// Puts a rebuilt history in the place of the original.
    pub(in crate::debug) fn adopt(&mut self, history: History) {
        self.branches[0].history = history;
        self.seek(Moment::START);
    }
}
