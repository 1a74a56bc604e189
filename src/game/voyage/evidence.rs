//! Evidence that costs a turn or a special role: bodies, the door log, cameras and the tracker.

use super::Voyage;
use super::round::Body;
use crate::game::action::require;
use crate::game::notes::{Position, runs, write_notes};
use crate::game::world::World;
use crate::game::{
    Action, Claim, Console, GameEvent, Refusal, RoomId, SeatId, SeatSet, SpecialRole,
};

fn note(world: &mut World, seat: SeatId, claim: Claim) {
    world.record(GameEvent::Noted { seat, claim }, SeatSet::EMPTY);
}

impl Voyage {
    pub(super) fn deal_special_roles(&mut self, world: &mut World) {
        let mut free = world.living_crew();
        for role in SpecialRole::ALL.into_iter().filter(|&role| self.rules.has(role)) {
            let Some(seat) = world.draw_seat(free) else { return };
            free = free.without(seat);
            self.players[seat.index()].special_role = Some(role);
            note(world, seat, Claim::Role(role));
        }
    }

    pub(super) fn can_track(&self, seat: SeatId) -> bool {
        self.players[seat.index()].special_role == Some(SpecialRole::Tracker)
            && self.round.tag.is_none()
    }

    pub(super) fn check_evidence(
        &self,
        world: &World,
        seat: SeatId,
        action: Action,
    ) -> Result<(), Refusal> {
        let room = world.player(seat).room;
        let console = |is_on, place| {
            require(is_on, Refusal::SwitchedOff)?;
            require(room == place, Refusal::NoConsole)?;
            require(!self.is_dark(), Refusal::LightsOut)
        };
        match action {
            Action::Examine => {
                require(self.rules.examine > 0, Refusal::SwitchedOff)?;
                require(!self.bodies_in(room).is_empty(), Refusal::NoBody)
            }
            Action::ReadLog(of) => {
                console(self.rules.door_log > 0, world.map.log_room())?;
                require(of.index() < world.map.room_count(), Refusal::NoSuchPlace)
            }
            Action::Watch => console(self.rules.cameras, world.map.monitor_room()),
            Action::Track(who) => {
                require(self.rules.tracker, Refusal::SwitchedOff)?;
                require(self.can_track(seat), Refusal::NoTag)?;
                require(self.company(world, seat).contains(who), Refusal::NotInSight)
            }
            _ => Err(Refusal::NotInThisGame),
        }
    }

    /// Every body in the room, in seat order, since the order of the deaths is to be worked out.
    pub(super) fn examine(&self, world: &mut World, seat: SeatId, witnesses: SeatSet) {
        let room = world.player(seat).room;
        let mut bodies: Vec<_> = self.round.bodies.iter().filter(|it| it.room == room).collect();
        bodies.sort_by_key(|body| body.victim);
        for &Body { victim, latest_sign, .. } in bodies {
            let from = (latest_sign + 1).saturating_sub(self.rules.examine);
            let (from, to) = (from.max(self.round.earliest_death), latest_sign.min(world.tick));
            world.record(GameEvent::Examined { seat, victim, room }, witnesses);
            note(world, seat, Claim::Died { victim, from, to });
        }
    }

    pub(super) fn log_passage(&mut self, world: &World, who: SeatId, from: RoomId, to: RoomId) {
        if self.rules.door_log > 0 && !self.is_dark() && world.living.contains(who) {
            self.round.door_log.push(Claim::Logged { who, from, to, tick: world.tick });
        }
    }

    pub(super) fn read_log(&self, world: &mut World, seat: SeatId, of: RoomId, witnesses: SeatSet) {
        let (room, console) = (world.player(seat).room, Console::DoorLog(of));
        world.record(GameEvent::UsedConsole { seat, room, console }, witnesses);
        for &entry in &self.round.door_log {
            if let Claim::Logged { from, to, tick, .. } = entry
                && (from == of || to == of)
                && tick + self.rules.door_log > world.tick
            {
                note(world, seat, entry);
            }
        }
    }

    pub(super) fn watch(&mut self, world: &mut World, seat: SeatId, witnesses: SeatSet) {
        let (room, console) = (world.player(seat).room, Console::Monitors);
        world.record(GameEvent::UsedConsole { seat, room, console }, witnesses);
        self.round.watchers = self.round.watchers.with(seat);
    }

    /// Notes how the tick ends: the light, who stands where, and what the cameras show.
    pub(super) fn note_positions(&mut self, world: &mut World) {
        let (tick, is_dark) = (world.tick, self.is_dark());
        if is_dark {
            let since = self.round.lights_out_at;
            self.round.blackouts.retain(|blackout| blackout.0 != since);
            self.round.blackouts.push((since, tick));
        }
        for seat in world.living.iter().filter(|_| self.rules.testimony) {
            let company = self.able_to_see(world).contains(seat).then(|| self.company(world, seat));
            let position = Position { tick, room: world.player(seat).room, company, is_dark };
            self.players[seat.index()].positions.push(position);
        }
        let watchers = std::mem::take(&mut self.round.watchers) & world.living;
        for seat in watchers.iter().filter(|_| !is_dark) {
            for &room in world.map.clone().cameras() {
                let everyone = world.among(world.living, room).into();
                note(world, seat, Claim::Camera { room, from: tick, to: tick, everyone });
                let player = &mut self.players[seat.index()];
                let bodies = self.round.bodies.iter().filter(|body| body.room == room);
                let new =
                    bodies.map(|body| body.victim).collect::<SeatSet>() - player.bodies_watched;
                player.bodies_watched = player.bodies_watched | new;
                new.iter()
                    .for_each(|victim| note(world, seat, Claim::SawBody { victim, room, tick }));
            }
        }
    }

    /// Tells the medic and the tracker what they learn when a meeting is called.
    pub(super) fn brief_special_roles(&self, world: &mut World) {
        for seat in world.living.iter() {
            match (self.players[seat.index()].special_role, self.round.tag) {
                (Some(SpecialRole::Medic), _) => {
                    let mut bodies = self.round.bodies.clone();
                    bodies.sort_by_key(|body| body.victim);
                    for Body { victim, tick, .. } in bodies {
                        note(world, seat, Claim::Vitals { victim, tick });
                    }
                }
                (Some(SpecialRole::Tracker), Some((who, since))) => {
                    let all = &self.players[who.index()].positions;
                    let trail = &all[all.partition_point(|position| position.tick < since)..];
                    for ((), room, from, to) in runs(trail, |_| ()) {
                        note(world, seat, Claim::Tracked { who, room, from, to });
                    }
                }
                _ => {}
            }
        }
    }

    /// What a seat could truthfully claim of this round so far.
    pub(super) fn write_notes(&self, world: &World, seat: SeatId) -> Vec<Claim> {
        if !self.rules.testimony || !world.living.contains(seat) {
            return Vec::new();
        }
        let player = &self.players[seat.index()];
        let noticed = world.log[self.round.log_start..].iter().filter_map(|it| it.noticed_by(seat));
        let mut notes = write_notes(seat, &player.positions, noticed);
        notes.extend(player.special_role.map(Claim::Role));
        notes
    }
}
