//! Runs one test, and reads its verdict from the trace.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::conventions::{ASSERTION, is_library_plan, is_marked, locate};
use super::coverage::Coverage;
use super::file::{Test, TestFile};
use super::run::{TESTER, TestRun};
use crate::agentspeak::agent::Status;
use crate::agentspeak::fault::{self, ErrorKind};
use crate::agentspeak::system::{Output, OutputKind};
use crate::agentspeak::term::{Form, Location, Term, TriggerKind};
use crate::agentspeak::trace::{AgentId, Cause, IntentionId, Record, Selection, Trace};
use crate::arena::Mistake;
use crate::debug::{Moment, Phrasing, Target};
use crate::files::{Diagnostic, Diagnostics, grouped, suggest};

/// How many reasoning cycles a test may take, unless it is given more.
pub(crate) const MAX_CYCLES: u64 = 200_000;
/// How many steps its queries may take, for each cycle that it is allowed.
const WORK_PER_CYCLE: u64 = 100;
/// How long other intentions may go on, and make assertions, once the test's goal has ended.
const AFTERMATH: Duration = Duration::from_secs(60);
const AFTERMATH_CYCLES: u64 = 20_000;
/// How many of the last printed lines are kept.
const KEPT_LINES: usize = 1_000;

/// The goal `assertion_failed(Expected, Got)`.
const FAILED: &str = "assertion_failed";
/// What the library says that it got for a false formula.
const NO_PROOF: &str = "no proof of it";

pub(crate) struct Verdict {
    pub assertions: u64,
    pub cycles: u64,
    pub output: Vec<String>,
    pub failure: Option<Failure>,
}

pub(crate) struct Failure {
    pub cause: FailureCause,
    /// What went wrong, with its line and any hint.
    pub diagnostic: Diagnostic,
    pub place: Place,
    /// Whether the bot made a choice at that moment.
    pub is_at_choice: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FailureCause {
    Assertion {
        expected: String,
        got: String,
    },
    /// A goal failed, and no plan of the test handled that.
    Goal,
    /// The test or the bot did what no game allows.
    Game,
    /// The test's goal was dropped, its agent or system stopped, or a submission's test checked nothing.
    CutShort,
    Waits,
    Loops,
}

/// A step of a run.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub agent: AgentId,
    pub moment: Moment,
    pub at: Location,
}

/// What is known of an intention.
#[derive(Clone, Copy)]
struct Progress {
    /// Its latest step outside the assertion library.
    place: Option<Place>,
    is_branch: bool,
}

struct Judge<'t> {
    file: &'t TestFile,
    test: &'t Test,
    run: TestRun,
    now: Moment,
    assertions: u64,
    output: VecDeque<String>,
    intentions: FxHashMap<(AgentId, IntentionId), Progress>,
    /// The latest step of any intention outside the assertion library.
    latest: Place,
    /// The lines of the assertion library that have run.
    library_lines: FxHashSet<Location>,
    /// How many questions the bot has been asked, and when it answered the last.
    choices: usize,
    chose: Moment,
    /// Where the proof of the latest false conjunction stopped.
    unproved: Option<Term>,
    /// The latest failure in the tester.
    failed: Option<(IntentionId, Arc<fault::Failure>, Moment)>,
}

