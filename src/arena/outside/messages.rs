//! What an outside seat is sent. `docs/seats.schema.json` describes every key, and all that is here
//! comes from the seat's own view.

use serde::Serialize;

use crate::arena::simulation::Simulation;
use crate::arena::stored::rule_fields;
use crate::game::analysis::{
    Evidence, Knowledge, sound_arguments, strongest_evidence, useful_statements,
};
use crate::game::{
    Action, Ending, Fate, GameEvent, LineNumber, Map, Narrator, Observation, Question, Record,
    Role, RoomId, SeatId, SeatSet, Seen, Sighting, Situation, Tick,
};

/// Raised when a key is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Header {
    version: u32,
    #[serde(rename = "type")]
    kind: &'static str,
    seat: SeatId,
}

/// Opens a game. It has no seed, from which the roles could be worked out.
#[derive(Serialize)]
pub(crate) struct Start<'a> {
    #[serde(flatten)]
    header: Header,
    role: Role,
    game: &'static str,
    players: Vec<Player<'a>>,
    rules: serde_json::Map<String, serde_json::Value>,
    map: &'a Map,
    /// In a game that is under way, what came before the seat's latest choice.
    events: Vec<Event>,
    sightings: &'a [Sighting],
}

#[derive(Serialize)]
struct Player<'a> {
    seat: SeatId,
    character: Option<&'a str>,
}

#[derive(Serialize)]
pub(crate) struct Choose<'a> {
    #[serde(flatten)]
    header: Header,
    question: Option<Question>,
    prompt: String,
    legal: Vec<String>,
    legal_text: Vec<String>,
    #[serde(flatten)]
    update: Update<'a>,
}

#[derive(Serialize)]
pub(crate) struct End<'a> {
    #[serde(flatten)]
    header: Header,
    winner: Option<Role>,
    impostors: SeatSet,
    #[serde(flatten)]
    update: Update<'a>,
}

/// The present, and what is new since the seat was last asked.
#[derive(Serialize)]
struct Update<'a> {
    reward: f64,
    now: &'a Situation,
    events: Vec<Event>,
    sightings: &'a [Sighting],
    notebook: Notebook,
    meeting: Option<&'a Record>,
}

#[derive(Serialize)]
struct Event {
    tick: Tick,
    text: String,
    event: GameEvent,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineNumber>,
}

#[derive(Serialize)]
struct Notebook {
    players: Vec<KnownPlayer>,
    rooms: Vec<KnownRoom>,
    notes: Vec<Note>,
}

#[derive(Serialize)]
struct KnownPlayer {
    fate: Fate,
    role: Option<Role>,
    room: Option<RoomId>,
    seen: Option<Tick>,
    evidence: Option<&'static str>,
}

#[derive(Serialize)]
struct KnownRoom {
    seen: Option<Tick>,
    broken: Option<u16>,
    tasks: u16,
    bodies: SeatSet,
}

#[derive(Serialize)]
struct Note {
    claim: String,
    text: String,
}

/// One seat of a game as it stands, from which its messages are made.
pub(crate) struct Briefing<'a> {
    simulation: &'a Simulation,
    known: Knowledge,
    reward: f64,
}

impl<'a> Briefing<'a> {
    pub(crate) fn new(simulation: &'a Simulation, seat: SeatId) -> Self {
        let view = simulation.seat_view(seat);
        Self { simulation, reward: view.reward, known: view.into_knowledge() }
    }

    pub(super) fn observation(&self) -> &Observation {
        &self.known.observation
    }

    pub(super) fn into_observation(self) -> Observation {
        self.known.observation
    }

