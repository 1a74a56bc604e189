//! One seat's observation, with the questions that are asked of it most.

use std::sync::Arc;

use crate::game::argument::{Inquiry, admit};
use crate::game::speech::Wording;
use crate::game::{
    Action, Character, Claim, Fate, GameEvent, GameView, Map, Narrator, Noticed, Observation,
    Record, Refusal, Role, RoomId, Route, Rules, Sabotage, Scene, SeatId, SeatSet, Sighting,
    Situation, Statement, Surroundings, Tick,
};

/// Enough to reach a door before a kill is possible, whatever the order of turns.
const WARNING_TICKS: Tick = 3;

/// One seat's observation and legal actions, with the ship and the rules, which everyone knows.
#[derive(Clone)]
pub(crate) struct Knowledge {
    pub map: Arc<Map>,
    pub rules: Rules,
    pub observation: Observation,
    pub legal: Vec<Action>,
    pub scene: Scene,
    /// Whether the game is one that several people share.
    pub is_shared: bool,
}

impl Knowledge {
    pub(crate) fn new(
        map: Arc<Map>,
        rules: Rules,
        observation: Observation,
        legal: Vec<Action>,
    ) -> Self {
        let scene = Scene::from_observation(&map, &observation);
        Self { map, rules, observation, legal, scene, is_shared: false }
    }

    pub(crate) fn now(&self) -> &Situation {
        &self.observation.now
    }

    pub(crate) fn me(&self) -> SeatId {
        self.now().seat
    }

    pub(crate) fn history(&self) -> &[Noticed] {
        &self.observation.history
    }

    /// `None` in a game whose players do not see the room around them.
    pub(crate) fn surroundings(&self) -> Option<&Surroundings> {
        match &self.now().view {
            GameView::Voyage(surroundings) => Some(surroundings),
            GameView::Classic { .. } => None,
        }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.now().fate == Fate::Alive
    }

    pub(crate) fn is_impostor(&self) -> bool {
        self.now().role == Role::Impostor
    }

    pub(crate) fn in_meeting(&self) -> bool {
        self.surroundings().is_some_and(|around| around.in_meeting)
    }

    pub(crate) fn can(&self, action: Action) -> bool {
        self.legal.contains(&action)
    }