pub(crate) fn judge(
    file: &TestFile,
    test: &Test,
    (seed, max_cycles): (u64, u64),
    mut coverage: Option<&mut Coverage>,
) -> Result<Verdict, Diagnostics> {
    let mut trace = if coverage.is_some() { Trace::noting_rules() } else { Trace::on() };
    let mut judge = Judge {
        file,
        test,
        run: file.start(test, seed, &mut trace)?,
        now: Moment::START,
        assertions: 0,
        output: VecDeque::new(),
        intentions: FxHashMap::default(),
        latest: Place { agent: TESTER, moment: Moment::START, at: test.at },
        library_lines: FxHashSet::default(),
        choices: 0,
        chose: Moment::START,
        unproved: None,
        failed: None,
    };
    let mut ended = None;
    let failure = loop {
        judge.run.step(&mut trace);
        judge.now.0 += 1;
        let (records, clock) = (trace.take(), judge.run.system().platform().now());
        if ended.is_some_and(|(_, then)| clock > then + AFTERMATH) {
            break None;
        }
        coverage.iter_mut().for_each(|coverage| coverage.note_plans(&records));
        if let Err(failure) = judge.read_step(&records) {
            break Some(*failure);
        }
        let is_spent = judge.now.0 >= max_cycles
            || judge.run.work() >= max_cycles.saturating_mul(WORK_PER_CYCLE);
        let may_have_ended = records.iter().any(|(_, it)| matches!(it, Record::Ended { .. }));
        if ended.is_none() && (may_have_ended || judge.run.is_over) && judge.has_ended() {
            ended = Some((judge.now.0, clock));
        }
        match ended {
            Some(_) if is_spent || judge.run.is_over || judge.run.seat().is_some() => break None,
            Some((then, _)) if judge.now.0 >= then + AFTERMATH_CYCLES => break None,
            None if judge.run.is_over => break Some(judge.stuck()),
            None if is_spent => break Some(judge.endless(max_cycles)),
            _ => {}
        }
    };
    // The program under test may have kept the test from its assertions.
    let is_unchecked = file.testers.is_some() && judge.assertions == 0;
    let failure = failure.or_else(|| {
        let error = Diagnostic::error("the test ended with no assertion");
        is_unchecked.then(|| judge.failure(FailureCause::CutShort, error, judge.test_place()))
    });
    coverage.into_iter().for_each(|coverage| coverage.note_rules(&trace));
    let Judge { assertions, now, output, .. } = judge;
    Ok(Verdict { assertions, cycles: now.0, output: output.into(), failure })
}

