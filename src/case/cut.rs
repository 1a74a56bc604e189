//! Playing a night, and cutting a puzzle from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::finding::Finding;
use super::proof;
use super::puzzle::{Answer, AnswerId, Puzzle};
use super::world::{self, World};
use crate::agentspeak::trace::Trace;
use crate::arena::{Overrides, Scenario, Simulation, Status, inspect};
use crate::debug::{self, Question, Session, StepSize, Stop};
use crate::files::{Diagnostic, Diagnostics, Library};
use crate::game::{Claim, Game, GameEvent, RoomId, SeatId, SeatSet, Statement, Tick};
use crate::launch;

pub(super) const FOLDER: &str = "assets/cases";
/// As many as the bots give an account of.
const TICKS: usize = 6;
/// A cell of the table has room for the initials of no more.
const LARGEST_CROWD: usize = 4;

/// The game that a night is played in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub ship: &'static str,
    /// The victim is one of them.
    pub crew: usize,
    pub impostors: usize,
    /// The ticks to which examining the body narrows the death.
    pub doubt: Tick,
    /// A crewmate's program that takes the place of one suspect's.
    pub guest: Option<&'static str>,
}

/// Only the built-in files, whatever the working folder holds.
pub(super) fn library() -> Library {
    Library::from_texts::<&str, &str>([])
}

impl Setting {
    fn overrides(self) -> Overrides {
        Overrides {
            map: Some(format!("{FOLDER}/ships/{}.ron", self.ship)),
            crew: self.guest.map(|guest| format!("{FOLDER}/{guest}:1,{FOLDER}/suspects.asl")),
            crew_size: Some(self.crew),
            impostor_count: Some(self.impostors),
            set: vec![format!("examine={}", self.doubt)],
            ..Overrides::default()
        }
    }

    pub fn load(self) -> Result<Scenario, Diagnostics> {
        Scenario::load(&mut library(), &format!("{FOLDER}/night.ron"), &self.overrides())
    }

    /// The game in the debugger, at the first choice that `is_wanted`, and the question of why.
    pub fn debug(
        self,
        seed: u64,
        is_wanted: impl Fn(usize, GameEvent) -> bool,
    ) -> Result<(Session, Question), Diagnostics> {
        let mut session =
            launch::game_in(library(), &format!("{FOLDER}/night.ron"), &self.overrides(), seed)?;
        let line = loop {
            let log = inspect::log(session.target()).unwrap_or_default();
            if let Some(line) = log.iter().enumerate().position(|(at, it)| is_wanted(at, it.event))
            {
                break line;
            } else if matches!(debug::forward(&mut session, StepSize::Turn), Stop::End) {
                return Err(Diagnostic::error(
                    "the night went differently when it was played again",
                )
                .into());
            }
        };
        let question = Question::Event(line);
        if let Some(agent) =
            debug::ask(&session, &question).nodes.first().and_then(|node| node.agent)
        {
            session.select(agent);
        }
        Ok((session, question))
    }
}

/// A puzzle, with what really happened.
#[derive(Clone)]
pub(crate) struct Night {
    pub puzzle: Puzzle,
    pub truth: World,
    /// By seat: "the cook".
    names: Vec<String>,
    /// For each suspect's answer, its line in the game's log and its words.
    said: Vec<(usize, String)>,
    setting: Setting,
    seed: u64,
}

impl Night {
    /// `None` unless one player is killed, unseen, and lies unfound through the ticks in question.
    /// The camera is yet to be [placed](Self::place_camera).
    pub(super) fn play(setting: Setting, scenario: &Scenario, seed: u64) -> Option<Self> {
        let mut simulation = Simulation::new(scenario, seed);
        let mut run_until = |is_it: fn(&GameEvent) -> bool| {
            let mut read = simulation.game().log().len();
            while simulation.status() == Status::Running {
                simulation.step(&mut Trace::off());
                let log = simulation.game().log();
                if log[read..].iter().any(|line| is_it(&line.event)) {
                    return Some(simulation.game().clone());
                }
                read = log.len();
            }
            None
        };
        // The meeting is the costly part, so a night that cannot serve is dropped before it.
        let game = run_until(|event| matches!(event, GameEvent::MeetingCalled { .. }))?;
        let (truth, ticks, death) = survey(&game)?;
        let game = run_until(|event| matches!(event, GameEvent::Voted { .. }))?;

        let (mut answers, mut said) = (Vec::new(), Vec::new());
        for (at, line) in game.log().iter().enumerate() {
            if let GameEvent::Said { seat, statement: Statement::Tell(claims) } = line.event
                && let [Claim::Company { room, from, to, others }] = claims[..]
            {
                let everyone = others.seats().with(seat);
                answers.push(Answer { speaker: Some(seat), room, ticks: from..=to, everyone });
                said.push((at, game.line_at(at)?.words.clone()));
            }
        }
        let scene = truth.room(truth.victim, truth.death);
        let puzzle = Puzzle {
            map: Arc::clone(game.map()),
            ticks,
            victim: truth.victim,
            scene,
            death,
            camera: scene,
            suspects: game.living(),
            impostors: setting.impostors,
            answers,
        };
        let is_whole = puzzle.suspects.iter().all(|who| {
            let own = puzzle.answers.iter().filter(|it| it.speaker == Some(who));
            own.flat_map(|it| it.ticks.clone()).eq(puzzle.ticks.clone())
        });
        let name = |who| game.character(who).map_or_else(String::new, |it| it.name.clone());
        let names = game.seats().map(name).collect();
        is_whole.then_some(Self { puzzle, truth, names, said, setting, seed })
    }