    pub(crate) fn start(&self) -> Start<'_> {
        let player =
            |seat| Player { seat, character: self.known.character(seat).map(|it| &*it.name) };
        Start {
            header: self.header("start"),
            role: self.known.now().role,
            game: self.known.rules.name(),
            players: self.simulation.game().seats().map(player).collect(),
            rules: rule_fields(self.known.rules),
            map: &self.known.map,
            events: self.events(0..self.lines_told()),
            sightings: self.sightings().0,
        }
    }

    pub(crate) fn choose(&self) -> Choose<'_> {
        let (known, question) = (&self.known, self.known.now().question);
        let mut legal = Vec::new();
        if matches!(question, Some(Question::Speak { .. })) {
            let statements = useful_statements(known, &sound_arguments(known)).into_iter();
            legal.extend(statements.filter(|&it| known.objection(it).is_none()).map(Action::Say));
            legal.retain(|&action| !known.can(action));
        }
        legal.extend(&known.legal);
        let term = |&action| self.simulation.vocabulary().term(action).to_string();
        let text = |&action| match action {
            Action::Say(statement) => format!("say \"{}\"", known.preview(statement)),
            _ => known.narrator().offer(action),
        };
        Choose {
            header: self.header("choose"),
            question,
            prompt: question.map_or_else(String::new, |it| known.narrator().question(it)),
            legal: legal.iter().map(term).collect(),
            legal_text: legal.iter().map(text).collect(),
            update: self.update(),
        }
    }

    pub(crate) fn end(&self) -> End<'_> {
        End {
            header: self.header("end"),
            winner: self.known.now().ending.and_then(Ending::winner),
            impostors: self.simulation.game().impostors(),
            update: self.update(),
        }
    }

    /// The open question for a person to read: headings, and the lines under each.
    pub(in crate::arena) fn outline(&self) -> Vec<(String, Vec<String>)> {
        let message = self.choose();
        let dated = |it: &Event| format!("tick {}: {}", it.tick, it.text);
        let offers = message.legal.iter().zip(&message.legal_text);
        let notes = message.update.notebook.notes.iter();
        let mut outline = vec![
            (format!("it was asked: {}", message.prompt), Vec::new()),
            (
                "it was offered".into(),
                offers.map(|(term, text)| format!("{term}: {text}")).collect(),
            ),
        ];
        let lists: [(&str, Vec<_>); 4] = [
            ("it was told", message.update.events.iter().map(dated).collect()),
            (
                "it had been told before",
                self.events(0..self.lines_told()).iter().map(dated).collect(),
            ),
            ("its notes", notes.map(|note| note.text.clone()).collect()),
            ("the message", serde_json::to_string(&message).into_iter().collect()),
        ];
        let lists = lists.into_iter().filter(|(_, lines)| !lines.is_empty());
        outline.extend(lists.map(|(heading, lines)| (heading.to_owned(), lines)));
        outline
    }

    fn header(&self, kind: &'static str) -> Header {
        Header { version: VERSION, kind, seat: self.known.me() }
    }

    fn update(&self) -> Update<'_> {
        Update {
            reward: self.reward,
            now: self.known.now(),
            events: self.events(self.lines_told()..self.simulation.game().log().len()),
            sightings: self.sightings().1,
            notebook: self.notebook(),
            meeting: self.known.record().filter(|_| self.known.in_meeting()),
        }
    }

    /// How long the log was when the seat was last asked.
    fn lines_told(&self) -> usize {
        let last = self.simulation.exchanges.iter().rfind(|it| it.seat == self.known.me());
        last.map_or(0, |exchange| exchange.line)
    }

    /// Those that have been sent and cannot have changed, and the rest. A sighting grows during its
    /// tick, so those of the last tick that the seat heard of are sent again.
    fn sightings(&self) -> (&[Sighting], &[Sighting]) {
        let told = &self.simulation.game().log()[..self.lines_told()];
        let heard = told.iter().rev().find_map(|line| line.noticed_by(self.known.me()));
        let all = &self.known.observation.sightings;
        all.split_at(all.partition_point(|it| heard.is_some_and(|heard| it.tick < heard.tick)))
    }

    fn events(&self, lines: std::ops::Range<usize>) -> Vec<Event> {
        let (game, me) = (self.simulation.game(), self.known.me());
        let event = |index: usize| {
            let noticed = game.log()[index].noticed_by(me)?;
            let line = game.line_at(index);
            let narrator = Narrator::new(game.map(), Some(me)).quoting(line.map(|it| &*it.words));
            Some(Event {
                tick: noticed.tick,
                text: narrator.event(&noticed.event),
                event: noticed.event,
                line: line.map(|line| line.number),
            })
        };
        lines.filter_map(event).collect()
    }

    fn notebook(&self) -> Notebook {
        let known = &self.known;
        let tick = |seen| match seen {
            Seen::Now => Some(known.now().tick),
            Seen::At(tick) => Some(tick),
            Seen::Never => None,
        };
        let players = known.scene.players.iter().map(|player| KnownPlayer {
            fate: player.fate,
            role: player.role,
            room: player.room,
            seen: tick(player.seen),
            evidence: (player.seat != known.me())
                .then(|| strongest_evidence(known, player.seat).map(evidence_key))
                .flatten(),
        });
        let rooms = known.scene.rooms.iter().map(|room| KnownRoom {
            seen: tick(room.seen),
            broken: room.broken,
            tasks: room.tasks,
            bodies: room.bodies,
        });
        let notes = known.notes().iter().map(|&claim| Note {
            claim: self.simulation.vocabulary().claim_term(claim).to_string(),
            text: known.narrator().claim(claim),
        });
        Notebook { players: players.collect(), rooms: rooms.collect(), notes: notes.collect() }
    }
}

fn evidence_key(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::SeenWorking => "seen_working",
        Evidence::CaughtLying => "caught_lying",
        Evidence::ProvedInnocent => "proved_innocent",
        Evidence::SeenVenting => "seen_venting",
        Evidence::SeenKilling => "seen_killing",
        Evidence::Revealed(_) => "revealed",
        Evidence::Partner => "partner",
    }
}
