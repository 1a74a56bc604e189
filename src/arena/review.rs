//! What only a second run through a finished game shows: what the bots thought of one player as it
//! went on, and what that player could have done.

use super::simulation::Chooser;
use super::{Simulation, Suspicion};
use crate::agentspeak::trace::Trace;
use crate::debug::{History, Moment};
use crate::game::analysis::{Highlight, Hindsight, Knowledge};
use crate::game::{GameEvent, LineNumber, Logged, Question, Rules, SeatId, SeatSet, Tick};

/// The default has nothing to say of anybody.
#[derive(Default)]
pub(crate) struct Review {
    pub deciding: Vec<Highlight>,
    /// The player's death or ejection.
    pub own_end: Option<Highlight>,
    pub poor_votes: Vec<Highlight>,
    /// Whether the person had a turn at which to accuse or to vote.
    pub had_a_say: bool,
    pub first_right: Option<Highlight>,
    /// The questions to the person that got no answer.
    pub unanswered: Vec<Highlight>,
    /// With what it shows and how it is made.
    pub missed_argument: Option<(Highlight, String)>,
    /// Whether the person had a turn to speak at which an argument could be made.
    pub could_argue: bool,
    /// The first line of the log from which the person played the seat.
    pub since: usize,
    /// The line at which they left it to its bot, or else the length of the log.
    pub until: usize,
    /// The lines between those for which the bot chose, while the person was away.
    pub stood_in: Vec<usize>,
    /// For as long as the player lived.
    pub samples: Vec<Sample>,
    turns: Vec<OwnTurn>,
}

/// What the living crewmates' bots believed of the player at one moment.
pub(crate) struct Sample {
    pub moment: Moment,
    pub tick: Tick,
    pub stage: Stage,
    /// The length of the game's log.
    pub line: usize,
    pub suspicions: Vec<(SeatId, Suspicion)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    EndOfTick,
    /// So many lines of a meeting had been said.
    Meeting(LineNumber),
    Ballot,
}

/// A moment at which the game waited for the player, who was alive.
#[derive(Clone, Copy)]
pub(crate) struct OwnTurn {
    pub moment: Moment,
    pub tick: Tick,
    pub question: Question,
    line: usize,
}

impl Sample {
    pub(crate) fn held_by(&self, bot: SeatId) -> Option<Suspicion> {
        self.suspicions.iter().find(|(seat, _)| *seat == bot).map(|&(_, suspicion)| suspicion)
    }
}

impl Review {
    /// `None` if the history is not of a game.
    pub(crate) fn new(history: &History, viewer: SeatId) -> Option<Self> {
        let mut at = history.position(Moment::START);
        let (mut samples, mut turns, mut speeches) =
            (Vec::new(), Vec::<OwnTurn>::new(), Vec::<(usize, Knowledge)>::new());
        let (mut since, mut until, mut was_human, mut was_alive) = (0, 0, false, true);
        let (mut read, mut tick) = (0, 1);
        loop {
            let simulation: &Simulation = at.target.downcast()?;
            let (game, moment) = (simulation.game(), at.moment);
            let (line, is_alive) = (game.log().len(), game.living().contains(viewer));
            if std::mem::replace(&mut was_human, simulation.is_human(viewer)) {
                until = line;
            } else if was_human {
                since = line;
            }
            let stage = stage(simulation, &game.log()[read..], tick);
            if let Some(stage) = stage.filter(|&it| is_alive || was_alive && it == Stage::Ballot) {
                let suspicions = suspicions_of(simulation, viewer, &game.log()[read..]);
                samples.push(Sample { moment, tick, stage, line, suspicions });
            }
            if let Some(prompt) = game.prompt().filter(|it| it.seat == viewer && is_alive)
                && turns
                    .last()
                    .is_none_or(|last| (last.line, last.question) != (line, prompt.question))
            {
                turns.push(OwnTurn { moment, tick: game.tick(), question: prompt.question, line });
                if matches!(prompt.question, Question::Speak { .. }) {
                    speeches.push((line, simulation.seat_view(viewer).into_knowledge()));
                }
            }
            (read, tick, was_alive) = (line, game.tick(), is_alive);
            if game.ending().is_some() || history.step(&mut at, Trace::off()).is_err() {
                break;
            }
        }
        let simulation: &Simulation = at.target.downcast()?;
        let (game, bot) = (simulation.game(), simulation.agent_of(viewer));
        let is_by_bot = |&line: &usize| matches!(simulation.cause(line), Some(Chooser::Agent { agent, .. }) if agent == bot);
        let hindsight = Hindsight { game, viewer, since };
        let has_grounds = matches!(game.rules(), Rules::Voyage(rules) if rules.grounds);
        let deciding = hindsight.deciding_moments();
        let is_a_say = |turn: &OwnTurn| {
            turn.line >= since
                && !matches!(turn.question, Question::Turn | Question::Invited { .. })
        };
        Some(Self {
            own_end: hindsight.own_end(),
            poor_votes: hindsight.poor_votes(&deciding),
            had_a_say: turns.iter().any(is_a_say),
            deciding,
            first_right: hindsight.first_right(),
            unanswered: hindsight.unanswered(&speeches),
            missed_argument: hindsight.missed_argument(&speeches),
            could_argue: has_grounds && speeches.iter().any(|(line, _)| *line >= since),
            since,
            until,
            stood_in: (since..until).filter(is_by_bot).collect(),
            samples,
            turns,
        })
    }

    /// The player's last turn before a line of the log at which it could still move or speak.
    pub(crate) fn turn_before(&self, line: usize) -> Option<OwnTurn> {
        let is_open =
            |turn: &&OwnTurn| !matches!(turn.question, Question::Vote | Question::Invited { .. });
        self.turns.iter().filter(is_open).rfind(|turn| turn.line <= line).copied()
    }
}

/// The kind of sample that these new lines of the log call for, if any.
fn stage(simulation: &Simulation, news: &[Logged], tick: Tick) -> Option<Stage> {
    let game = simulation.game();
    let staged = news.iter().find_map(|logged| match logged.event {
        GameEvent::Counted { .. } => Some(Stage::Ballot),
        GameEvent::Said { .. } => {
            Some(Stage::Meeting(game.meetings().last()?.lines.len() as LineNumber))
        }
        _ => None,
    });
    staged.or((game.tick() != tick).then_some(Stage::EndOfTick))
}

fn suspicions_of(
    simulation: &Simulation,
    viewer: SeatId,
    news: &[Logged],
) -> Vec<(SeatId, Suspicion)> {
    let game = simulation.game();
    // Whoever has just been ejected had a view when it voted.
    let voters = news.iter().filter_map(|logged| match logged.event {
        GameEvent::Counted { voter, .. } => Some(voter),
        _ => None,
    });
    let crew = (game.living() | voters.collect()) - game.impostors();
    let bots = crew.without(viewer).iter().filter(|&seat| simulation.is_bot(seat));
    let view =
        |seat| Some((seat, simulation.suspicions(seat, SeatSet::EMPTY.with(viewer)).pop()?.1));
    bots.filter_map(view).collect()
}
