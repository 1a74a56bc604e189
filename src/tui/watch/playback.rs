//! Whether time is running, and how fast.

use std::time::{Duration, Instant};

use crate::debug;
use crate::debug::{Session, Stop};

/// Each speed's name, the milliseconds between frames, and the turns in a frame.
const SPEEDS: &[(&str, u64, u32)] = &[
    ("0.25×", 1000, 1),
    ("0.5×", 500, 1),
    ("1×", 250, 1),
    ("2×", 125, 1),
    ("4×", 62, 1),
    ("8×", 62, 2),
    ("16×", 62, 4),
    ("64×", 62, 16),
];
const NORMAL_SPEED: usize = 2;
/// How long a run at full speed goes on between frames, which is also how long a key may have to wait.
const SLICE: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Paused,
    Running,
    Racing,
    Reversing,
}

pub(super) struct Playback {
    pub(super) motion: Motion,
    speed: usize,
}

impl Playback {
    pub(super) fn paused() -> Self {
        Self { motion: Motion::Paused, speed: NORMAL_SPEED }
    }

    /// As it looks while something else holds time still.
    pub(super) fn held_if(&self, is_held: bool) -> Self {
        Self { motion: if is_held { Motion::Paused } else { self.motion }, speed: self.speed }
    }

    pub(super) fn speed(&self) -> &'static str {
        SPEEDS[self.speed].0
    }

    pub(super) fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
    }

    /// How long something lasts at this speed, if it lasts this long at the normal one.
    pub(super) fn scale(&self, time: Duration) -> Duration {
        let (_, frame, turns) = SPEEDS[self.speed];
        time * frame as u32 / (SPEEDS[NORMAL_SPEED].1 as u32 * turns)
    }

    pub(super) fn pace(&self) -> Option<Duration> {
        match self.motion {
            Motion::Paused => None,
            Motion::Running => Some(Duration::from_millis(SPEEDS[self.speed].1)),
            Motion::Racing | Motion::Reversing => Some(Duration::ZERO),
        }
    }

    /// Moves `session` on by one frame.
    pub(super) fn advance(&self, session: &mut Session) -> Stop {
        let started = Instant::now();
        let turns = if self.motion == Motion::Running { SPEEDS[self.speed].2 } else { u32::MAX };
        for _ in 0..turns {
            let stop = match self.motion {
                Motion::Paused => break,
                Motion::Running | Motion::Racing => debug::forward_unless_slow(session),
                Motion::Reversing => debug::reverse(session),
            };
            if !matches!(stop, Stop::Arrived) || started.elapsed() > SLICE {
                return stop;
            }
        }
        Stop::Arrived
    }
}