    pub(crate) fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.map, Some(self.me()))
    }

    pub(crate) fn room_name(&self, room: RoomId) -> &str {
        &self.map.room(room).name
    }

    /// The other players whom this seat takes to have this fate.
    pub(crate) fn others(&self, fate: Fate) -> SeatSet {
        let players = self.scene.players.iter().filter(|player| player.fate == fate);
        players.map(|player| player.seat).collect::<SeatSet>().without(self.me())
    }

    /// Those who could be killed this turn.
    pub(crate) fn victims(&self) -> SeatSet {
        let victim =
            |action: &Action| if let Action::Kill(who) = *action { Some(who) } else { None };
        self.legal.iter().filter_map(victim).collect()
    }

    /// The rooms of this seat's unfinished tasks, once for each task.
    pub(crate) fn task_rooms(&self) -> impl Iterator<Item = RoomId> {
        let tasks = self.surroundings().into_iter().flat_map(|around| &around.tasks);
        tasks.filter(|assigned| assigned.left > 0).map(|assigned| assigned.task.room)
    }

    pub(crate) fn nearest_task(&self) -> Option<RoomId> {
        self.task_rooms().min_by_key(|&room| self.map.distance(self.now().room, room))
    }

    /// The latest meeting, from its call on.
    pub(crate) fn meeting(&self) -> &[Noticed] {
        let is_call = |noticed: &Noticed| matches!(noticed.event, GameEvent::MeetingCalled { .. });
        self.history().iter().rposition(is_call).map_or(&[], |call| &self.history()[call..])
    }

    /// What has been said at the latest meeting, and by whom.
    pub(crate) fn statements(&self) -> impl DoubleEndedIterator<Item = (SeatId, Statement)> {
        self.meeting().iter().filter_map(|noticed| match noticed.event {
            GameEvent::Said { seat, statement } => Some((seat, statement)),
            _ => None,
        })
    }

    /// The same, with every longer statement taken apart into plain ones.
    pub(crate) fn plain_statements(&self) -> impl Iterator<Item = (SeatId, Statement)> {
        self.statements().flat_map(|(speaker, statement)| {
            statement.in_plain_statements().into_iter().map(move |plain| (speaker, plain))
        })
    }

    /// The record of the meeting under way, or else of the latest.
    pub(crate) fn record(&self) -> Option<&Record> {
        self.observation.meetings.last().map(|record| &**record)
    }

    pub(super) fn inquiry(&self) -> Option<Inquiry<'_>> {
        Some(Inquiry { map: &self.map, record: self.record()? })
    }

    /// All that this seat could truthfully claim of this round.
    pub(crate) fn notes(&self) -> &[Claim] {
        &self.observation.notes
    }

    /// Its true route from that tick on.
    pub(crate) fn route(&self, since: Tick) -> Option<Route> {
        Route::of_notes(self.notes(), since)
    }

    pub(crate) fn character(&self, seat: SeatId) -> Option<&Character> {
        self.observation.cast.get(seat.index())?.as_deref()
    }

    /// Why the meeting would refuse this statement from this seat, if it would.
    pub(crate) fn objection(&self, statement: Statement) -> Option<Refusal> {
        self.rehearse(statement).err()
    }

    /// The words in which the meeting would hear it.
    pub(crate) fn preview(&self, statement: Statement) -> String {
        self.rehearse(statement).unwrap_or_else(|_| Wording::of(&self.map, statement)).plain()
    }

    fn rehearse(&self, statement: Statement) -> Result<Wording, Refusal> {
        let (Rules::Voyage(rules), Some(inquiry), true) =
            (self.rules, self.inquiry(), self.in_meeting())
        else {
            return Err(Refusal::NotNow);
        };
        let seated = self.scene.players.iter().map(|player| player.seat).collect();
        let proof = admit(inquiry, &rules, seated, self.me(), statement)?;
        Ok(Wording::at_meeting(inquiry, self.me(), statement, proof.as_ref()))
    }

    /// Those whose deaths the latest meeting is about.
    pub(crate) fn newly_dead(&self) -> SeatSet {
        let is_death = |noticed: &&Noticed| matches!(noticed.event, GameEvent::Mourned { .. });
        self.meeting().iter().filter(is_death).filter_map(|death| death.event.subject()).collect()
    }

    /// The victim whose body started the latest meeting, and where it lay.
    pub(crate) fn reported_body(&self) -> Option<(SeatId, RoomId)> {
        match self.meeting().first()?.event {
            GameEvent::MeetingCalled { body, room, .. } => Some((body?, room)),
            _ => None,
        }
    }

    pub(crate) fn sightings_at(&self, tick: Tick) -> &[Sighting] {
        let all = &self.observation.sightings;
        &all[all.partition_point(|g| g.tick < tick)..all.partition_point(|g| g.tick <= tick)]
    }

    /// The rooms in which this seat knows that `who` was during a tick.
    pub(crate) fn rooms_at(&self, who: SeatId, tick: Tick) -> impl Iterator<Item = RoomId> {
        let shows = move |sighting: &&Sighting| who == self.me() || sighting.company.contains(who);
        self.sightings_at(tick).iter().filter(shows).map(|sighting| sighting.room)
    }

    /// Whether this seat may have missed someone during a tick: in the dark, or as a ghost, which
    /// looks about only at its own turn.
    pub(crate) fn was_blind(&self, tick: Tick) -> bool {
        let last_change = self.history().iter().rev().find_map(|noticed| match noticed.event {
            GameEvent::Alarm { kind: Sabotage::Lights, .. } if noticed.tick <= tick => Some(true),
            GameEvent::Restored(Sabotage::Lights) if noticed.tick < tick => Some(false),
            _ => None,
        });
        !self.is_alive() || (!self.is_impostor() && last_change == Some(true))
    }

    /// The crewmates who saw this seat kill `victim`, whoever has come or gone since. `None` in the dark.
    pub(crate) fn witnesses_of_kill(&self, victim: SeatId) -> Option<SeatSet> {
        let (index, tick, room) =
            self.history().iter().enumerate().rev().find_map(|(index, it)| match it.event {
                GameEvent::Killed { victim: dead, room, .. } if dead == victim => {
                    Some((index, it.tick, room))
                }
                _ => None,
            })?;
        let (before, after) = self.history().split_at(index + 1);
        let was_dark = before.iter().rev().find_map(|noticed| match noticed.event {
            GameEvent::Alarm { kind: Sabotage::Lights, .. } => Some(true),
            GameEvent::Restored(Sabotage::Lights) | GameEvent::MeetingCalled { .. } => Some(false),
            _ => None,
        });
        let gone =
            before.iter().rev().take_while(|it| it.tick == tick).filter_map(|it| match it.event {
                GameEvent::Moved { seat, from, .. } if from == room => Some(seat),
                GameEvent::Killed { victim, .. } => Some(victim),
                _ => None,
            });
        let late = after.iter().take_while(|it| it.tick == tick).filter_map(|it| match it.event {
            GameEvent::Moved { seat, to, .. } if to == room => Some(seat),
            _ => None,
        });
        let seen = self.sightings_at(tick).iter().find(|it| it.room == room)?.company;
        (was_dark != Some(true)).then(|| seen - self.partners() - gone.chain(late).collect())
    }

    /// Whether the lights are out, whether or not this seat can see without them.
    pub(crate) fn is_dark(&self) -> bool {
        self.scene.sabotage.is_some_and(|sabotage| sabotage.kind == Sabotage::Lights)
    }

    /// Ticks left in which to stop a meltdown, this one included.
    pub(crate) fn countdown(&self) -> Option<Tick> {
        Some((self.scene.sabotage?.deadline? + 1).saturating_sub(self.now().tick))
    }

    /// The other impostors, if this seat is one and knows them.
    pub(crate) fn partners(&self) -> SeatSet {
        self.surroundings().map_or(SeatSet::EMPTY, |around| around.partners)
    }

    /// The only other player in the room, not counting partners.
    pub(crate) fn alone_with(&self) -> Option<SeatId> {
        let company = self.surroundings().map(|around| around.company - around.partners)?;
        company.first().filter(|_| company.len() == 1 && self.is_alive())
    }

    /// Whom a crewmate should fear: a lone companion who has not proved innocent, once an
    /// impostor's cooldown is about to end. One that it chose as an escort in this round is no threat.
    pub(crate) fn threat(&self) -> Option<SeatId> {
        let Rules::Voyage(rules) = self.rules else { return None };
        // The impostors of an inquest pick another first victim than a person who plays alone.
        let is_spared = rules.testimony && !self.is_shared && self.round_began() == 1;
        let grace = if is_spared { rules.kill_cooldown } else { 0 };
        let is_time =
            self.now().tick + WARNING_TICKS > rules.earliest_kill(self.round_began()) + grace;
        let is_cleared = |who| {
            self.history().iter().any(|noticed| {
                matches!(noticed.event, GameEvent::Finished { visibly: true, .. })
                    && noticed.event.actor() == Some(who)
            })
        };
        let is_chosen = |who: SeatId| {
            let began = self.round_began();
            let mut round = self.history().iter().rev().take_while(|it| it.tick >= began);
            self.scene.players[who.index()].role.is_none()
                && round.any(|it| {
                    matches!(it.event, GameEvent::Responded { seat, leader, accepts: true }
                        if [(who, self.me()), (self.me(), who)].contains(&(seat, leader)))
                })
        };
        self.alone_with()
            .filter(|&who| is_time && !self.is_impostor() && !is_cleared(who) && !is_chosen(who))
    }

    /// Whose question this seat is being given a turn to answer.
    pub(crate) fn asker(&self) -> Option<SeatId> {
        let line = self.record()?.line(self.surroundings()?.reply_to?)?;
        (!line.statement.accused().contains(self.me())).then_some(line.speaker)
    }

    /// Whether anybody has accused this seat at the latest meeting.
    pub(crate) fn is_accused(&self) -> bool {
        self.statements().any(|(_, statement)| statement.accused().contains(self.me()))
    }

    /// Whom it is alone with, unless its next task takes it away in any case.
    pub(crate) fn threat_at_work(&self) -> Option<SeatId> {
        self.threat().filter(|_| self.nearest_task().is_none_or(|room| room == self.now().room))
    }

    /// The first tick since everyone was last together.
    pub(crate) fn round_began(&self) -> Tick {
        let is_end = |noticed: &&Noticed| matches!(noticed.event, GameEvent::Adjourned { .. });
        self.history().iter().rfind(is_end).map_or(1, |end| end.tick + 1)
    }
}
