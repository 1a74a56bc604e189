//! What a player may do between meetings, and what comes of it.

use rand::RngExt;

use super::Voyage;
use super::round::Body;
use crate::game::action::require;
use crate::game::world::World;
use crate::game::{
    Action, ActiveSabotage, Fate, GameEvent, Refusal, RoomId, Sabotage, SeatId, SeatSet,
};

impl Voyage {
    pub(super) fn turn_candidates(&self, world: &World, seat: SeatId) -> Vec<Action> {
        let room = world.player(seat).room;
        let mut actions = vec![Action::Report, Action::Fix, Action::Work, Action::Fake];
        actions.extend(self.company(world, seat).iter().map(Action::Kill));
        actions.extend(world.map.exits(room).iter().copied().map(Action::Go));
        actions.extend(world.map.vents(room).iter().copied().map(Action::Vent));
        actions.extend(Sabotage::ALL.map(Action::Sabotage));
        actions.extend([Action::Button, Action::Examine, Action::Watch]);
        actions.extend(world.map.room_ids().map(Action::ReadLog));
        actions.extend(
            self.company(world, seat)
                .iter()
                .flat_map(|who| [Action::Invite(who), Action::Track(who)]),
        );
        actions.push(Action::Pass);
        actions
    }

    pub(super) fn check_turn(
        &self,
        world: &World,
        seat: SeatId,
        action: Action,
    ) -> Result<(), Refusal> {
        let (room, player) = (world.player(seat).room, &self.players[seat.index()]);
        let impostors_only = require(world.impostors.contains(seat), Refusal::ImpostorsOnly);
        match action {
            Action::Pass => Ok(()),
            Action::Go(to) => require(world.map.exits(room).contains(&to), Refusal::NoDoor),
            Action::Work => require(self.task_in(seat, room).is_some(), Refusal::NoTask),
            _ if !world.living.contains(seat) => Err(Refusal::Ghost),
            Action::Fake => impostors_only,
            Action::Kill(victim) => {
                impostors_only?;
                require(world.tick >= player.kill_at, Refusal::TooSoon)?;
                require(world.among(world.living_crew(), room).contains(victim), Refusal::NoVictim)
            }
            Action::Vent(to) => {
                impostors_only?;
                require(self.rules.vents, Refusal::SwitchedOff)?;
                require(world.map.vents(room).contains(&to), Refusal::NoVent)
            }
            Action::Sabotage(kind) => {
                impostors_only?;
                require(self.rules.allows(kind), Refusal::SwitchedOff)?;
                require(self.sabotage.is_none(), Refusal::SabotageUnderWay)?;
                require(world.tick >= self.sabotage_at, Refusal::TooSoon)
            }
            Action::Fix => {
                require(self.sabotage.is_some_and(|(f, _)| f.room == room), Refusal::NothingToFix)
            }
            Action::Report => require(!self.bodies_in(room).is_empty(), Refusal::NoBody),
            Action::Button => {
                require(room == world.map.meeting_room(), Refusal::NoButtonHere)?;
                require(player.buttons > 0, Refusal::ButtonSpent)?;
                require(self.sabotage.is_none(), Refusal::SabotageUnderWay)?;
                require(world.tick >= self.button_at, Refusal::TooSoon)
            }
            Action::Invite(who) => self.check_invitation(world, seat, who),
            Action::Say(_) | Action::Vote(_) | Action::Accept | Action::Decline => {
                Err(Refusal::NotNow)
            }
            _ => self.check_evidence(world, seat, action),
        }
    }

    fn task_in(&self, seat: SeatId, room: RoomId) -> Option<usize> {
        let tasks = &self.players[seat.index()].tasks;
        tasks.iter().position(|assigned| assigned.task.room == room && assigned.left > 0)
    }

