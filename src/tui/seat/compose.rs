//! Menus of statements: useful true ones ready made, and any other composed a part at a time.

use super::draft::{Draft, StatementKind};
use super::help_level::HelpLevel;
use super::menu::{Choice, Item, Menu};
use super::{conclusions, roster};
use crate::game::analysis::{
    Doubts, Knowledge, Sound, likely_time_of_death, route_start, sound_arguments, useful_statements,
};
use crate::game::{Action, Argument, Fate, Ground, RoomId, SeatId, SeatSet, Statement, Tick};
use crate::tui::keys::Key;

const MAX_SUGGESTIONS: usize = 4;
/// More than this many are chosen among in a picker.
const MAX_LISTED_SUSPECTS: usize = 3;

fn say(statement: Statement) -> Choice {
    Choice::Act(Action::Say(statement))
}

/// Asks for the draft's next part.
pub(super) fn next_part(draft: Draft, known: &Knowledge) -> Menu {
    let living = known.others(Fate::Alive);
    let with_who = |who| Choice::Draft(Draft { who: Some(who), ..draft });
    let with_tick = |tick| Choice::Draft(Draft { tick: Some(tick), ..draft });
    match (draft.kind, draft.who, draft.tick) {
        (StatementKind::Accuse, ..) => {
            players(known, "I accuse…", living, |who| say(Statement::Accuse(who)))
        }
        (StatementKind::Vouch, ..) => {
            players(known, "I vouch for…", living, |who| say(Statement::Vouch(who)))
        }
        (StatementKind::WasIn, _, None) => {
            ticks(known, false, "I was in … at which tick?", known.me(), with_tick)
        }
        (StatementKind::WasIn, _, Some(tick)) => {
            let title = format!("At tick {tick} I was in…");
            rooms(known, title, known.me(), tick, |room| Statement::WasIn { room, tick })
        }
        (StatementKind::Saw, None, _) => {
            players(known, "I saw whom?", living | known.newly_dead(), with_who)
        }
        (StatementKind::Saw, Some(who), None) => {
            ticks(known, true, &format!("I saw {who} at which tick?"), who, with_tick)
        }
        (StatementKind::Saw, Some(who), Some(tick)) => {
            let title = format!("At tick {tick} I saw {who} in…");
            rooms(known, title, who, tick, |room| Statement::Saw { who, room, tick })
        }
        (StatementKind::SawKill, None, _) => players(known, "I saw whom kill?", living, with_who),
        (StatementKind::SawKill, Some(killer), _) => {
            let victims = known.others(Fate::Killed);
            let title = format!("I saw {killer} kill…");
            players(known, &title, victims, |victim| say(Statement::SawKill { killer, victim }))
        }
        (StatementKind::SawVent, None, _) => {
            players(known, "I saw whom use a vent?", living, with_who)
        }
        (StatementKind::SawVent, Some(who), _) => {
            let vented = known.map.room_ids().filter(|&room| !known.map.vents(room).is_empty());
            let item = |room| Item::room(known, room, say(Statement::SawVent { who, room }));
            Menu::picker(format!("I saw {who} use the vent in…"), vented.map(item).collect())
        }
        (StatementKind::Ask, None, _) => players(known, "Ask whom?", living, with_who),
        (StatementKind::Ask, Some(who), _) => {
            let title = format!("{who}, where were you at…");
            ticks(known, false, &title, who, |tick| say(Statement::Ask { who, tick }))
        }
        (StatementKind::AskRoute, ..) => {
            let since = route_start(known);
            let ask = |who| Statement::AskRoute { who, since };
            let unheard =
                living.iter().filter(|&who| known.objection(ask(who)).is_none()).collect();
            players(known, &format!("Ask whose route since tick {since}?"), unheard, |who| {
                say(ask(who))
            })
        }
    }
}

pub(super) fn players(
    known: &Knowledge,
    title: &str,
    seats: SeatSet,
    then: impl Fn(SeatId) -> Choice,
) -> Menu {
    let item = |seat| Item::player(seat, then(seat)).note(roster::note_on(known, seat));
    Menu::picker(title, seats.iter().map(item).collect())
}

