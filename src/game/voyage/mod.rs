//! Voyage: tasks, bodies, vents, sabotage and meetings, on a ship with two-way corridors.

mod escort;
mod evidence;
mod floor;
#[cfg(test)]
mod inquest_tests;
mod meeting;
mod round;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

use rand::seq::SliceRandom;

use self::meeting::Meeting;
use self::round::Round;
use super::action::require;
use super::notes::Position;
use super::world::World;
use super::{
    Action, ActiveSabotage, AssignedTask, Claim, Ending, GameEvent, GameView, Progress, Prompt,
    Question, Record, Refusal, RoomId, Sabotage, SeatId, SeatSet, Sighting, SpecialRole,
    Surroundings, TaskId, Tick, VoyageRules,
};

#[derive(Clone, Debug, PartialEq)]
struct PlayerState {
    tasks: Vec<AssignedTask>,
    /// The first tick in which it may kill.
    kill_at: Tick,
    buttons: u8,
    sightings: Vec<Sighting>,
    special_role: Option<SpecialRole>,
    /// In this round, with `testimony`.
    positions: Vec<Position>,
    /// The bodies that it has seen on a camera.
    bodies_watched: SeatSet,
    meeting_notes: Vec<Arc<[Claim]>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Voyage {
    rules: VoyageRules,
    players: Vec<PlayerState>,
    round: Round,
    /// The sabotage under way, and the turns of work that will undo it.
    sabotage: Option<(ActiveSabotage, u8)>,
    sabotage_at: Tick,
    button_at: Tick,
    progress: Progress,
    /// Who has asked whom to come along, and waits for the answer.
    invitation: Option<(SeatId, SeatId)>,
    meeting: Option<Meeting>,
    past_meetings: Vec<Arc<Record>>,
    /// Whether the latest meeting was called with the lights out.
    met_in_the_dark: bool,
}

impl Voyage {
    pub fn new(world: &mut World, rules: VoyageRules) -> Self {
        let map = world.map.clone();
        let mut pool: Vec<TaskId> = (map.room_ids())
            .flat_map(|room| {
                (0..=u8::MAX)
                    .take(map.room(room).tasks.len())
                    .map(move |index| TaskId { room, index })
            })
            .collect();
        let mut players = Vec::new();
        for seat in world.everyone.iter() {
            // Impostors draw too, so that what a crewmate is dealt does not depend on who they are.
            pool.shuffle(&mut world.rng);
            let count = if world.impostors.contains(seat) { 0 } else { rules.tasks.into() };
            let dealt = pool.iter().cycle().take(count);
            let tasks: Vec<_> =
                dealt.map(|&task| AssignedTask { task, left: rules.task_ticks }).collect();
            for assigned in &tasks {
                world.record(GameEvent::Assigned { seat, task: assigned.task }, SeatSet::EMPTY);
            }
            players.push(PlayerState {
                tasks,
                kill_at: 0,
                buttons: rules.buttons,
                sightings: vec![],
                special_role: None,
                positions: vec![],
                bodies_watched: SeatSet::EMPTY,
                meeting_notes: vec![],
            });
        }
        let total = players.iter().map(|player| player.tasks.len() as u32).sum();
        let mut voyage = Self {
            rules,
            players,
            round: Round::default(),
            sabotage: None,
            sabotage_at: 0,
            button_at: 0,
            progress: Progress { done: 0, total },
            invitation: None,
            meeting: None,
            past_meetings: Vec::new(),
            met_in_the_dark: false,
        };
        voyage.deal_special_roles(world);
        voyage.begin_round(world);
        voyage
    }

