//! One game of either kind, behind one interface: it asks one seat at a time to choose.

use std::sync::Arc;

use super::classic::Classic;
use super::voyage::Voyage;
use super::world::World;
use super::{
    Action, Character, Claim, Ending, Fate, GameEvent, Line, Logged, Map, Observation, Progress,
    Prompt, Question, Record, Refusal, Role, RoomId, Rules, Scene, SeatId, SeatSet, Sighting,
    Situation, SpecialRole, Stall, Tick,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub(super) world: World,
    pub(super) mode: Mode,
    rules: Rules,
    prompt: Option<Prompt>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mode {
    Classic(Classic),
    Voyage(Box<Voyage>),
}

impl Game {
    /// Seats one player for each of `roles`, in order, and runs to the first choice.
    pub(crate) fn new(map: Arc<Map>, rules: Rules, roles: &[Role], seed: u64) -> Self {
        let (machines, start) = match rules {
            Rules::Classic(rules) => (rules.machines, None),
            Rules::Voyage(_) => (0, Some(map.meeting_room())),
        };
        let mut world = World::new(map, roles, seed, machines, start);
        let mode = match rules {
            Rules::Classic(rules) => Mode::Classic(Classic::new(&world, rules)),
            Rules::Voyage(rules) => Mode::Voyage(Voyage::new(&mut world, rules).into()),
        };
        let mut game = Self { world, mode, rules, prompt: None };
        game.advance();
        game
    }

    pub(crate) fn map(&self) -> &Arc<Map> {
        &self.world.map
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The tick in which the next choice falls, or in which the game ended. The first is 1.
    pub(crate) fn tick(&self) -> Tick {
        self.world.tick
    }

    pub(crate) fn seats(&self) -> impl ExactSizeIterator<Item = SeatId> + Clone + use<> {
        SeatId::all(self.world.players.len())
    }

    pub(crate) fn role(&self, seat: SeatId) -> Role {
        self.world.player(seat).role
    }

    pub(crate) fn fate(&self, seat: SeatId) -> Fate {
        self.world.player(seat).fate
    }

    /// Whether a seat is dead, and still has turns in which to finish its tasks.
    pub(crate) fn is_working_ghost(&self, seat: SeatId) -> bool {
        !self.living().contains(seat)
            && matches!(&self.mode, Mode::Voyage(voyage) if voyage.works_when_dead(seat))
    }

    pub(crate) fn room(&self, seat: SeatId) -> RoomId {
        self.world.player(seat).room
    }

    pub(crate) fn living(&self) -> SeatSet {
        self.world.living
    }

    pub(crate) fn impostors(&self) -> SeatSet {
        self.world.impostors
    }

    pub(crate) fn progress(&self) -> Progress {
        match &self.mode {
            Mode::Classic(classic) => classic.progress(),
            Mode::Voyage(voyage) => voyage.progress(),
        }
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.world.ending
    }

    pub(crate) fn log(&self) -> &[Logged] {
        &self.world.log
    }

    /// The truth, to draw.
    pub(crate) fn scene(&self) -> Scene {
        Scene { tick: self.tick(), ..Scene::from_log(self.map(), self.log()) }
    }

    /// The choice that the game waits for; `None` once it is over.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        self.prompt
    }

    /// What `seat` may do now: nothing, unless it is being asked. A speaker may make any
    /// statement, but only accusations and vouchings are listed.
    pub(crate) fn legal_actions(&self, seat: SeatId) -> Vec<Action> {
        let prompt = self.prompt.filter(|prompt| prompt.seat == seat);
        prompt.map_or_else(Vec::new, |prompt| self.legal_answers(prompt))
    }

    /// The same, if this were asked now. It must be a question of the tick, meeting or dispute
    /// that is under way.
    pub(crate) fn legal_answers(&self, prompt: Prompt) -> Vec<Action> {
        let mut actions = match &self.mode {
            Mode::Classic(classic) => classic.candidates(prompt.seat),
            Mode::Voyage(voyage) => voyage.candidates(&self.world, prompt.seat),
        };
        actions.retain(|&action| self.check_answer(prompt, action).is_ok());
        actions
    }

    /// Whether `seat` is yet to take its turn in this tick, if it lives that long.
    pub(crate) fn has_turn_left(&self, seat: SeatId) -> bool {
        let takes_turns = match &self.mode {
            Mode::Classic(classic) => classic.takes_next_turn(&self.world, seat),
            Mode::Voyage(voyage) => voyage.takes_turns(&self.world, seat),
        };
        self.prompt == Some(Prompt { seat, question: Question::Turn })
            || takes_turns && self.world.queue.contains(&seat)
    }

    /// Whether `seat` may do this now, and if not, why.
    pub(crate) fn check(&self, seat: SeatId, action: Action) -> Result<(), Refusal> {
        let prompt = self.prompt.filter(|prompt| prompt.seat == seat).ok_or(Refusal::NotAsked)?;
        self.check_answer(prompt, action)
    }

    /// The same, if this were asked now.
    pub(crate) fn check_answer(&self, prompt: Prompt, action: Action) -> Result<(), Refusal> {
        match &self.mode {
            Mode::Classic(classic) => classic.check(&self.world, prompt, action),
            Mode::Voyage(voyage) => voyage.check(&self.world, prompt, action),
        }
    }

    /// Makes the awaited choice. An illegal action is logged, and uses the choice up.
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let prompt @ Prompt { seat, .. } = self.prompt.ok_or(Refusal::NotAsked)?;
        let verdict = self.check(seat, action);
        if let Err(reason) = verdict {
            self.world.record(GameEvent::Refused { seat, action, reason }, SeatSet::EMPTY);
        } else if action == Action::Pass {
            self.world.record(GameEvent::Passed { seat }, SeatSet::EMPTY);
        }
        self.resolve(prompt, verdict.is_ok().then_some(action));
        verdict
    }

    /// Goes on without the awaited choice, and logs why.
    pub(crate) fn stall(&mut self, reason: Stall) {
        if let Some(prompt) = self.prompt {
            // A bot that knows nothing of invitations just declines them.
            if !matches!(reason, Stall::Unanswered(Question::Invited { .. })) {
                self.world.record(GameEvent::Stalled { seat: prompt.seat, reason }, SeatSet::EMPTY);
            }
            self.resolve(prompt, None);
        }
    }

    /// What `seat` knows of the present moment.
    pub(crate) fn situation(&self, seat: SeatId) -> Situation {
        let player = self.world.player(seat);
        Situation {
            seat,
            role: player.role,
            fate: player.fate,
            tick: self.tick(),
            room: player.room,
            question: self.prompt.filter(|prompt| prompt.seat == seat).map(|p| p.question),
            progress: self.progress(),
            ending: self.ending(),
            view: match &self.mode {
                Mode::Classic(classic) => classic.view(seat),
                Mode::Voyage(voyage) => voyage.view(&self.world, seat),
            },
        }
    }

    /// All that `seat` knows.
    pub(crate) fn observe(&self, seat: SeatId) -> Observation {
        Observation {
            now: self.situation(seat),
            history: self.log().iter().filter_map(|line| line.noticed_by(seat)).collect(),
            sightings: self.sightings(seat).to_vec(),
            meetings: self.meetings().cloned().collect(),
            notes: self.voyage().map_or_else(Vec::new, |voyage| voyage.notes(&self.world, seat)),
            meeting_notes: self.meeting_notes(seat).to_vec(),
            cast: self.world.voices.cast.clone(),
        }
    }

    fn voyage(&self) -> Option<&Voyage> {
        match &self.mode {
            Mode::Classic(_) => None,
            Mode::Voyage(voyage) => Some(voyage),
        }
    }

    /// The record of every meeting, the one under way too.
    pub(crate) fn meetings(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.voyage().into_iter().flat_map(Voyage::meetings)
    }

    /// The notes that `seat` took to each meeting.
    pub(crate) fn meeting_notes(&self, seat: SeatId) -> &[Arc<[Claim]>] {
        self.voyage().map_or(&[], |voyage| voyage.meeting_notes(seat))
    }

    /// The line of a meeting that this line of the log tells of.
    pub(crate) fn line_at(&self, index: usize) -> Option<&Line> {
        let is_said = |line: &&Logged| matches!(line.event, GameEvent::Said { .. });
        self.log().get(index).filter(is_said)?;
        let earlier = self.log()[..index].iter().filter(is_said).count();
        self.meetings().flat_map(|record| &record.lines).nth(earlier)
    }

    pub(crate) fn special_role(&self, seat: SeatId) -> Option<SpecialRole> {
        self.voyage()?.special_role(seat)
    }

    pub(crate) fn character(&self, seat: SeatId) -> Option<&Character> {
        self.world.voices.cast[seat.index()].as_deref()
    }

    /// Changes a seat's name and words, and nothing that happens.
    pub(crate) fn set_character(&mut self, seat: SeatId, character: Option<Arc<Character>>) {
        self.world.voices.cast[seat.index()] = character;
    }

    /// Where `seat` has been and whom it saw there. The last may still grow during its tick.
    pub(crate) fn sightings(&self, seat: SeatId) -> &[Sighting] {
        match &self.mode {
            Mode::Classic(_) => &[],
            Mode::Voyage(voyage) => voyage.sightings(seat),
        }
    }

    fn resolve(&mut self, prompt: Prompt, action: Option<Action>) {
        match &mut self.mode {
            Mode::Classic(classic) => classic.apply(&mut self.world, prompt, action),
            Mode::Voyage(voyage) => voyage.apply(&mut self.world, prompt, action),
        }
        self.advance();
    }

    fn advance(&mut self) {
        let next = match &mut self.mode {
            Mode::Classic(classic) => classic.advance(&mut self.world),
            Mode::Voyage(voyage) => voyage.advance(&mut self.world),
        };
        self.prompt = next.map_err(|ending| self.world.end(ending)).ok();
    }
}
