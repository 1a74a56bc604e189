//! A table's file: its invitations, its settings and the game under way.
//!
//! The recording is inside it, so that the two are saved in one step, and so that no command opens
//! a game that is not over.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::invitation::Code;
use crate::arena::{Level, OutsideSeats, Overrides, Seating, StoredOverrides};
use crate::files::{
    AsText, Diagnostic, Kind, Source, Stored, convert_both_ways, field_error, printable, read_ron,
    save_private, to_ron,
};
use crate::game::{Balance, MAX_SEATS, SeatId};
use crate::tui::table::{LONGEST_NAME, MemberId, Part, Settings, Timers};

pub(super) const MOST_PLAYERS: usize = *Balance::PLAYERS.end();
pub(super) const MOST_SPECTATORS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct SavedTable {
    pub port: Option<u16>,
    pub members: Vec<Invited>,
    pub settings: Settings,
    pub game: Option<SavedGame>,
}

#[derive(Clone)]
pub(super) struct Invited {
    pub id: MemberId,
    pub name: String,
    pub part: Part,
    /// The host has none.
    pub code: Option<Code>,
}

#[derive(Clone)]
pub(super) struct SavedGame {
    pub seats: Vec<(MemberId, SeatId)>,
    pub recording: String,
}

/// Why this cannot be a member's name, if it cannot.
pub(super) fn name_problem(name: &str) -> Option<String> {
    let is_plain = printable(name) == name && !name.contains(char::is_whitespace);
    let is_fine =
        is_plain && name.contains(char::is_alphanumeric) && name.chars().count() <= LONGEST_NAME;
    let mut reserved = SeatId::all(MAX_SEATS).map(|seat| seat.atom()).chain(["you".to_owned()]);
    match is_fine {
        true => reserved
            .any(|it| it.eq_ignore_ascii_case(name))
            .then(|| format!("the game uses `{name}` for a player")),
        false => Some(format!("a name is one word of at most {LONGEST_NAME} characters")),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TableFile {
    version: u32,
    port: Option<u16>,
    members: Vec<StoredMember>,
    scenario: String,
    overrides: StoredOverrides,
    players: Option<usize>,
    level: StoredLevel,
    tick_ms: u64,
    speech_ms: u64,
    vote_ms: u64,
    idle_ms: u64,
    game: Option<StoredGame>,
}

impl Stored for TableFile {
    const KIND: Kind = Kind::Table;
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Member")]
struct StoredMember {
    id: u32,
    name: String,
    part: StoredPart,
    code: Option<AsText<Code>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Game")]
struct StoredGame {
    seats: Vec<(u32, SeatId)>,
    recording: String,
}

#[derive(Serialize, Deserialize)]
enum StoredPart {
    Host,
    Player,
    Spectator,
}

#[derive(Serialize, Deserialize)]
enum StoredLevel {
    Easy,
    Normal,
    Hard,
}

convert_both_ways!(enum StoredPart, Part { Host, Player, Spectator });
convert_both_ways!(enum StoredLevel, Level { Easy, Normal, Hard });

pub(crate) fn check_table(source: &Arc<Source>) -> Result<(), Diagnostic> {
    SavedTable::parse(source).map(drop)
}

impl SavedTable {
    pub(super) fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let file: TableFile = read_ron(source)?;
        let timer = |field: &str, millis| {
            let time = Some(Duration::from_millis(millis)).filter(|it| Timers::LIMITS.contains(it));
            time.ok_or_else(|| field_error(source, field, format!("a timer is {}", Timers::RANGE)))
        };
        let timers = Timers {
            tick: timer("tick_ms", file.tick_ms)?,
            speech: timer("speech_ms", file.speech_ms)?,
            vote: timer("vote_ms", file.vote_ms)?,
            idle: timer("idle_ms", file.idle_ms)?,
        };
        let seating = Seating {
            scenario: file.scenario,
            overrides: Overrides { outside: OutsideSeats::default(), ..file.overrides.into() },
            role: None,
            level: file.level.into(),
            players: file.players,
        };
        let member = |StoredMember { id, name, part, code }| Invited {
            id: MemberId(id),
            name,
            part: part.into(),
            code: code.map(|it| it.0),
        };
        let game = |StoredGame { seats, recording }| SavedGame {
            seats: seats.into_iter().map(|(id, seat)| (MemberId(id), seat)).collect(),
            recording,
        };
        let table = Self {
            port: file.port,
            members: file.members.into_iter().map(member).collect(),
            settings: Settings { seating, timers },
            game: file.game.map(game),
        };
        match table.problem() {
            Some(problem) => Err(field_error(source, "members", problem)),
            None => Ok(table),
        }
    }

    pub(super) fn count(&self, part: Part) -> usize {
        self.members.iter().filter(|it| it.part == part).count()
    }

    /// What is wrong with its members, if anything.
    pub(super) fn problem(&self) -> Option<String> {
        let ids: BTreeSet<_> = self.members.iter().map(|it| it.id).collect();
        let mut seated = self.game.iter().flat_map(|game| &game.seats);
        if self.count(Part::Player) > MOST_PLAYERS || self.count(Part::Spectator) > MOST_SPECTATORS
        {
            Some(format!(
                "a table invites at most {MOST_PLAYERS} players and {MOST_SPECTATORS} spectators"
            ))
        } else if ids.len() < self.members.len() || seated.any(|(id, _)| !ids.contains(id)) {
            Some("each member needs an id of its own, and each seat a member".to_owned())
        } else if self.count(Part::Host) > 1
            || self.members.iter().any(|it| it.code.is_none() != (it.part == Part::Host))
        {
            Some("a table has one host, and everybody else has a code".to_owned())
        } else {
            self.members.iter().find_map(|it| name_problem(&it.name))
        }
    }

    pub(super) fn save(self, path: &Path) -> Result<(), Diagnostic> {
        let Settings { seating, timers } = self.settings;
        let millis = |time: Duration| time.as_millis() as u64;
        let member = |Invited { id, name, part, code }| StoredMember {
            id: id.0,
            name,
            part: part.into(),
            code: code.map(AsText),
        };
        let game = |SavedGame { seats, recording }| StoredGame {
            seats: seats.into_iter().map(|(id, seat)| (id.0, seat)).collect(),
            recording,
        };
        let file = TableFile {
            version: TableFile::VERSION,
            port: self.port,
            members: self.members.into_iter().map(member).collect(),
            scenario: seating.scenario,
            overrides: seating.overrides.into(),
            players: seating.players,
            level: seating.level.into(),
            tick_ms: millis(timers.tick),
            speech_ms: millis(timers.speech),
            vote_ms: millis(timers.vote),
            idle_ms: millis(timers.idle),
            game: self.game.map(game),
        };
        save_private(path, &to_ron(&file)?)
    }
}

impl Invited {
    /// A new member, with a name and an id that none of `others` has.
    pub(super) fn new<'a>(part: Part, others: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let numbered = |stem: &str| {
            let is_free = |name: &String| others.clone().all(|it| it.name != *name);
            (1..).map(|number| format!("{stem}{number}")).find(is_free).unwrap_or_default()
        };
        let name = match part {
            Part::Host => "Host".to_owned(),
            Part::Player => numbered("Guest"),
            Part::Spectator => numbered("Spectator"),
        };
        let id = MemberId(others.map(|it| it.id.0.saturating_add(1)).max().unwrap_or(0));
        Self { id, name, part, code: (part != Part::Host).then(Code::random) }
    }
}