    /// Gives the player what a camera in this room would have shown.
    pub(super) fn place_camera(&mut self, room: RoomId) {
        let puzzle = &mut self.puzzle;
        puzzle.camera = room;
        puzzle.answers.truncate(self.said.len());
        let ticks: Vec<_> =
            puzzle.ticks.clone().map(|it| (it, self.truth.everyone_in(room, it))).collect();
        for run in ticks.chunk_by(|one, next| one.1 == next.1) {
            let ticks = run[0].0..=run[run.len() - 1].0;
            puzzle.answers.push(Answer { speaker: None, room, ticks, everyone: run[0].1 });
        }
    }

    /// `None` unless the real impostors are the only ones that fit the answers, and findings show it.
    pub(crate) fn shortest_proof(&self) -> Option<Vec<Finding>> {
        let (puzzle, impostors) = (&self.puzzle, self.truth.impostors);
        let answers: Vec<_> = puzzle.answer_ids().collect();
        world::fitting(puzzle, &answers)
            .eq([impostors])
            .then(|| proof::shortest(puzzle, impostors, &[]))?
    }

    /// "Red, the cook".
    pub(crate) fn title(&self, who: SeatId) -> String {
        format!("{who}, {}", self.names[who.index()])
    }

    /// As the speaker put it.
    pub(crate) fn words(&self, id: AnswerId) -> String {
        match self.said.get(id.0) {
            Some((_, words)) => words.clone(),
            None => self.puzzle.report(self.puzzle.answer(id)),
        }
    }

    /// The debugger, at the moment when a suspect gave this answer. The camera has no mind.
    pub(crate) fn mind(&self, id: AnswerId) -> Option<Result<(Session, Question), Diagnostics>> {
        let &(line, _) = self.said.get(id.0)?;
        Some(self.setting.debug(self.seed, |at, _| at == line))
    }
}

type Ticks = std::ops::RangeInclusive<Tick>;

/// From a game whose meeting has just been called: the truth, the ticks in question, and those in
/// which the finder puts the death.
fn survey(game: &Game) -> Option<(World, Ticks, Ticks)> {
    let (mut kills, mut death, mut moves) = (Vec::new(), None, BTreeMap::new());
    for line in game.log() {
        match line.event {
            GameEvent::Killed { killer, victim, room } => {
                kills.push((killer, victim, room, line.tick))
            }
            GameEvent::Noted { claim: Claim::Died { from, to, .. }, .. } => {
                _ = death.get_or_insert(from..=to)
            }
            GameEvent::Moved { seat, to, .. } => _ = moves.insert((seat, line.tick), to),
            _ => {}
        }
    }
    let ([(killer, victim, scene, tick)], death) = (<[_; 1]>::try_from(kills).ok()?, death?);
    // The finder took a tick to come in, one to examine the body and one to report it.
    let last = (death.end() + 2).min(game.tick().checked_sub(3)?);
    let ticks = (last + 1)
        .checked_sub(TICKS as Tick)
        .filter(|&first| first > 0 && last >= *death.end())?..=last;
    let room = |who, tick| {
        let latest = moves.range((who, 0)..=(who, tick)).next_back();
        latest.map_or(game.map().meeting_room(), |(_, &room)| room)
    };
    let routes =
        game.seats().map(|who| ticks.clone().map(|tick| room(who, tick)).collect()).collect();
    let truth = World {
        impostors: game.impostors(),
        killer,
        victim,
        death: tick,
        first: *ticks.start(),
        routes,
    };

    let is_unfound =
        (tick..=last).all(|it| (truth.everyone_in(scene, it) - truth.impostors) == SeatSet::EMPTY);
    let crowds = ticks.clone().flat_map(|tick| game.map().room_ids().map(move |room| (room, tick)));
    let is_roomy =
        crowds.into_iter().all(|(room, tick)| truth.everyone_in(room, tick).len() <= LARGEST_CROWD);
    (is_unfound && is_roomy).then_some((truth, ticks, death))
}
