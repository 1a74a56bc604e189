//! What there is to draw: made from a log, which is the truth, or from what one seat knows.

use super::{
    ActiveSabotage, Claim, ClassicState, Ending, Fate, GameEvent, GameView, Logged, Map,
    Observation, Progress, Role, RoomId, Sabotage, SeatId, SeatSet, Surroundings, Tick,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub tick: Tick,
    /// Whose knowledge this is; `None` for the truth.
    pub viewer: Option<SeatId>,
    /// By seat.
    pub players: Vec<ScenePlayer>,
    /// By room.
    pub rooms: Vec<RoomScene>,
    /// Machines in each room: none in voyage.
    pub machines: u16,
    pub progress: Progress,
    pub sabotage: Option<ActiveSabotage>,
    pub in_meeting: bool,
    pub ending: Option<Ending>,
}

/// How fresh a piece of knowledge is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seen {
    Now,
    At(Tick),
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScenePlayer {
    pub seat: SeatId,
    /// `None` where the viewer does not know it.
    pub role: Option<Role>,
    /// As far as the viewer knows. A dead player's room is where its ghost is.
    pub fate: Fate,
    pub room: Option<RoomId>,
    /// When it was known to be in that room.
    pub seen: Seen,
    /// Whether the last that was seen of it was work, real or not.
    pub working: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoomScene {
    pub seen: Seen,
    /// Broken machines, if known. A look tells only of the first.
    pub broken: Option<u16>,
    pub bodies: SeatSet,
    /// Unfinished tasks: the viewer's own, or in the truth everyone's.
    pub tasks: u16,
}

impl Scene {
    /// The truth after the last line of `log`. Lines that do not fit the map are passed over.
    pub(crate) fn from_log<'a>(map: &Map, log: impl IntoIterator<Item = &'a Logged>) -> Self {
        let mut scene = Self::empty(map, None);
        for line in log {
            scene.apply(map, line.tick, &line.event);
        }
        scene
    }

    pub(crate) fn from_observation(map: &Map, observation: &Observation) -> Self {
        let now = &observation.now;
        let mut scene = Self::empty(map, Some(now.seat));
        let mut sightings = observation.sightings.iter().peekable();
        let last = std::iter::once((Tick::MAX, None));
        for (tick, event) in
            observation.history.iter().map(|n| (n.tick, Some(&n.event))).chain(last)
        {
            while let Some(sighting) = sightings.next_if(|sighting| sighting.tick <= tick) {
                scene.look(
                    sighting.room,
                    sighting.company,
                    sighting.bodies,
                    Seen::At(sighting.tick),
                );
            }
            if let Some(event) = event {
                scene.apply(map, tick, event);
            }
        }
        (scene.tick, scene.progress) = (now.tick, now.progress);
        scene.place(now.seat, now.room, Seen::Now);
        scene.rooms[now.room.index()].seen = Seen::Now;
        if let GameView::Voyage(surroundings) = &now.view {
            scene.show_surroundings(now.room, surroundings);
            if !scene.is_blind(observation) {
                scene.forget_the_absent(now.room);
            }
        }
        scene
    }

    /// Living players of a role, if the viewer knows every role.
    pub(crate) fn head_count(&self, role: Role) -> Option<usize> {
        let living = self.players.iter().filter(|player| player.fate == Fate::Alive);
        living.map(|player| player.role.map(|known| usize::from(known == role))).sum()
    }

    /// Whether the work is repairing machines, as opposed to players' own tasks.
    pub(crate) fn has_machines(&self) -> bool {
        self.machines > 0
    }

    /// Whether the dead stay on the ship, where they can be drawn.
    pub(crate) fn has_ghosts(&self) -> bool {
        self.machines == 0
    }

    fn empty(map: &Map, viewer: Option<SeatId>) -> Self {
        let seen = if viewer.is_some() { Seen::Never } else { Seen::Now };
        let room = RoomScene { seen, broken: None, bodies: SeatSet::EMPTY, tasks: 0 };
        Self {
            tick: 0,
            viewer,
            players: Vec::new(),
            rooms: vec![room; map.room_count()],
            machines: 0,
            progress: Progress::default(),
            sabotage: None,
            in_meeting: false,
            ending: None,
        }
    }

    fn show_surroundings(&mut self, room: RoomId, surroundings: &Surroundings) {
        self.look(room, surroundings.company, surroundings.bodies, Seen::Now);
        if surroundings.kill_in.is_some() {
            for player in self.players.iter_mut().filter(|player| player.role.is_none()) {
                let is_partner = surroundings.partners.contains(player.seat);
                player.role = Some(if is_partner { Role::Impostor } else { Role::Crewmate });
            }
        }
    }

    /// Whether the viewer cannot see who is in its room. A meeting that is called in the dark
    /// restores the lights too late for that.
    fn is_blind(&self, Observation { now, history, .. }: &Observation) -> bool {
        let events = history.iter().rev().map(|noticed| noticed.event);
        let mut since_the_call =
            events.take_while(|event| !matches!(event, GameEvent::MeetingCalled { .. }));
        let is_dark = self.sabotage.is_some_and(|sabotage| sabotage.kind == Sabotage::Lights)
            || self.in_meeting
                && since_the_call.any(|event| event == GameEvent::Restored(Sabotage::Lights));
        is_dark && now.role == Role::Crewmate && now.fate == Fate::Alive
    }

    /// Whoever was last seen in this room, and is not here now, is somewhere else.
    fn forget_the_absent(&mut self, room: RoomId) {
        for player in
            self.players.iter_mut().filter(|f| f.room == Some(room) && f.seen != Seen::Now)
        {
            (player.room, player.seen) = (None, Seen::Never);
        }
    }

    fn look(&mut self, room: RoomId, company: SeatSet, bodies: SeatSet, seen: Seen) {
        let scene = &mut self.rooms[room.index()];
        (scene.seen, scene.bodies) = (seen, bodies);
        for seat in company.iter() {
            self.place(seat, room, seen);
        }
        for seat in bodies.iter() {
            self.set_fate(seat, Fate::Killed);
        }
    }

    fn place(&mut self, seat: SeatId, room: RoomId, seen: Seen) {
        if let Some(player) = self.players.get_mut(seat.index()) {
            player.working &= player.room == Some(room);
            (player.room, player.seen) = (Some(room), seen);
        }
    }

    fn set_fate(&mut self, seat: SeatId, fate: Fate) {
        let player = &mut self.players[seat.index()];
        (player.fate, player.working) = (fate, false);
        if self.viewer.is_some_and(|viewer| viewer != seat) {
            (player.room, player.seen) = (None, Seen::Never);
        }
    }

    fn start(&mut self, seats: u8, machines: u16) {
        let (role, fate, room, seen) = (None, Fate::Alive, None, Seen::Never);
        let player = |seat| ScenePlayer { seat, role, fate, room, seen, working: false };
        self.players = SeatId::all(seats.into()).map(player).collect();
        self.machines = machines;
        self.progress = Progress { done: 0, total: self.rooms.len() as u32 * u32::from(machines) };
        if self.viewer.is_none() && machines > 0 {
            self.rooms.iter_mut().for_each(|room| room.broken = Some(machines));
        }
    }

    fn apply_camera(&mut self, claim: Claim, seen: Seen) {
        match claim {
            Claim::Camera { room, everyone, .. } => {
                self.look(room, everyone.seats(), self.rooms[room.index()].bodies, seen);
            }
            Claim::SawBody { victim, room, .. } => {
                let bodies = self.rooms[room.index()].bodies.with(victim);
                self.look(room, SeatSet::EMPTY, bodies, seen);
            }
            _ => {}
        }
    }

    fn apply(&mut self, map: &Map, tick: Tick, event: &GameEvent) {
        use GameEvent::*;
        if !event.fits(map, self.players.len()) {
            return;
        }
        self.tick = tick;
        let seen = if self.viewer.is_some() { Seen::At(tick) } else { Seen::Now };
        if let (Some(actor), Some(room)) = (event.actor(), event.room()) {
            self.place(actor, room, seen);
            self.players[actor.index()].working = matches!(
                event,
                SeenWorking { .. }
                    | Repaired { .. }
                    | RepairFailed { .. }
                    | Deceived { .. }
                    | Worked { .. }
                    | Finished { .. }
                    | Faked { .. }
                    | Fixing { .. }
                    | UsedConsole { .. }
            );
            if self.viewer == Some(actor) {
                self.rooms[room.index()].seen = seen;
            }
        }
        match *event {
            Launched { seats, machines } => self.start(seats, machines),
            Boarded { seat, role, .. } => self.players[seat.index()].role = Some(role),
            Killed { victim, room, .. } => {
                self.set_fate(victim, Fate::Killed);
                let bodies = &mut self.rooms[room.index()].bodies;
                *bodies = bodies.with(victim);
            }
            Mourned { seat } => self.set_fate(seat, Fate::Killed),
            Noted { claim, .. } if self.viewer.is_some() => self.apply_camera(claim, seen),
            Expelled { seat, role } => {
                self.set_fate(seat, Fate::Expelled);
                let known = &mut self.players[seat.index()].role;
                *known = role.or(*known);
            }
            Looked { room, found, seen: crew, .. } if self.viewer.is_some() => {
                crew.iter().for_each(|seat| self.place(seat, room, seen));
                if matches!(found, ClassicState::TaskDetected | ClassicState::NothingToDo) {
                    self.rooms[room.index()].broken =
                        Some((found == ClassicState::TaskDetected).into());
                }
            }
            Repaired { room, .. } => {
                let sure = self.viewer.is_none() || self.machines == 1;
                let broken = &mut self.rooms[room.index()].broken;
                *broken = broken.filter(|_| sure).map(|count| count.saturating_sub(1));
                self.progress.done += 1;
            }
            Assigned { task, .. } => {
                if let Some(room) = self.rooms.get_mut(task.room.index()) {
                    room.tasks = room.tasks.saturating_add(1);
                    self.progress.total += 1;
                }
            }
            Finished { seat, task, .. } | WrittenOff { seat, task }
                if self.viewer.is_none_or(|viewer| viewer == seat) =>
            {
                if let Some(room) = self.rooms.get_mut(task.room.index()) {
                    room.tasks = room.tasks.saturating_sub(1);
                }
                self.progress.done += 1;
            }
            Alarm { kind, deadline } => {
                self.sabotage = Some(ActiveSabotage::new(map, kind, deadline))
            }
            Restored(_) => self.sabotage = None,
            MeetingCalled { .. } => self.in_meeting = true,
            Adjourned { room } => {
                self.in_meeting = false;
                self.rooms.iter_mut().for_each(|room| room.bodies = SeatSet::EMPTY);
                for player in self.players.iter_mut().filter(|player| player.fate == Fate::Alive) {
                    (player.room, player.seen, player.working) = (Some(room), seen, false);
                }
            }
            Ended(ending) => self.ending = Some(ending),
            _ => {}
        }
    }
}