    fn begin_round(&mut self, world: &World) {
        self.round = Round::new(world, &self.rules);
        self.sabotage_at = world.tick + self.rules.sabotage_cooldown;
        self.button_at = world.tick + self.rules.button_cooldown;
        for player in &mut self.players {
            player.kill_at = self.round.earliest_death;
            player.positions.clear();
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn sightings(&self, seat: SeatId) -> &[Sighting] {
        &self.players[seat.index()].sightings
    }

    pub fn meetings(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.past_meetings.iter().chain(self.meeting.as_ref().map(|meeting| &meeting.record))
    }

    pub fn meeting_notes(&self, seat: SeatId) -> &[Arc<[Claim]>] {
        &self.players[seat.index()].meeting_notes
    }

    pub fn notes(&self, world: &World, seat: SeatId) -> Vec<Claim> {
        match (&self.meeting, self.meeting_notes(seat).last()) {
            (Some(_), Some(notes)) => notes.to_vec(),
            _ => self.write_notes(world, seat),
        }
    }

    pub fn special_role(&self, seat: SeatId) -> Option<SpecialRole> {
        self.players[seat.index()].special_role
    }

    /// A meeting ends a sabotage, but does not show who stood where when it was called.
    fn is_dark(&self) -> bool {
        self.sabotage.is_some_and(|(sabotage, _)| sabotage.kind == Sabotage::Lights)
            || self.meeting.is_some() && self.met_in_the_dark
    }

    /// Those who can see the people in their room: in the dark, no living crewmate.
    fn able_to_see(&self, world: &World) -> SeatSet {
        if self.is_dark() { world.everyone - world.living_crew() } else { world.everyone }
    }

    /// The living who see what `actor` does in `room`. Nobody sees a ghost.
    fn witnesses(&self, world: &World, actor: SeatId, room: RoomId) -> SeatSet {
        match world.living.contains(actor) {
            true => world.among(self.able_to_see(world) & world.living, room),
            false => SeatSet::EMPTY,
        }
    }

    fn company(&self, world: &World, seat: SeatId) -> SeatSet {
        match self.able_to_see(world).contains(seat) {
            true => world.among(world.living, world.player(seat).room).without(seat),
            false => SeatSet::EMPTY,
        }
    }

    fn bodies_in(&self, room: RoomId) -> SeatSet {
        self.round.bodies.iter().filter(|body| body.room == room).map(|body| body.victim).collect()
    }

    /// Those killed since the last meeting, whose deaths have yet to be announced.
    fn victims(&self) -> SeatSet {
        self.round.bodies.iter().map(|body| body.victim).collect()
    }

    pub fn works_when_dead(&self, seat: SeatId) -> bool {
        self.rules.ghosts && self.has_work(seat)
    }

    fn has_work(&self, seat: SeatId) -> bool {
        self.players[seat.index()].tasks.iter().any(|assigned| assigned.left > 0)
    }

    pub fn takes_turns(&self, world: &World, seat: SeatId) -> bool {
        world.living.contains(seat) || self.works_when_dead(seat)
    }

    pub fn view(&self, world: &World, seat: SeatId) -> GameView {
        let player = &self.players[seat.index()];
        let is_impostor = world.impostors.contains(seat);
        let wait = |until: Tick| until.saturating_sub(world.tick);
        let can_sabotage = self.sabotage.is_none() && (self.rules.lights || self.rules.reactor);
        GameView::Voyage(Surroundings {
            company: self.company(world, seat),
            bodies: self.bodies_in(world.player(seat).room),
            aboard: world.living | self.victims(),
            partners: if is_impostor { world.impostors.without(seat) } else { SeatSet::EMPTY },
            tasks: player.tasks.clone(),
            sabotage: self.sabotage.map(|(sabotage, _)| sabotage),
            kill_in: is_impostor.then(|| wait(player.kill_at)),
            sabotage_in: (is_impostor && can_sabotage).then(|| wait(self.sabotage_at)),
            buttons: player.buttons,
            button_in: wait(self.button_at),
            in_meeting: self.meeting.is_some(),
            reply_to: self.meeting.as_ref().and_then(|meeting| meeting.reply_to(seat)),
            special_role: player.special_role,
            can_track: self.can_track(seat) && world.living.contains(seat),
            escort: self.escort_of(world, seat).filter(|_| world.living.contains(seat)),
        })
    }

    /// Records what each of `seats` sees in its room.
    fn record_sightings(&mut self, world: &World, seats: SeatSet) {
        for seat in seats.iter() {
            let room = world.player(seat).room;
            let (company, bodies) = (self.company(world, seat), self.bodies_in(room));
            let sightings = &mut self.players[seat.index()].sightings;
            match sightings.last_mut() {
                Some(last) if last.tick == world.tick && last.room == room => {
                    (last.company, last.bodies) = (last.company | company, bodies);
                }
                _ => sightings.push(Sighting { tick: world.tick, room, company, bodies }),
            }
        }
    }

    /// Every action that might be legal for this seat, but of statements only the simplest.
    pub fn candidates(&self, world: &World, seat: SeatId) -> Vec<Action> {
        match &self.meeting {
            Some(_) => Meeting::candidates(world, seat),
            None if self.invitation.is_some() => vec![Action::Accept, Action::Decline],
            None => self.turn_candidates(world, seat),
        }
    }

    pub fn check(&self, world: &World, prompt: Prompt, action: Action) -> Result<(), Refusal> {
        match (&self.meeting, prompt.question) {
            (Some(meeting), _) => meeting.check(world, prompt, action),
            (None, Question::Turn) => self.check_turn(world, prompt.seat, action),
            (None, _) => require(
                matches!(action, Action::Accept | Action::Decline | Action::Pass),
                Refusal::NoAnswer,
            ),
        }
    }

    /// Carries out a legal action. `None` is a choice that was refused or never made.
    pub fn apply(&mut self, world: &mut World, prompt: Prompt, action: Option<Action>) {
        match (&mut self.meeting, action) {
            (Some(meeting), _) => meeting.apply(world, prompt, action),
            (None, _) if self.invitation.is_some() => {
                self.respond(world, action == Some(Action::Accept))
            }
            (None, Some(action)) => self.take_turn(world, prompt.seat, action),
            (None, None) => {}
        }
    }

    fn call_meeting(&mut self, world: &mut World, caller: SeatId, body: Option<SeatId>) {
        let (room, victims) = (world.player(caller).room, self.victims());
        world.announce(GameEvent::MeetingCalled { caller, body, room });
        // In seat order, since the order of the deaths is for the crew to work out.
        for seat in victims.iter() {
            world.announce(GameEvent::Mourned { seat });
        }
        self.note_positions(world);
        self.brief_special_roles(world);
        for seat in world.everyone.iter() {
            let notes = self.write_notes(world, seat).into();
            self.players[seat.index()].meeting_notes.push(notes);
        }
        self.round.bodies.clear();
        self.round.pairs.clear();
        self.met_in_the_dark = self.is_dark();
        if let Some((sabotage, _)) = self.sabotage.take() {
            world.announce(GameEvent::Restored(sabotage.kind));
        }
        let record = Record {
            first: self.round.first,
            last: world.tick,
            caller,
            room,
            body,
            living: world.living,
            victims,
            earliest_death: self.round.earliest_death,
            blackouts: self.round.blackouts.clone(),
            to_scene: world.map.shortcuts(room, self.rules.vents),
            lines: Vec::new(),
        };
        self.meeting = Some(Meeting::new(world, self.rules, record));
    }

    fn adjourn(&mut self, world: &mut World) {
        let room = world.map.meeting_room();
        for seat in world.living.iter() {
            world.place(seat, room);
        }
        world.announce(GameEvent::Adjourned { room });
        if !self.rules.ghosts {
            self.write_off_tasks(world);
        }
        self.begin_round(world);
        world.queue.clear();
    }

    /// Without ghosts the tasks of the dead can never be done, so they count as done.
    fn write_off_tasks(&mut self, world: &mut World) {
        for seat in (world.everyone - world.living).iter() {
            for assigned in self.players[seat.index()].tasks.iter_mut().filter(|c| c.left > 0) {
                assigned.left = 0;
                self.progress.done += 1;
                world.record(
                    GameEvent::WrittenOff { seat, task: assigned.task },
                    SeatSet::EMPTY.with(seat),
                );
            }
        }
    }

    /// Runs on to the next choice, or to the end.
    pub fn advance(&mut self, world: &mut World) -> Result<Prompt, Ending> {
        if let Some((by, seat)) = self.invitation {
            return Ok(Prompt { seat, question: Question::Invited { by } });
        } else if let Some(meeting) = &self.meeting {
            if let Some(prompt) = meeting.prompt() {
                return Ok(prompt);
            }
            meeting.count_ballots(world);
            self.past_meetings.push(Arc::clone(&meeting.record));
            self.meeting = None;
            self.adjourn(world);
        }
        if world.living_impostors().is_empty() {
            return Err(Ending::ImpostorsExpelled);
        } else if world.living_impostors().len() >= world.living_crew().len() {
            return Err(Ending::Parity);
        } else if self.progress.done == self.progress.total {
            return Err(Ending::WorkDone);
        }
        let deadline = self.sabotage.and_then(|(sabotage, _)| sabotage.deadline);
        loop {
            match world.queue.pop() {
                Some(seat) if self.takes_turns(world, seat) => {
                    return Ok(Prompt { seat, question: Question::Turn });
                }
                Some(_) => {}
                None if deadline.is_some_and(|last| world.tick >= last) => {
                    return Err(Ending::Meltdown);
                }
                None if world.tick >= self.rules.tick_limit => return Err(Ending::TickLimit),
                None => {
                    if world.tick >= self.round.first {
                        self.note_positions(world);
                        self.part_at_end_of_tick(world);
                    }
                    world.begin_tick();
                    self.put_followers_behind_leaders(world);
                    self.record_sightings(world, world.everyone);
                }
            }
        }
    }
}