impl Judge<'_> {
    fn has_ended(&self) -> bool {
        !self.run.system().agent(TESTER).mind().has_intention(self.run.intention)
    }

    fn place_of(&self, agent: AgentId, intention: IntentionId) -> Place {
        self.intentions.get(&(agent, intention)).and_then(|it| it.place).unwrap_or(self.latest)
    }

    fn test_place(&self) -> Place {
        let start = Place { agent: TESTER, moment: self.now, at: self.test.at };
        self.intentions.get(&(TESTER, self.run.intention)).and_then(|it| it.place).unwrap_or(start)
    }

    fn failure(&self, cause: FailureCause, diagnostic: Diagnostic, place: Place) -> Failure {
        let diagnostic = locate(&self.file.library, diagnostic, place.at);
        Failure {
            cause,
            diagnostic,
            place,
            is_at_choice: self.choices > 0 && place.moment == self.chose,
        }
    }

    fn read_step(&mut self, records: &[(AgentId, Record)]) -> Result<(), Box<Failure>> {
        let output = self.run.take_output();
        let is_abandoned = |it: &Output| match &it.kind {
            OutputKind::Warning { stack, .. } => it.agent == TESTER && !stack.is_empty(),
            OutputKind::Print(_) => false,
        };
        let has_abandoned = output.iter().any(is_abandoned);
        output.iter().filter(|it| !is_abandoned(it)).for_each(|it| self.keep(it));
        if self.run.event_count() > self.choices {
            self.keep_line(self.run.describe_event(self.choices, Phrasing::Line));
            (self.choices, self.chose) = (self.choices + 1, self.now);
        }
        if let Some(mistake) = self.run.take_mistake() {
            let (problem, place) = match mistake {
                Mistake::OfTest(problem) => (problem, self.test_place()),
                Mistake::OfBot(problem) => {
                    (problem, Place { moment: self.now, ..self.test_place() })
                }
            };
            return Err(self.failure(FailureCause::Game, problem, place).into());
        }
        records.iter().try_for_each(|(agent, record)| self.read(*agent, record))?;
        // Like a branch that loses a race, a goal that `.fail_goal` ends has failed on purpose.
        let is_meant = |id: IntentionId, failure: &fault::Failure| {
            let is_branch = self.intentions.get(&(TESTER, id)).is_some_and(|it| it.is_branch);
            id != self.run.intention && (is_branch || failure.fault.kind() == ErrorKind::GoalFailed)
        };
        match &self.failed {
            Some((id, failure, _)) if has_abandoned && !is_meant(*id, failure) => {
                let stack = output.into_iter().rfind(is_abandoned).map(|it| it.kind);
                let Some(OutputKind::Warning { stack, .. }) = stack else { return Ok(()) };
                self.goal_failure(&stack)
            }
            _ => Ok(()),
        }
    }

    fn keep(&mut self, output: &Output) {
        let name = self.run.system().platform().name(output.agent);
        self.keep_line(match &output.kind {
            OutputKind::Print(text) => format!("[{name}] {text:.1000}"),
            OutputKind::Warning { text, at, .. } => {
                format!("[{name}] warning at {at}: {text:.1000}")
            }
        });
    }

    fn keep_line(&mut self, line: String) {
        if self.output.len() == KEPT_LINES {
            self.output.pop_front();
        }
        self.output.push_back(line);
    }

    fn read(&mut self, agent: AgentId, record: &Record) -> Result<(), Box<Failure>> {
        match record {
            Record::Raised { intention: Some(id), .. } => {
                let own = Progress { place: None, is_branch: false };
                self.intentions.entry((agent, *id)).or_insert(own);
            }
            Record::Step { site, plan, .. } => {
                // Only a branch of a fork has a step before any event.
                let branch = Progress { place: None, is_branch: true };
                let progress = self.intentions.entry((agent, site.intention)).or_insert(branch);
                // A step in a variable runs as a plan with no label, at the line of that variable.
                let is_inline = plan.label.is_none() && self.library_lines.contains(&site.at);
                if is_library_plan(plan) {
                    self.library_lines.insert(site.at);
                } else if !is_inline && site.at != Location::NOWHERE {
                    self.latest = Place { agent, moment: self.now, at: site.at };
                    progress.place = Some(self.latest);
                }
            }
            Record::Selected(selection) => return self.read_selection(agent, selection),
            Record::Failed { intention, failure, .. } if agent == TESTER => {
                self.failed = Some((*intention, Arc::clone(failure), self.now));
            }
            Record::Dropped { intention, cause }
                if (agent, *intention) == (TESTER, self.run.intention) =>
            {
                let at = if let Cause::Step(site) = cause { site.at } else { self.test_place().at };
                let error = Diagnostic::error("the test's goal was dropped before it ended");
                let place = Place { agent, moment: self.now, at };
                return Err(self.failure(FailureCause::CutShort, error, place).into());
            }
            _ => {}
        }
        Ok(())
    }

    fn read_selection(
        &mut self,
        agent: AgentId,
        selection: &Selection,
    ) -> Result<(), Box<Failure>> {
        let Some(plan) = selection.chosen.map(|it| &selection.candidates[it].plan) else {
            return Ok(());
        };
        let (kind, goal) = (selection.trigger.kind, &selection.trigger.literal);
        if is_marked(plan, ASSERTION) {
            let caller = self.place_of(agent, selection.intention).at.file;
            let is_testers = self.file.testers.as_ref().is_none_or(|it| it.contains(&caller));
            self.assertions += u64::from(is_testers);
        }
        if let ([formula], true) = (goal.args(), is_named(goal, "assert_true")) {
            let is_false = selection.chosen != Some(0) && formula.as_form() == Some(Form::And);
            let evidence = is_false.then(|| self.run.system().explain(agent, &formula.detached()));
            self.unproved = evidence.and_then(|it| it.ok()?.failed);
        }
        if let (TriggerKind::Achieve, [expected, got]) = (kind, goal.args())
            && is_named(goal, FAILED)
        {
            let [expected, got] = [expected, got].map(|it| match it.as_str() {
                Some(text) => format!("{text:.2000}"),
                None => format!("{it:#.2000}"),
            });
            let got = match &self.unproved {
                Some(part) if got == NO_PROOF => format!("no proof of {part:#.2000}"),
                _ => got,
            };
            let error = Diagnostic::error(format!("expected {expected}, but got {got}"));
            let mut place = self.place_of(agent, selection.intention);
            // The moment of a bot's choice is the one that `why` explains.
            place.moment = place.moment.max(self.chose);
            return Err(self
                .failure(FailureCause::Assertion { expected, got }, error, place)
                .into());
        }
        // The tested program's plan for any failure must not hide one of the test's own steps.
        let is_catch_all = kind == TriggerKind::AchieveFailed && plan.trigger.functor().is_none();
        match &self.failed {
            Some((id, failure, _))
                if is_catch_all
                    && (agent, *id) == (TESTER, self.run.intention)
                    && selection.intention == *id
                    && plan.at.file != self.test.at.file
                    && (failure.at.file == self.test.at.file
                        || goal.predicate() == self.test.goal.predicate()) =>
            {
                self.goal_failure(&[])
            }
            _ => Ok(()),
        }
    }

    /// The latest failure, as the test's.
    fn goal_failure(&self, stack: &[String]) -> Result<(), Box<Failure>> {
        let Some((id, failure, moment)) = &self.failed else { return Ok(()) };
        let mut error = Diagnostic::error(match failure.stated_reason() {
            Some(reason) => format!("{reason:.1000}"),
            None => format!("{:.1000}", failure.fault.to_string()),
        });
        if stack.len() > 1 {
            error = error.note(format!("the goals, innermost first:\n{}", stack.join("\n")));
        }
        let plans = self.run.system().agent(TESTER).mind().plans();
        if let Some(name) = failure.code.name().map(|it| it.as_str())
            && failure.fault.kind() == ErrorKind::NoRelevant
        {
            let goals = plans.iter().filter(|plan| plan.kind == TriggerKind::Achieve);
            let names = goals.filter_map(|plan| Some(plan.trigger.name()?.as_str()));
            if name.starts_with("assert_") && !plans.iter().any(|it| is_marked(it, ASSERTION)) {
                error = error.hint("add `{ include(\"lib/assertions.asl\") }`");
            } else if let Some(near) = suggest(name, names).filter(|near| *near != name) {
                error = error.hint(format!("did you mean `{near}`?"));
            }
        }
        let is_in_library = self.library_lines.contains(&failure.at);
        let own = self.intentions.get(&(TESTER, *id)).and_then(|it| it.place);
        let at = own.filter(|_| is_in_library).map_or(failure.at, |place| place.at);
        let place = Place { agent: TESTER, moment: *moment, at };
        Err(self.failure(FailureCause::Goal, error, place).into())
    }

    /// Nothing more can happen, and the test's goal has not ended.
    fn stuck(&self) -> Failure {
        let (system, place) = (self.run.system(), self.test_place());
        let cut_short = |title: &str| {
            self.failure(FailureCause::CutShort, Diagnostic::error(title), self.latest)
        };
        if system.platform().has_stopped() {
            return cut_short("the system was stopped before the test ended");
        } else if !system.platform().is_alive(TESTER) {
            return cut_short("the test's agent was killed before the test ended");
        }
        let intentions = system.agent(TESTER).mind().intentions();
        let own = intentions.iter().find(|it| it.id == self.run.intention);
        let title = match own.map(|it| &it.status) {
            Some(Status::Waiting { until, .. }) => format!("the test waits for ever for {until}"),
            Some(Status::Acting(action)) => format!("the action {action:#.200} never finishes"),
            Some(Status::Suspended) => "the test is suspended, and nothing resumes it".into(),
            Some(Status::Forked { .. }) => "a branch of the test waits for ever".into(),
            _ => "the test cannot go on, since an atomic plan waits for ever".into(),
        };
        self.failure(FailureCause::Waits, Diagnostic::error(title), place)
    }

    fn endless(&self, max_cycles: u64) -> Failure {
        let limit = match self.now.0 >= max_cycles {
            true => format!("{} reasoning cycles", grouped(max_cycles)),
            false => format!("{} steps of queries", grouped(self.run.work())),
        };
        let error = Diagnostic::error(format!("the test had not ended after {limit}"))
            .hint("if it is not in a loop, allow it more with --max-cycles");
        self.failure(FailureCause::Loops, error, self.test_place())
    }
}

fn is_named(literal: &Term, name: &str) -> bool {
    literal.name().is_some_and(|it| it.as_str() == name)
}
