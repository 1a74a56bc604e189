//! What is to be verified, and how one of its runs becomes a counter-example.

use std::sync::Arc;

use super::finding::CounterExample;
use crate::agentspeak::environment::EnvironmentChoice;
use crate::agentspeak::system::Schedule;
use crate::agentspeak::trace::Trace;
use crate::debug::{Breach, Moment, Origin, Property, Run, SeatPrograms, TargetState, last_steps};
use crate::files::{Diagnostics, Library, shell_word};
use crate::launch::{self, Subject};

/// How many steps of a counter-example are shown.
const SHOWN_STEPS: usize = 12;

pub(crate) struct Problem {
    pub(super) subject: Subject,
    /// Every source, as it was read once.
    library: Library,
    pub(super) seed: u64,
    pub(super) programs: Arc<dyn SeatPrograms>,
    pub(super) has_outside_seats: bool,
    pub warnings: Diagnostics,
}

impl Problem {
    /// With the state that its first run starts in.
    pub fn load(
        subject: Subject,
        library: &Library,
        seed: u64,
        programs: Arc<dyn SeatPrograms>,
    ) -> Result<(Self, TargetState), Diagnostics> {
        let origin = launch::origin(&subject, library)?;
        let start = TargetState::new(origin.start(seed, &mut Trace::off())?);
        let (library, warnings) = (origin.library().clone(), origin.warnings().clone());
        let has_outside_seats =
            start.agents().into_iter().any(|it| start.profile(it).is_some_and(|it| it.is_outside));
        Ok((Self { subject, library, seed, programs, has_outside_seats, warnings }, start))
    }

    pub(super) fn has_other_programs(&self) -> bool {
        self.has_outside_seats
            || matches!(
                self.subject,
                Subject::System { environment: EnvironmentChoice::Process(..), .. }
            )
    }

    pub(super) fn origin(&self, subject: &Subject) -> Result<Box<dyn Origin>, Diagnostics> {
        launch::origin(subject, &self.library)
    }

    pub(super) fn run<'a>(&'a self, origin: &'a dyn Origin, seed: u64, last: Moment) -> Run<'a> {
        Run { origin, seed, programs: &*self.programs, last }
    }

    /// A run of `subject` in which a property fails at some moment.
    pub(super) fn breach(
        &self,
        subject: &Subject,
        seed: u64,
        property: &Property,
        Breach { moment, tick, text, .. }: Breach,
    ) -> Result<CounterExample, Diagnostics> {
        let mut commands = Vec::new();
        // A plan that is annotated `[breakpoint]` would stop the run sooner.
        if self.library.sources().any(|it| !it.is_built_in() && it.text().contains("breakpoint")) {
            commands.push("delete".to_owned());
        }
        commands.push(format!("break {}", property.text()));
        commands.push("continue".to_owned());
        let tick = matches!(subject, Subject::Game { .. }).then_some(tick);
        Ok(CounterExample {
            text,
            tick,
            ..self.example(subject, seed, moment, &commands, "why here")?
        })
    }

    /// A run of `subject` that goes round from one moment to another for ever.
    pub(super) fn endless(
        &self,
        subject: &Subject,
        (first, last): (Moment, Moment),
        text: String,
        (selection, question): (Option<String>, String),
    ) -> Result<CounterExample, Diagnostics> {
        let commands: Vec<_> =
            [format!("goto @{}", first.0)].into_iter().chain(selection).collect();
        let mut example = self.example(subject, self.seed, last, &commands, &question)?;
        example.last_steps.retain(|(moment, _)| *moment > first);
        Ok(CounterExample { text, moment: first, repeats_until: Some(last), ..example })
    }

    fn example(
        &self,
        subject: &Subject,
        seed: u64,
        moment: Moment,
        commands: &[String],
        question: &str,
    ) -> Result<CounterExample, Diagnostics> {
        let (schedule, last_steps) = match subject {
            Subject::Game { .. } | Subject::Test { .. } => (None, Vec::new()),
            // A process need not answer in the same way twice.
            Subject::System { schedule, environment: EnvironmentChoice::Process(..), .. } => {
                (Some(schedule), Vec::new())
            }
            Subject::System { schedule, .. } => {
                let origin = self.origin(subject)?;
                (Some(schedule), last_steps(self.run(&*origin, seed, moment), SHOWN_STEPS)?)
            }
        };
        let flags: String = commands.iter().map(|it| format!(" -x {}", shell_word(it))).collect();
        Ok(CounterExample {
            text: String::new(),
            seed,
            schedule: schedule.map(Schedule::to_string),
            tick: None,
            moment,
            repeats_until: None,
            last_steps,
            watch: subject.command(seed) + &flags,
            debug: format!(
                "motive debug {}{flags} -x {}",
                subject.arguments(seed),
                shell_word(question)
            ),
        })
    }
}