    pub(super) fn take_turn(&mut self, world: &mut World, seat: SeatId, action: Action) {
        let room = world.player(seat).room;
        let witnesses = self.witnesses(world, seat, room);
        match action {
            Action::Go(to) => {
                let witnesses = witnesses | self.arrive(world, seat, to);
                world.record(GameEvent::Moved { seat, from: room, to }, witnesses);
                self.log_passage(world, seat, room, to);
            }
            Action::Vent(to) => {
                world.record(GameEvent::EnteredVent { seat, room }, witnesses);
                let witnesses = self.arrive(world, seat, to);
                world.record(GameEvent::LeftVent { seat, room: to }, witnesses);
                // Or the follower would be told where the vent led.
                self.part(world, |_, pair| pair.leader == seat);
            }
            Action::Work => self.work(world, seat, witnesses),
            Action::Fake => world.record(GameEvent::Faked { seat, room }, witnesses),
            Action::Kill(victim) => self.kill(world, seat, victim, witnesses),
            Action::Sabotage(kind) => self.sabotage(world, seat, kind),
            Action::Fix => self.fix(world, seat, witnesses),
            Action::Report => self.call_meeting(world, seat, self.bodies_in(room).first()),
            Action::Button => {
                self.players[seat.index()].buttons -= 1;
                self.call_meeting(world, seat, None);
            }
            Action::Examine => self.examine(world, seat, witnesses),
            Action::ReadLog(of) => self.read_log(world, seat, of, witnesses),
            Action::Watch => self.watch(world, seat, witnesses),
            Action::Track(who) => {
                self.round.tag = Some((who, world.tick));
                world.record(GameEvent::Tagged { seat, who }, SeatSet::EMPTY);
            }
            Action::Invite(who) => self.invite(world, seat, who, witnesses),
            _ => {}
        }
    }

    fn kill(&mut self, world: &mut World, killer: SeatId, victim: SeatId, witnesses: SeatSet) {
        let (room, tick) = (world.player(killer).room, world.tick);
        world.remove(victim, Fate::Killed);
        world.record(GameEvent::Killed { killer, victim, room }, witnesses.with(victim));
        let error = match self.rules.examine {
            0 => 0,
            width => world.rng.random_range(0..width),
        };
        self.round.bodies.push(Body { victim, room, tick, latest_sign: tick + error });
        self.players[killer.index()].kill_at = tick + self.rules.kill_cooldown;
        self.record_sightings(world, world.among(world.everyone, room));
        // A partner who has walked off must not learn of the death.
        self.part(world, |world, pair| pair.has(victim) && pair.is_in_one_room(world));
    }

    /// Puts a player in a room, and returns those who see it come in.
    fn arrive(&mut self, world: &mut World, seat: SeatId, room: RoomId) -> SeatSet {
        world.place(seat, room);
        let witnesses = self.witnesses(world, seat, room);
        self.record_sightings(world, witnesses.with(seat));
        witnesses
    }

    fn work(&mut self, world: &mut World, seat: SeatId, witnesses: SeatSet) {
        let Some(index) = self.task_in(seat, world.player(seat).room) else { return };
        let assigned = &mut self.players[seat.index()].tasks[index];
        let task = assigned.task;
        assigned.left -= 1;
        if assigned.left > 0 {
            return world.record(GameEvent::Worked { seat, task }, witnesses);
        }
        self.progress.done += 1;
        let visibly = self.rules.visible_tasks
            && world.map.room(task.room).tasks[usize::from(task.index)].visible;
        world.record(GameEvent::Finished { seat, task, visibly }, witnesses);
    }

    fn sabotage(&mut self, world: &mut World, seat: SeatId, kind: Sabotage) {
        let deadline =
            (kind == Sabotage::Reactor).then(|| world.tick + self.rules.reactor_countdown);
        self.sabotage =
            Some((ActiveSabotage::new(&world.map, kind, deadline), self.rules.fix_ticks));
        world.record(GameEvent::Sabotaged { seat, kind }, world.impostors);
        world.announce(GameEvent::Alarm { kind, deadline });
        if kind == Sabotage::Lights {
            self.round.lights_out_at = world.tick;
            self.part(world, |_, _| true);
        }
    }

    fn fix(&mut self, world: &mut World, seat: SeatId, witnesses: SeatSet) {
        let Some((ActiveSabotage { kind, room, .. }, left)) = &mut self.sabotage else { return };
        world.record(GameEvent::Fixing { seat, kind: *kind, room: *room }, witnesses);
        *left -= 1;
        if *left == 0 {
            world.announce(GameEvent::Restored(*kind));
            self.sabotage = None;
            self.sabotage_at = world.tick + self.rules.sabotage_cooldown;
            self.record_sightings(world, world.everyone);
        }
    }
}
