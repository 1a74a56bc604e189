//! The first cases, which teach the game and the debugger one idea at a time.

use std::sync::Arc;

use super::cut::{FOLDER, Night, Setting, library};
use super::generate::setting;
use crate::debug::{Question, Session};
use crate::files::{Diagnostic, Diagnostics, Kind, Source};
use crate::game::GameEvent;

pub(crate) struct Lesson {
    pub number: u8,
    pub title: &'static str,
    /// The idea, in paragraphs.
    pub brief: &'static [&'static str],
    setting: Setting,
    seed: u64,
    task: Task,
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

enum Task {
    /// With the camera in this room.
    Solve(&'static str),
    /// Pick the faulty line of the guest's program.
    FindFault {
        primer: &'static [&'static str],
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

/// Which line of a program is wrong? The answer is in the bot's mind.
pub(crate) struct Quiz {
    pub mind: (Session, Question),
    /// How to read the program, in paragraphs.
    pub primer: &'static [&'static str],
    pub options: Vec<QuizOption>,
    /// The program whose lines the options are.
    pub program: Arc<Source>,
}

pub(crate) struct QuizOption {
    pub text: String,
    /// Its number in the program.
    pub line: usize,
    pub is_right: bool,
    pub reply: &'static str,
}

const SMALL: Setting = setting("wren", 4, 1, 2);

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
            "Any other suspect's word will do. There is only one impostor, and a crewmate never lies, so nobody would lie to clear the killer.",
        ],
        setting: SMALL,
        seed: 13,
        task: Task::Solve("core"),
    },
    Lesson {
        number: 3,
        title: "Count the doors",
        brief: &[
            "Nobody takes more than one door in a tick, and the map shows the doors. So a route with a jump in it is a lie, and being far away just before or after the killing is an alibi.",
            "Press t at tick 6, and pick the two answers that clash. Nobody can vouch for either speaker at that tick. But the camera saw one of them a tick later, too many doors from Lab: press Enter twice on that.",
        ],
        setting: SMALL,
        seed: 34,
        task: Task::Solve("dock"),
    },
    Lesson {
        number: 4,
        title: "The time of death",
        brief: &[
            "An alibi must cover every tick at which the victim can have died. An answer that has the victim still alive, or the scene empty, rules a tick out. So two answers can make an alibi that neither makes alone.",
            "A step rests only on the one or two answers that you pick for it. It does not build on your notes, so pick an answer again whenever you need it.",
            "Press t at ticks 6 and 7, and pick the two answers that clash. One of those speakers has a witness for tick 7 only. Pick the witness's answer, and with it one that shows Cyan alive at tick 6.",
        ],
        setting: SMALL,
        seed: 65,
        task: Task::Solve("lab"),
    },
    Lesson {
        number: 5,
        title: "A wrong vote",
        brief: &[
            "Every suspect is a program, and you can ask it why it did anything. Red voted against Yellow, who had told nothing but the truth.",
            "Press m to open Red's mind. Its Why pane lists each cause, with its line. Find the one that is not sound, press q to come back, and pick that line.",
        ],
        setting: Setting { guest: Some("hasty.asl"), ..SMALL },
        seed: 3,
        task: Task::FindFault {
            primer: &[
                "You will see Red's program, which has two kinds of line. In both, & means \"and\", and a name with a capital, such as Who, stands for any value.",
                "A rule says when something is true, and :- means \"if\". This one says that whoever is here and awake is a witness:\n    witness(Who) :- here(Who) & awake(Who).",
                "A plan says what to do, as +event : condition <- action. This one says that when the ballot opens, if somebody is a liar, vote against them:\n    +ballot : liar(Who) <- vote(Who).",
            ],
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
            Task::FindFault { primer, is_choice, right, praise, near } => {
                let program = library().open(
                    Kind::Agent,
                    &format!("{FOLDER}/{}", self.setting.guest.unwrap_or_default()),
                )?;
                let option = |(line, text): (usize, &str)| QuizOption {
                    text: text.into(),
                    line,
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
                    mind: self.setting.debug(self.seed, |_, event| is_choice(event))?,
                    primer,
                    options: clauses.map(option).collect(),
                    program,
                }))
            }
        })
    }
}
