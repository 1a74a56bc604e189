//! Running a game from one step to the next, and what each step asks of whom.

use super::person::{People, play_turn};
use crate::arena::{GameRunner, Simulation};
use crate::game::{Game, GameView, Prompt, Question, SeatId};
use crate::tui::table::Step;

/// Where a game stands still.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    pub step: Step,
    /// At a meeting, its round is the one that people are told of.
    question: Question,
    /// The person whose reply is waited for.
    pub replier: Option<SeatId>,
}

impl Halt {
    /// The step that opens whatever the game is at. `None` once it is over.
    pub(super) fn at(game: &Game) -> Option<Self> {
        let (step, question) = match game.prompt()?.question {
            question @ Question::Speak { .. } => (Step::Floor, question),
            question @ (Question::Vote | Question::Dispute { .. }) => (Step::Ballot, question),
            _ => (Step::Tick, Question::Turn),
        };
        Some(Self { step, question, replier: None })
    }

    /// With time to read first, if it is a tick.
    pub(super) fn lengthened(self) -> Self {
        Self { step: if self.step == Step::Tick { Step::LongTick } else { self.step }, ..self }
    }

    pub(super) fn is_meeting(self) -> bool {
        self.question != Question::Turn
    }

    pub(super) fn question_for(self, game: &Game, seat: SeatId) -> Option<Question> {
        let is_asked = match self.question {
            Question::Turn => game.has_turn_left(seat),
            Question::Dispute { accuser, accused } if [accuser, accused].contains(&seat) => false,
            _ => game.living().contains(seat),
        };
        is_asked.then_some(self.question)
    }

    /// Plays what was chosen in this step, and gives the next.
    pub(super) fn play(self, runner: &mut impl GameRunner, people: &mut People) -> Option<Self> {
        let tick = runner.simulation().game().tick();
        match self.step {
            Step::Tick | Step::LongTick => {
                let is_in_tick = |game: &Game| {
                    game.tick() == tick && Self::at(game).is_some_and(|it| it.step == Step::Tick)
                };
                while is_in_tick(runner.simulation().game()) {
                    play_turn(runner, people);
                }
                Self::at(runner.simulation().game())
            }
            Step::Ballot => {
                while question(runner.simulation()) == Some(self.question) {
                    play_turn(runner, people);
                }
                Self::at(runner.simulation().game()).map(Self::lengthened)
            }
            Step::Reading if let Some(floor) = self.next_floor(runner.simulation(), people) => {
                Some(floor)
            }
            Step::Floor | Step::Reading => {
                // Passes take no time, so nobody learns who passed, or who had the floor.
                let lines = lines_said(runner.simulation());
                while let Some(asked @ Question::Speak { .. }) = question(runner.simulation()) {
                    play_turn(runner, people);
                    if lines_said(runner.simulation()) > lines {
                        return Some(Self { step: Step::Reading, question: asked, replier: None });
                    }
                }
                Self::at(runner.simulation().game())
            }
        }
    }

    /// After a line, people get time to choose if it was the last of its round, or if one of them
    /// is owed a reply. A copy of the game is run on to find out, so that the time comes before
    /// anybody's silence is taken as a pass.
    fn next_floor(self, simulation: &Simulation, people: &People) -> Option<Self> {
        let Question::Speak { round, of } = self.question else { return None };
        let game = simulation.game();
        let is_over = question(simulation) == Some(Question::Vote);
        if is_over || people.keys().all(|&seat| !game.living().contains(seat)) {
            return None;
        }
        let (mut ahead, mut people) = (simulation.clone(), people.clone());
        let floor = |round, replier| Self {
            step: Step::Floor,
            question: Question::Speak { round, of },
            replier,
        };
        while let Some(Prompt { seat, question }) = ahead.game().prompt() {
            let is_present = people.get(&seat).is_some_and(|it| it.is_present());
            if is_present && is_owed_a_reply(ahead.game(), seat) {
                return Some(floor(round, Some(seat)));
            } else if !matches!(question, Question::Speak { round: its, .. } if its == round) {
                break;
            }
            play_turn(&mut ahead, &mut people);
            if lines_said(&ahead) > lines_said(simulation) {
                return None;
            }
        }
        (round < of).then(|| floor(round + 1, None))
    }
}

fn question(simulation: &Simulation) -> Option<Question> {
    simulation.game().prompt().map(|prompt| prompt.question)
}

fn lines_said(simulation: &Simulation) -> usize {
    simulation.game().meetings().last().map_or(0, |record| record.lines.len())
}

fn is_owed_a_reply(game: &Game, seat: SeatId) -> bool {
    matches!(game.situation(seat).view, GameView::Voyage(around) if around.reply_to.is_some())
}
