//! Whether a claim was false, and if so whether its speaker knew. This reads the whole game.

use super::claims::was_witnessed;
use crate::game::{Game, GameEvent, Logged, Role, RoomId, SeatId, Statement, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falsehood {
    /// The speaker's own observations ruled it out. Otherwise it was a mistake.
    pub is_lie: bool,
    pub truth: Truth,
    /// For a lie, the speaker's latest kill since the last meeting.
    pub covers: Option<Logged>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    Elsewhere {
        who: SeatId,
        room: RoomId,
        tick: Tick,
    },
    KilledBy {
        killer: SeatId,
        victim: SeatId,
    },
    /// The speaker saw no such thing, whether or not it happened.
    Unseen,
    Role(SeatId, Role),
}

/// `None` unless the line of the log is a claim, and false.
pub(crate) fn falsehood(game: &Game, line: usize) -> Option<Falsehood> {
    let log = game.log().get(..=line)?;
    let (speaker, claim) = match log[line].event {
        GameEvent::Said { seat, statement } => (seat, statement),
        GameEvent::Accused { accuser, accused, .. } => (accuser, Statement::Accuse(accused)),
        _ => return None,
    };
    let noticed = || log.iter().filter_map(|it| it.noticed_by(speaker));
    let kills = || {
        log.iter().rev().filter_map(|it| match it.event {
            GameEvent::Killed { killer, victim, .. } => Some((killer, victim, *it)),
            _ => None,
        })
    };
    let elsewhere = |who, room, tick| {
        let rooms =
            || game.sightings(who).iter().filter(move |it| it.tick == tick).map(|it| it.room);
        let real = rooms().next_back().filter(|_| rooms().all(|it| it != room))?;
        Some(Truth::Elsewhere { who, room: real, tick })
    };
    // A classic impostor does not know the others, so only what it did itself tells it of a role.
    let knows_sides = game.role(speaker) == Role::Impostor
        && (matches!(log[line].event, GameEvent::Said { .. }) || kills().any(|it| it.0 == speaker));
    let knows_role = |who| {
        who == speaker
            || knows_sides
            || noticed().any(|it| match it.event {
                GameEvent::Killed { killer: seat, .. }
                | GameEvent::EnteredVent { seat, .. }
                | GameEvent::LeftVent { seat, .. }
                | GameEvent::Finished { seat, visibly: true, .. } => seat == who,
                _ => false,
            })
    };
    let (truth, is_lie) = match claim {
        Statement::WasIn { room, tick } => (elsewhere(speaker, room, tick)?, true),
        Statement::Saw { who, room, tick } => {
            let mut own = game.sightings(speaker).iter();
            let saw = own.any(|it| (it.tick, it.room) == (tick, room) && it.company.contains(who))
                || noticed().any(|it| {
                    matches!(it.event, GameEvent::Moved { seat, from, to }
                        if it.tick == tick && seat == who && (from == room || to == room))
                });
            (!saw).then(|| (elsewhere(who, room, tick).unwrap_or(Truth::Unseen), true))?
        }
        Statement::SawKill { .. } | Statement::SawVent { .. }
            if was_witnessed(log, speaker, claim) =>
        {
            return None;
        }
        Statement::SawKill { killer: blamed, victim } => {
            let real = kills().find(|it| it.1 == victim && it.0 != blamed);
            (real.map_or(Truth::Unseen, |(killer, ..)| Truth::KilledBy { killer, victim }), true)
        }
        Statement::SawVent { .. } => (Truth::Unseen, true),
        Statement::Vouch(who) if game.role(who) == Role::Impostor => {
            (Truth::Role(who, Role::Impostor), knows_role(who))
        }
        Statement::Accuse(who) if game.role(who) == Role::Crewmate => {
            (Truth::Role(who, Role::Crewmate), knows_role(who))
        }
        Statement::Vouch(_) | Statement::Accuse(_) | Statement::Ask { .. } => return None,
    };
    let began = log.iter().rfind(|it| matches!(it.event, GameEvent::Adjourned { .. }));
    let own = kills().find(|(killer, _, kill)| {
        *killer == speaker && began.is_none_or(|began| kill.tick > began.tick)
    });
    Some(Falsehood { is_lie, truth, covers: own.filter(|_| is_lie).map(|it| it.2) })
}