/// This round's ticks, the latest first, each with where `who` was then seen. The last ten are under
/// their last digits. The cursor starts on the last sighting for one who would tell of it, and
/// otherwise on the likely time of death.
pub(super) fn ticks(
    known: &Knowledge,
    is_sighting: bool,
    title: &str,
    who: SeatId,
    then: impl Fn(Tick) -> Choice,
) -> Menu {
    let round = (known.round_began().min(known.now().tick)..=known.now().tick).rev();
    let items: Vec<Item> = round
        .map(|tick| {
            let key = char::from_digit(tick % 10, 10)
                .filter(|_| tick + 10 > known.now().tick)
                .map(Key::Char);
            let seen = known.rooms_at(who, tick).last();
            let item = Item::new(format!("tick {tick}"), then(tick));
            item.keyed(key).note(seen.map_or("", |room| known.room_name(room)))
        })
        .collect();
    let likely = (known.now().tick - likely_time_of_death(known)) as usize;
    let seen = items.iter().position(|item| !item.note.is_empty());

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
    let truth: Vec<RoomId> = known.rooms_at(who, tick).collect();
    let item = |room| {
        let note = if truth.contains(&room) { "(true)" } else { "" };
        Item::room(known, room, say(then(room))).note(note)
    };
    let mut menu = Menu::picker(title, known.map.room_ids().map(item).collect());
    menu.cursor = Some(truth.last().map_or(0, |room| room.index()));
    menu
}

/// The most useful true statements, each under a digit.
pub(super) fn suggestions(known: &Knowledge) -> impl Iterator<Item = Item> {
    let sound = sound_arguments(known);
    let useful = useful_statements(known, &sound);
    let mut alibis = known.is_accused().then(|| sound.clone());
    let mut accusations = Some(best_accusations(known, sound, &useful)).filter(|it| !it.is_empty());
    let groups = useful.iter().filter_map(|&statement| match statement {
        Statement::Argue(argument) if argument.is_defence() && argument.who == known.me() => {
            let alibi = alibis.take()?.into_iter().find(|it| it.argument == argument)?;
            Some(vec![conclusions::item(known, alibi)])
        }
        Statement::Argue(_) => accusations.take(),
        _ => Some(vec![Item::new(known.narrator().statement(statement), say(statement))]),
    });
    Menu::numbered("", groups.take(MAX_SUGGESTIONS).flatten()).items.into_iter()
}

/// The strongest argument that the level offers ready made, once for each whom it can accuse. None
/// rests on a player whose word is in more doubt than that of the accused.
fn best_accusations(known: &Knowledge, mut sound: Vec<Sound>, useful: &[Statement]) -> Vec<Item> {
    let help = HelpLevel::of(known);
    if help == HelpLevel::Nothing {
        return Vec::new();
    }
    let doubts = Doubts::new(known);
    let is_chance = |it: Argument| matches!(it.ground, Ground::OnlyChance(_));
    sound.retain(|it| {
        (help == HelpLevel::Arguments || is_chance(it.argument))
            && !(it.argument.is_defence() && it.argument.who == known.me())
            && useful.contains(&Statement::Argue(it.argument))
            && conclusions::is_telling(known, it)
            && !conclusions::own_arguments(known)
                .any(|old| is_chance(old) && old.ground == it.argument.ground)
            && doubts.weak_witness(it).is_none()
    });
    let Some(&best) = sound.first() else { return Vec::new() };
    sound.retain(|it| *it == best || conclusions::are_alike(&best, it));
    let mut accused = SeatSet::EMPTY;
    sound.retain(|it| {
        let is_new = !accused.contains(it.argument.who);
        accused = accused.with(it.argument.who);
        is_new
    });
    match sound.len() {
        ..=MAX_LISTED_SUSPECTS => sound.iter().map(|&it| conclusions::item(known, it)).collect(),
        _ => vec![conclusions::item_for_any(known, &sound)],
    }
}
