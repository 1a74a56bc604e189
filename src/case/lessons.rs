//! The first cases, which teach the game and the debugger one idea at a time.

use std::sync::Arc;

use super::cut::{FOLDER, Night, Setting, library};
use super::generate::setting;
use crate::debug::{Question, Session};
use crate::files::{Diagnostic, Diagnostics, Kind, Source};
use crate::game::{Claim, GameEvent, Statement};

pub(crate) struct Lesson {
    pub number: u8,
    pub title: &'static str,
    /// The idea, in paragraphs.
    pub brief: &'static [&'static str],
    setting: Setting,
    seed: u64,
    task: Task,
}

enum Task {
    /// With the camera in this room.
    Solve(&'static str),
    /// Pick the reason for a choice. The right one is given by its place.
    Explain {
        is_choice: fn(GameEvent) -> bool,
        reasons: &'static [&'static str],
        right: usize,
        praise: &'static str,
    },
    /// Pick the faulty line of the guest's program.
    FindFault {
        is_choice: fn(GameEvent) -> bool,
        right: usize,
        praise: &'static str,
        near: &'static [(usize, &'static str)],
    },
}

pub(crate) enum Exercise {
    Solve(Box<Night>),
    Quiz(Box<Quiz>),
}

/// A question whose answer is in a bot's mind.
pub(crate) struct Quiz {
    pub mind: (Session, Question),
    pub options: Vec<QuizOption>,
    /// The program whose lines the options are, if they are.
    pub program: Option<Arc<Source>>,
}

pub(crate) struct QuizOption {
    pub text: String,
    /// Its number in the program.
    pub line: Option<usize>,
    pub is_right: bool,
    pub reply: &'static str,
}

const SMALL: Setting = setting("wren", 4, 1, 2);
const WITH_HASTY: Setting = Setting { guest: Some("hasty.asl"), ..SMALL };

pub(crate) static LESSONS: [Lesson; 5] = [
    Lesson {
        number: 1,
        title: "Catch a lie",
        brief: &[
            "Crewmates always tell the truth, and so does the camera. The impostor may lie.",
            "The table has a row for each suspect and a column for each tick. Move with the arrows, and press Enter on a ? to ask.",
            "Somebody claims a room that the camera watched. Press Enter on that answer, and then on the camera's for the same tick. Then press a to accuse.",
        ],
        setting: SMALL,
        seed: 9,
        task: Task::Solve("gym"),
    },
    Lesson {
        number: 2,
        title: "Word against word",
        brief: &[
            "An answer names everyone in the room: \"Lab +BG\" is Lab with Blue and Green, and nobody else. Press t to ask everyone about a tick.",
            "Two suspects disagree, so one of them lies. Pick both answers. To learn which, give one of them an alibi: somebody else's answer that has them away from the killing. Press Enter twice on it.",
        ],
        setting: SMALL,
        seed: 13,
        task: Task::Solve("core"),
    },
    Lesson {
        number: 3,
        title: "Count the doors",
        brief: &[
            "Nobody takes more than one door in a tick, not even an impostor. The map shows the doors.",
            "Nobody contradicts anybody here. But press r to ask a suspect for their whole route, and follow it on the map. One of them cannot be walked: pick the two answers that are too far apart.",
        ],
        setting: SMALL,
        seed: 44,
        task: Task::Solve("core"),
    },
    Lesson {
        number: 4,
        title: "Open a mind",
        brief: &[
            "Every suspect is a small program, and you can ask it why it did anything. After any case, m does that for the answer under the cursor.",
            "Green killed Cyan in Gym, and then claimed to have been in Mess with Yellow all along. Why that lie? Press m to open Green's mind, read the Why pane, and press q to come back.",
        ],
        setting: WITH_HASTY,
        seed: 3,
        task: Task::Explain {
            is_choice: |event| {
                matches!(event, GameEvent::Said { seat, statement: Statement::Tell(claims) }
                    if seat.atom() == "green" && matches!(claims[..], [Claim::Company { from: 2, .. }]))
            },
            reasons: &[
                "It named a room at random, without counting the doors.",
                "It made up a walk that kept away from Gym.",
                "It had met Yellow in Mess, and hoped that Yellow would not remember for how long.",
                "It wanted Yellow to have no alibi.",
            ],
            right: 2,
            praise: "Right. The sentence at the top of the Why pane is the short answer, and the tree below it has every cause, down to the line of the program.",
        },
    },
    Lesson {
        number: 5,
        title: "A wrong vote",
        brief: &[
            "Red voted against Yellow, who had told nothing but the truth. One line of Red's program is wrong.",
            "Press m to see why Red voted. Read down the tree for a step that is not sound, and note its line. Press q to come back, and pick it.",
        ],
        setting: WITH_HASTY,
        seed: 3,
        task: Task::FindFault {
            is_choice: |event| matches!(event, GameEvent::Voted { seat, .. } if seat.atom() == "red"),
            right: 10,
            praise: "Right. One door in a tick is not too far, so it should be Doors > 1. To debug a bot of your own in this way, start with: motive init my_bots",
            near: &[
                (
                    7,
                    "That line was used, but Yellow did claim those rooms. What did Red make of them?",
                ),
                (
                    14,
                    "That rule fired, but it is sound if too_far is. Look below too_far in the tree.",
                ),
                (
                    16,
                    "That plan cast the vote, but it is right to vote against a liar. Why did Red take Yellow for one?",
                ),
            ],
        },
    },
];

impl Lesson {
    pub(crate) fn open(&self) -> Result<Exercise, Diagnostics> {
        let mind = |is_choice: fn(GameEvent) -> bool| {
            self.setting.debug(self.seed, |_, event| is_choice(event))
        };
        Ok(match self.task {
            Task::Solve(camera) => {
                let scenario = self.setting.load()?;
                let room = scenario.map.room_ids().find(|&it| scenario.map.room(it).atom == camera);
                let (mut night, room) = Night::play(self.setting, &scenario, self.seed)
                    .zip(room)
                    .ok_or_else(|| {
                    Diagnostic::error(format!("the night of first case {} went wrong", self.number))
                })?;
                night.place_camera(room);
                Exercise::Solve(night.into())
            }
            Task::Explain { is_choice, reasons, right, praise } => {
                let option = |(at, &text): (usize, &&str)| QuizOption {
                    text: text.into(),
                    line: None,
                    is_right: at == right,
                    reply: if at == right {
                        praise
                    } else {
                        "No. Press m, and read the first sentence of the Why pane."
                    },
                };
                Exercise::Quiz(Box::new(Quiz {
                    mind: mind(is_choice)?,
                    options: reasons.iter().enumerate().map(option).collect(),
                    program: None,
                }))
            }
            Task::FindFault { is_choice, right, praise, near } => {
                let program = library().open(
                    Kind::Agent,
                    &format!("{FOLDER}/{}", self.setting.guest.unwrap_or_default()),
                )?;
                let option = |(line, text): (usize, &str)| QuizOption {
                    text: text.into(),
                    line: Some(line),
                    is_right: line == right,
                    reply: match near.iter().find(|it| it.0 == line) {
                        _ if line == right => praise,
                        Some((_, reply)) => reply,
                        None => "No: that line had no part in this vote. Press m to see which did.",
                    },
                };
                let clauses = (1..)
                    .zip(program.text().lines())
                    .filter(|(_, text)| text.contains(":-") || text.contains("<-"));
                Exercise::Quiz(Box::new(Quiz {
                    mind: mind(is_choice)?,
                    options: clauses.map(option).collect(),
                    program: Some(program),
                }))
            }
        })
    }
}
