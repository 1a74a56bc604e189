//! The settings of each game.

use super::{Sabotage, Tick};

/// The most that any setting in ticks can be.
pub(crate) const MAX_TICKS: Tick = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rules {
    Classic(ClassicRules),
    Voyage(VoyageRules),
}

impl Rules {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Classic(_) => "classic",
            Self::Voyage(_) => "voyage",
        }
    }

    pub(crate) fn tick_limit(&self) -> Tick {
        match self {
            Self::Classic(rules) => rules.tick_limit,
            Self::Voyage(rules) => rules.tick_limit,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClassicRules {
    /// The chance that a repair works.
    pub skill: f64,
    /// Broken machines in each room.
    pub machines: u16,
    pub tick_limit: Tick,
}

impl Default for ClassicRules {
    fn default() -> Self {
        Self { skill: 0.52, machines: 1, tick_limit: 1000 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VoyageRules {
    /// Tasks for each crewmate.
    pub tasks: u8,
    /// Turns of work that a task takes.
    pub task_ticks: u8,
    /// Whether finishing a task that the map marks as visible proves innocence to onlookers.
    pub visible_tasks: bool,
    /// Whether dead crewmates finish their tasks. If not, those tasks leave the bar at the next
    /// meeting.
    pub ghosts: bool,
    /// Ticks before an impostor may kill: from the start, a meeting, or its last kill.
    pub kill_cooldown: Tick,
    pub vents: bool,
    pub lights: bool,
    pub reactor: bool,
    /// Ticks before the next sabotage: from the start, a meeting, or the last one's repair.
    pub sabotage_cooldown: Tick,
    /// Ticks from a reactor's sabotage to its meltdown.
    pub reactor_countdown: Tick,
    /// Turns of work, by anyone, that undo a sabotage.
    pub fix_ticks: u8,
    /// Presses of the emergency button for each player.
    pub buttons: u8,
    /// Ticks before the button works: from the start or a meeting.
    pub button_cooldown: Tick,
    /// Statements that each player may make at a meeting.
    pub rounds: u8,
    /// Whether everyone learns the role of an ejected player.
    pub reveal_roles: bool,
    /// Whether living players can send each other messages.
    pub radio: bool,
    pub tick_limit: Tick,
}

impl VoyageRules {
    pub(crate) fn allows(&self, kind: Sabotage) -> bool {
        match kind {
            Sabotage::Lights => self.lights,
            Sabotage::Reactor => self.reactor,
        }
    }
}

impl Default for VoyageRules {
    fn default() -> Self {
        Self {
            tasks: 10,
            task_ticks: 6,
            visible_tasks: true,
            ghosts: true,
            kill_cooldown: 16,
            vents: true,
            lights: true,
            reactor: true,
            sabotage_cooldown: 14,
            reactor_countdown: 10,
            fix_ticks: 3,
            buttons: 1,
            button_cooldown: 5,
            rounds: 3,
            reveal_roles: true,
            radio: false,
            tick_limit: 300,
        }
    }
}
