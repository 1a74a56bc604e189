//! Statements in a few keys: true ones ready made from the notebook, and any other a part at a time.

use super::keys::DIGITS;
use super::knowledge::Knowledge;
use super::menu::{Choice, Item, Menu};
use super::offers::room_item;
use super::{alibis, notebook};
use crate::game::{Action, Fate, GameEvent, RoomId, SeatId, SeatSet, Sighting, Statement, Tick};

const MOST_REMARKS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Accuse,
    Vouch,
    WasIn,
    Saw,
    SawKill,
    SawVent,
    Ask,
}

impl Kind {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Accuse => "I accuse…",
            Self::Vouch => "I vouch for…",
            Self::WasIn => "I was in…",
            Self::Saw => "I saw…",
            Self::SawKill => "I saw a kill…",
            Self::SawVent => "I saw a vent…",
            Self::Ask => "Where were you…",
        }
    }
}

/// A statement with some parts still to choose.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    kind: Kind,
    who: Option<SeatId>,
    tick: Option<Tick>,
}

fn say(statement: Statement) -> Choice {
    Choice::Act(Action::Say(statement))
}

impl Draft {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, who: None, tick: None }
    }

    /// Asks for the next part.
    pub(super) fn menu(self, known: &Knowledge) -> Menu {
        let living = known.others(Fate::Alive);
        let with_who = |who| Choice::Draft(Self { who: Some(who), ..self });
        let with_tick = |tick| Choice::Draft(Self { tick: Some(tick), ..self });
        match (self.kind, self.who, self.tick) {
            (Kind::Accuse, ..) => {
                players(known, "I accuse…", living, |who| say(Statement::Accuse(who)))
            }
            (Kind::Vouch, ..) => {
                players(known, "I vouch for…", living, |who| say(Statement::Vouch(who)))
            }
            (Kind::WasIn, _, None) => {
                ticks(known, self.kind, "I was in … at which tick?", known.me(), with_tick)
            }
            (Kind::WasIn, _, Some(tick)) => {
                let title = format!("At tick {tick} I was in…");
                rooms(known, title, known.me(), tick, |room| Statement::WasIn { room, tick })
            }
            (Kind::Saw, None, _) => {
                players(known, "I saw whom?", living | known.mourned(), with_who)
            }
            (Kind::Saw, Some(who), None) => {
                ticks(known, self.kind, &format!("I saw {who} at which tick?"), who, with_tick)
            }
            (Kind::Saw, Some(who), Some(tick)) => {
                let title = format!("At tick {tick} I saw {who} in…");
                rooms(known, title, who, tick, |room| Statement::Saw { who, room, tick })
            }
            (Kind::SawKill, None, _) => players(known, "I saw whom kill?", living, with_who),
            (Kind::SawKill, Some(killer), _) => {
                let victims = known.others(Fate::Killed);
                let title = format!("I saw {killer} kill…");
                players(known, &title, victims, |victim| say(Statement::SawKill { killer, victim }))
            }
            (Kind::SawVent, None, _) => players(known, "I saw whom use a vent?", living, with_who),
            (Kind::SawVent, Some(who), _) => {
                let vented = known.map.room_ids().filter(|&room| !known.map.vents(room).is_empty());
                let item = |room| room_item(known, room, say(Statement::SawVent { who, room }));
                Menu::picker(format!("I saw {who} use the vent in…"), vented.map(item).collect())
            }
            (Kind::Ask, None, _) => players(known, "Ask whom?", living, with_who),
            (Kind::Ask, Some(who), _) => {
                let title = format!("{who}, where were you at…");
                ticks(known, self.kind, &title, who, |tick| say(Statement::Ask { who, tick }))
            }
        }
    }
}

fn players(
    known: &Knowledge,
    title: &str,
    seats: SeatSet,
    then: impl Fn(SeatId) -> Choice,
) -> Menu {
    let item = |seat| Item::player(seat, then(seat)).note(notebook::remark(known, seat));
    Menu::picker(title, seats.iter().map(item).collect())
}

/// This round's ticks, the latest first, each with where `who` was then seen. The cursor starts on
/// the last sighting for one who would tell of it, and otherwise on the likely time of death.
fn ticks(
    known: &Knowledge,
    kind: Kind,
    title: &str,
    who: SeatId,
    then: impl Fn(Tick) -> Choice,
) -> Menu {
    let round = (known.round_began().min(known.now().tick)..=known.now().tick).rev();
    let keys = DIGITS.iter().copied().map(Some).chain(std::iter::repeat(None));
    let items: Vec<Item> = (round.zip(keys))
        .map(|(tick, key)| {
            let seen = notebook::rooms_at(known, who, tick).last();
            let item = Item::new(format!("tick {tick}"), then(tick));
            Item {
                keys: key.into_iter().collect(),
                ..item.note(seen.map_or("", |room| known.room_name(room)))
            }
        })
        .collect();
    let likely = (known.now().tick - alibis::likely_tick(known)) as usize;
    let seen = items.iter().position(|item| !item.note.is_empty());
    let is_sighting = kind == Kind::Saw;
    let cursor = seen.filter(|_| is_sighting).or(Some(likely.min(items.len() - 1)));
    let mut menu = Menu::new(title, items);
    menu.cursor = cursor;
    menu
}

