//! Asking someone to come along. The follower's turn comes right after the leader's, so the two
//! can end every tick in the same room. Nothing makes it follow.

use super::Voyage;
use super::round::Pair;
use crate::game::action::require;
use crate::game::world::World;
use crate::game::{Escort, GameEvent, Refusal, SeatId, SeatSet};

impl Voyage {
    pub(super) fn escort_of(&self, world: &World, seat: SeatId) -> Option<Escort> {
        let &Pair { leader, follower, until } = self.round.pairs.iter().find(|it| it.has(seat))?;
        Some(Escort { leader, follower, until, room: world.player(leader).room })
    }

    /// Whether the other has an escort already is not checked: the asker may not know.
    pub(super) fn check_invitation(
        &self,
        world: &World,
        seat: SeatId,
        who: SeatId,
    ) -> Result<(), Refusal> {
        require(self.rules.escort > 0, Refusal::SwitchedOff)?;
        require(!self.is_dark(), Refusal::LightsOut)?;
        require(self.company(world, seat).contains(who), Refusal::NotInSight)?;
        require(self.escort_of(world, seat).is_none(), Refusal::Escorted)
    }

    /// Whoever has an escort already declines without being asked.
    pub(super) fn invite(
        &mut self,
        world: &mut World,
        seat: SeatId,
        who: SeatId,
        witnesses: SeatSet,
    ) {
        world.record(GameEvent::Invited { seat, who }, witnesses);
        self.invitation = Some((seat, who));
        if self.escort_of(world, who).is_some() {
            self.respond(world, false);
        }
    }

    pub(super) fn respond(&mut self, world: &mut World, accepts: bool) {
        let Some((leader, seat)) = self.invitation.take() else { return };
        let witnesses = self.witnesses(world, seat, world.player(seat).room);
        world.record(GameEvent::Responded { seat, leader, accepts }, witnesses);
        if accepts {
            let until = world.tick + self.rules.escort;
            self.round.pairs.push(Pair { leader, follower: seat, until });
        }
    }

    pub(super) fn part(&mut self, world: &mut World, is_over: impl Fn(&World, Pair) -> bool) {
        let (over, kept): (Vec<_>, _) =
            self.round.pairs.iter().partition(|&&it| is_over(world, it));
        self.round.pairs = kept;
        for Pair { leader, follower, .. } in over {
            let both = SeatSet::EMPTY.with(leader).with(follower);
            world.record(GameEvent::Parted { leader, follower }, both);
        }
    }

    pub(super) fn part_at_end_of_tick(&mut self, world: &mut World) {
        self.part(world, |world, pair| {
            let are_alive =
                world.living.contains(pair.leader) && world.living.contains(pair.follower);
            world.tick >= pair.until || !pair.is_in_one_room(world) || !are_alive
        });
    }

    pub(super) fn put_followers_behind_leaders(&self, world: &mut World) {
        for pair in &self.round.pairs {
            world.queue.retain(|&seat| seat != pair.follower);
            let leader = world.queue.iter().position(|&seat| seat == pair.leader).unwrap_or(0);
            world.queue.insert(leader, pair.follower);
        }
    }
}
