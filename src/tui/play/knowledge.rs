//! All that a human's screen is made from.

use std::sync::Arc;

use crate::game::{
    Action, Fate, Game, GameEvent, GameView, Map, Narrator, Noticed, Observation, Role, RoomId,
    Rules, Sabotage, Scene, SeatId, SeatSet, Situation, Statement, Surroundings, Tick,
};

/// Enough to reach a door before a kill is possible, whatever the order of turns.
const WARNING_TICKS: Tick = 3;

/// One seat's observation and legal actions, with the ship and the rules, which everyone knows.
pub(super) struct Knowledge {
    pub map: Arc<Map>,
    pub rules: Rules,
    pub observation: Observation,
    pub legal: Vec<Action>,
    pub scene: Scene,
}

impl Knowledge {
    pub(super) fn of(game: &Game, seat: SeatId) -> Self {
        let observation = game.observe(seat);
        let scene = Scene::from_observation(game.map(), &observation);
        let (map, rules) = (Arc::clone(game.map()), *game.rules());
        Self { map, rules, observation, legal: game.legal_actions(seat), scene }
    }

    pub(super) fn now(&self) -> &Situation {
        &self.observation.now
    }

    pub(super) fn me(&self) -> SeatId {
        self.now().seat
    }

    pub(super) fn history(&self) -> &[Noticed] {
        &self.observation.history
    }

    pub(super) fn voyage(&self) -> Option<&Surroundings> {
        match &self.now().view {
            GameView::Voyage(surroundings) => Some(surroundings),
            GameView::Classic { .. } => None,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.now().fate == Fate::Alive
    }

    pub(super) fn is_impostor(&self) -> bool {
        self.now().role == Role::Impostor
    }

    pub(super) fn in_meeting(&self) -> bool {
        self.voyage().is_some_and(|around| around.in_meeting)
    }

    pub(super) fn can(&self, action: Action) -> bool {
        self.legal.contains(&action)
    }

    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.map, Some(self.me()))
    }

    pub(super) fn room_name(&self, room: RoomId) -> &str {
        &self.map.room(room).name
    }

    /// The other players whom this seat takes to have this fate.
    pub(super) fn others(&self, fate: Fate) -> SeatSet {
        let figures = self.scene.players.iter().filter(|figure| figure.fate == fate);
        figures.map(|figure| figure.seat).collect::<SeatSet>().without(self.me())
    }

    /// Those who could be killed this turn.
    pub(super) fn victims(&self) -> SeatSet {
        let victim =
            |action: &Action| if let Action::Kill(who) = *action { Some(who) } else { None };
        self.legal.iter().filter_map(victim).collect()
    }

    /// The rooms of this seat's unfinished tasks, once for each task.
    pub(super) fn task_rooms(&self) -> impl Iterator<Item = RoomId> {
        let tasks = self.voyage().into_iter().flat_map(|around| &around.tasks);
        tasks.filter(|assigned| assigned.left > 0).map(|assigned| assigned.task.room)
    }

    /// The latest meeting, from its call on.
    pub(super) fn meeting(&self) -> &[Noticed] {
        let is_call = |noticed: &Noticed| matches!(noticed.event, GameEvent::MeetingCalled { .. });
        self.history().iter().rposition(is_call).map_or(&[], |call| &self.history()[call..])
    }

    /// What has been said at the latest meeting, and by whom.
    pub(super) fn statements(&self) -> impl DoubleEndedIterator<Item = (SeatId, Statement)> {
        self.meeting().iter().filter_map(|noticed| match noticed.event {
            GameEvent::Said { seat, statement } => Some((seat, statement)),
            _ => None,
        })
    }

    /// Those whose deaths the latest meeting is about.
    pub(super) fn mourned(&self) -> SeatSet {
        let is_death = |noticed: &&Noticed| matches!(noticed.event, GameEvent::Mourned { .. });
        self.meeting().iter().filter(is_death).filter_map(|death| death.event.subject()).collect()
    }

    /// Whether the lights are out, whether or not this seat can see without them.
    pub(super) fn is_dark(&self) -> bool {
        self.scene.sabotage.is_some_and(|sabotage| sabotage.kind == Sabotage::Lights)
    }

    /// Ticks left in which to stop a meltdown, this one included.
    pub(super) fn countdown(&self) -> Option<Tick> {
        Some((self.scene.sabotage?.deadline? + 1).saturating_sub(self.now().tick))
    }

    /// The other impostors, if this seat is one and knows them.
    pub(super) fn partners(&self) -> SeatSet {
        self.voyage().map_or(SeatSet::EMPTY, |around| around.partners)
    }

    /// The only other player in the room, not counting partners.
    pub(super) fn alone_with(&self) -> Option<SeatId> {
        let company = self.voyage().map(|around| around.company - around.partners)?;
        company.first().filter(|_| company.len() == 1 && self.is_alive())
    }

    /// Whom a crewmate should fear: a lone companion who has not proved innocent, once an
    /// impostor's cooldown is about to end.
    pub(super) fn threat(&self) -> Option<SeatId> {
        let Rules::Voyage(rules) = self.rules else { return None };
        let is_time = self.now().tick + WARNING_TICKS >= self.round_began() + rules.kill_cooldown;
        let is_cleared = |who| {
            self.history().iter().any(|noticed| {
                matches!(noticed.event, GameEvent::Finished { visibly: true, .. })
                    && noticed.event.actor() == Some(who)
            })
        };
        self.alone_with().filter(|&who| is_time && !self.is_impostor() && !is_cleared(who))
    }

    /// The first tick since everyone was last together.
    pub(super) fn round_began(&self) -> Tick {
        let is_end = |noticed: &&Noticed| matches!(noticed.event, GameEvent::Adjourned { .. });
        self.history().iter().rfind(is_end).map_or(1, |end| end.tick + 1)
    }
}