/// Every room, with the cursor on a true one if there is any.
fn rooms(
    known: &Knowledge,
    title: String,
    who: SeatId,
    tick: Tick,
    then: impl Fn(RoomId) -> Statement,
) -> Menu {
    let truth: Vec<RoomId> = notebook::rooms_at(known, who, tick).collect();
    let item = |room| {
        let note = if truth.contains(&room) { "(true)" } else { "" };
        room_item(known, room, say(then(room))).note(note)
    };
    let mut menu = Menu::picker(title, known.map.room_ids().map(item).collect());
    menu.cursor = Some(truth.last().map_or(0, |room| room.index()));
    menu
}

/// The true things most worth saying that have not been said at this meeting.
pub(super) fn remarks(known: &Knowledge) -> Vec<Item> {
    let own = known.statements().filter(|&(speaker, _)| speaker == known.me());
    let mut statements: Vec<Statement> = own.map(|(_, statement)| statement).collect();
    let said = statements.len();
    for statement in proofs(known).into_iter().chain(answers(known)).chain(sightings(known)) {
        if !statements.contains(&statement) {
            statements.push(statement);
        }
    }
    let item = |(statement, &key)| Item {
        keys: vec![key],
        ..Item::new(known.narrator().statement(statement), say(statement))
    };
    statements.into_iter().skip(said).take(MOST_REMARKS).zip(DIGITS).map(item).collect()
}

/// What a crewmate has seen that settles somebody's role, the damning first.
fn proofs(known: &Knowledge) -> Vec<Statement> {
    let suspects = if known.is_impostor() { SeatSet::EMPTY } else { known.others(Fate::Alive) };
    let mut proofs: Vec<Statement> = (known.history().iter().rev())
        .filter_map(|noticed| match noticed.event {
            GameEvent::Killed { killer, victim, .. } => Some(Statement::SawKill { killer, victim }),
            GameEvent::EnteredVent { seat: who, room }
            | GameEvent::LeftVent { seat: who, room } => Some(Statement::SawVent { who, room }),
            GameEvent::Finished { seat, visibly: true, .. } => Some(Statement::Vouch(seat)),
            _ => None,
        })
        .filter(|statement| statement.subject().is_some_and(|who| suspects.contains(who)))
        .collect();
    proofs.sort_by_key(|statement| matches!(statement, Statement::Vouch(_)));
    proofs
}

fn answers(known: &Knowledge) -> impl Iterator<Item = Statement> {
    known.statements().rev().filter_map(|(_, statement)| match statement {
        Statement::Ask { who, tick } if who == known.me() => {
            Some(Statement::WasIn { room: notebook::rooms_at(known, who, tick).last()?, tick })
        }
        _ => None,
    })
}

/// Who stood by a body, when the dead were last seen and with whom, an alibi that someone can
/// confirm, and where everyone else was last seen.
fn sightings(known: &Knowledge) -> Vec<Statement> {
    let began = known.round_began();
    // An impostor is offered nothing that would put it where the body lay.
    let avoided =
        alibis::scene_of_crime(known).filter(|_| known.is_impostor()).map(|(_, room)| room);
    let round = || {
        known
            .observation
            .sightings
            .iter()
            .rev()
            .take_while(|sighting| sighting.tick >= began)
            .filter(|sighting| Some(sighting.room) != avoided)
    };
    let saw = |who, &Sighting { room, tick, .. }: &Sighting| Statement::Saw { who, room, tick };
    let strangers = known.others(Fate::Alive) - known.partners();
    let mut statements = Vec::new();
    if let Some(sighting) = round().filter(|sighting| !sighting.bodies.is_empty()).last() {
        statements
            .extend((sighting.company & strangers).iter().take(2).map(|who| saw(who, sighting)));
    }
    for victim in known.mourned().iter().filter(|_| !known.is_impostor()) {
        // Everyone sets out together, so a sighting on the first tick tells nothing.
        let last =
            round().find(|sighting| sighting.company.contains(victim) && sighting.tick > began);
        if let Some(sighting) = last {
            statements.push(saw(victim, sighting));
            statements.extend(
                (sighting.company & strangers).iter().take(2).map(|who| saw(who, sighting)),
            );
        }
    }
    let alibi = round()
        .filter(|sighting| sighting.tick > began)
        .find(|sighting| !(sighting.company & strangers).is_empty() && sighting.bodies.is_empty());
    let alibi = alibi.or(round().next());
    statements.extend(alibi.map(|&Sighting { room, tick, .. }| Statement::WasIn { room, tick }));
    let mut unmentioned = strangers;
    for sighting in round().filter(|sighting| sighting.tick > began) {
        statements.extend((sighting.company & unmentioned).iter().map(|who| saw(who, sighting)));
        unmentioned = unmentioned - sighting.company;
    }
    statements
}
