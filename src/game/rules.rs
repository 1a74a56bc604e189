//! The settings of each game.

use super::{Role, Sabotage, SpecialRole, Tick};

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
    /// Whether players keep notes, and can tell them and their routes.
    pub testimony: bool,
    /// Whether an accusation or a defence can carry grounds.
    pub grounds: bool,
    /// Whether a meeting has free replies and no repeats, and ends when talk dries up.
    pub open_floor: bool,
    /// Lines after which only the replies that are owed are heard; 0 is no limit.
    pub max_lines: u16,
    /// The tick at which the game's first kill cooldown ends; 0 leaves it at `kill_cooldown`.
    pub first_kill: Tick,
    /// Ticks that the door log remembers; 0 is no log.
    pub door_log: Tick,
    pub cameras: bool,
    /// Ticks to which examining a body narrows its death; 0 is no examining.
    pub examine: Tick,
    /// Ticks that an escort lasts; 0 is no escorts.
    pub escort: Tick,
    pub medic: bool,
    pub tracker: bool,
    /// How well a side's bots are told to play, from 1 to 3. The rules ignore it.
    pub crew_skill: u8,
    pub impostor_skill: u8,
    /// How much a person's notebook points out, from 0 to 2. The rules ignore it.
    pub hints: u8,
}

impl VoyageRules {
    pub(crate) fn allows(&self, kind: Sabotage) -> bool {
        match kind {
            Sabotage::Lights => self.lights,
            Sabotage::Reactor => self.reactor,
        }
    }

    pub(crate) fn has(&self, role: SpecialRole) -> bool {
        match role {
            SpecialRole::Medic => self.medic,
            SpecialRole::Tracker => self.tracker,
        }
    }

    pub(crate) fn skill(&self, role: Role) -> u8 {
        match role {
            Role::Crewmate => self.crew_skill,
            Role::Impostor => self.impostor_skill,
        }
    }

    /// The first tick in which an impostor may kill, in the round that starts at tick `first`.
    pub(crate) fn earliest_kill(&self, first: Tick) -> Tick {
        match (first, self.first_kill) {
            (1, tick @ 1..) => tick,
            _ => (first - 1 + self.kill_cooldown).max(first),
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
            testimony: false,
            grounds: false,
            open_floor: false,
            max_lines: 0,
            first_kill: 0,
            door_log: 0,
            cameras: false,
            examine: 0,
            escort: 0,
            medic: false,
            tracker: false,
            crew_skill: 2,
            impostor_skill: 2,
            hints: 1,
        }
    }
}
