//! Making up a claim a part at a time, to say or to argue from.

use super::compose::{players, ticks};
use super::draft::{Draft, NoteDraft, NoteKind, StatementKind};
use super::menu::{Choice, Item, Menu};
use crate::game::analysis::Knowledge;
use crate::game::{
    Action, Claim, Fate, RoomId, Rules, SeatId, SeatSet, SpecialRole, Statement, Tick,
};

fn finished(claim: Claim, is_premise: bool) -> Choice {
    if is_premise { Choice::Cite(claim) } else { Choice::Act(Action::Say(Statement::tell(claim))) }
}

/// The sorts of claim that this game has.
pub(super) fn kinds(known: &Knowledge, is_premise: bool) -> Menu {
    let Rules::Voyage(rules) = known.rules else { return Menu::default() };
    let has_victim = !known.newly_dead().is_empty();
    let notes = [
        (true, "with someone…", NoteKind::With),
        (true, "alone in a room…", NoteKind::Alone),
        (rules.cameras, "camera showed someone…", NoteKind::Camera),
        (rules.examine > 0 && has_victim, "examined the body…", NoteKind::Died),
        (rules.medic && has_victim, "death, as the medic…", NoteKind::Vitals),
        (rules.tracker, "position, as the tracker…", NoteKind::Tracked),
    ];
    let note = |(_, label, kind)| {
        Item::new(label, Choice::DraftNote(NoteDraft { kind, who: None, tick: None, is_premise }))
    };
    let role = |role: SpecialRole| {
        Item::new(format!("I am the {}", role.name()), finished(Claim::Role(role), is_premise))
    };
    let charges =
        [("kill, seen…", StatementKind::SawKill), ("vent, seen…", StatementKind::SawVent)];
    let charge = |(label, kind)| Item::new(label, Choice::Draft(Draft::new(kind)));
    let items = (notes.into_iter().filter(|it| it.0).map(note))
        .chain(charges.into_iter().filter(|_| !is_premise).map(charge))
        .chain(SpecialRole::ALL.into_iter().filter(|&it| rules.has(it)).map(role));
    Menu::picker("Claim what? It need not be true.", items.collect())
}

/// Asks for the draft's next part.
pub(super) fn next_part(draft: NoteDraft, known: &Knowledge) -> Choice {
    let with_who = |who| Choice::DraftNote(NoteDraft { who: Some(who), ..draft });
    let with_tick = |tick| Choice::DraftNote(NoteDraft { tick: Some(tick), ..draft });
    let done = |claim| finished(claim, draft.is_premise);
    let victims = known.newly_dead();
    let menu = match (draft.kind, draft.who, draft.tick) {
        (NoteKind::Alone, None, _) => return with_who(known.me()),
        (NoteKind::Died | NoteKind::Vitals, None, _) => match victims.first() {
            Some(only) if victims.len() == 1 => return with_who(only),
            _ => players(known, "Whose death?", victims, with_who),
        },
        (_, None, _) => {
            players(known, "About whom?", known.others(Fate::Alive) | victims, with_who)
        }
        (_, Some(who), None) => ticks(known, false, "At which tick?", who, with_tick),
        (NoteKind::Vitals, Some(victim), Some(tick)) => {
            return done(Claim::Vitals { victim, tick });
        }
        (NoteKind::Died, Some(victim), Some(tick)) => return done(examined(known, victim, tick)),
        (kind, Some(who), Some(tick)) => {
            let (from, to) = (tick, tick);
            rooms(known, kind, tick, |room| {
                done(match kind {
                    NoteKind::Alone => {
                        Claim::Company { room, from, to, others: SeatSet::EMPTY.into() }
                    }
                    NoteKind::Camera => {
                        Claim::Camera { room, from, to, everyone: SeatSet::EMPTY.with(who).into() }
                    }
                    NoteKind::Tracked => Claim::Tracked { who, room, from, to },
                    _ => Claim::With { who, room, from, to },
                })
            })
        }
    };
    Choice::Open(menu)
}

/// What an examination that ends at this tick would have shown.
fn examined(known: &Knowledge, victim: SeatId, to: Tick) -> Claim {
    let width = if let Rules::Voyage(rules) = known.rules { rules.examine } else { 1 };
    Claim::Died {
        victim,
        from: (to + 1).saturating_sub(width).clamp(known.round_began().min(to), to),
        to,
    }
}

/// The cursor starts where the seat itself was.
fn rooms(known: &Knowledge, kind: NoteKind, tick: Tick, then: impl Fn(RoomId) -> Choice) -> Menu {
    let own = known.route(tick).and_then(|route| route.stays().next()).map(|stay| stay.room);
    let rooms: Vec<RoomId> = match kind {
        NoteKind::Camera => known.map.cameras().to_vec(),
        _ => known.map.room_ids().collect(),
    };
    let item = |&room: &RoomId| {
        Item::room(known, room, then(room)).note(if Some(room) == own {
            "(you were here)"
        } else {
            ""
        })
    };
    let mut menu =
        Menu::picker(format!("Where, at tick {tick}?"), rooms.iter().map(item).collect());
    menu.cursor = rooms.iter().position(|&room| Some(room) == own).or(Some(0));
    menu
}
