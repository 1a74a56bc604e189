//! Whether a claim was false, and if so whether its speaker knew. This reads the whole game.

use super::claims::was_witnessed;
use crate::game::argument::{Fact, Inquiry, is_implied};
use crate::game::{
    Argument, Game, GameEvent, Logged, Premise, Role, RoomId, SeatId, SpecialRole, Statement, Tick,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falsehood {
    /// The speaker's own observations ruled it out. Otherwise it was a mistake.
    pub is_lie: bool,
    pub truth: Truth,
    /// For a lie, a kill of the speaker's since the last meeting: the one nearest to the tick that it
    /// lied about, or else the one that was reported, or else the latest.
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
    /// A list of everyone in a room left this player out.
    Present {
        who: SeatId,
        room: RoomId,
        tick: Tick,
    },
    DiedAt {
        victim: SeatId,
        tick: Tick,
    },
    /// The speaker does not have this special role.
    Lacks(SpecialRole),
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
    let victim = log.iter().rev().find_map(|it| match it.event {
        GameEvent::MeetingCalled { body, .. } => Some(body),
        _ => None,
    });
    let (truth, is_lie) = match claim {
        _ if let Some(truth) = unfounded(game, log, speaker, claim) => (truth, true),
        Statement::Argue(argument) if argument.is_defence() => {
            let (killer, victim, _) =
                kills().find(|it| (it.0, Some(Some(it.1))) == (argument.who, victim))?;
            (Truth::KilledBy { killer, victim }, knows_role(killer))
        }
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
        Statement::Accuse(who) | Statement::Argue(Argument { who, .. })
            if game.role(who) == Role::Crewmate =>
        {
            (Truth::Role(who, Role::Crewmate), knows_role(who))
        }
        _ => return None,
    };
    let began = log.iter().rfind(|it| matches!(it.event, GameEvent::Adjourned { .. }));
    let own = kills().filter(|(killer, _, kill)| {
        *killer == speaker && began.is_none_or(|began| kill.tick > began.tick)
    });
    let own = own.min_by_key(|(_, dead, kill)| {
        let gap = match truth {
            Truth::Elsewhere { who, tick, .. } if who == speaker => kill.tick.abs_diff(tick),
            _ => 0,
        };
        (gap, victim != Some(Some(*dead)))
    });
    Some(Falsehood { is_lie, truth, covers: own.filter(|_| is_lie).map(|it| it.2) })
}

/// The truth behind claims that go beyond the speaker's notes. The log ends with the statement.
fn unfounded(game: &Game, log: &[Logged], speaker: SeatId, statement: Statement) -> Option<Truth> {
    let is_call = |line: &&Logged| matches!(line.event, GameEvent::MeetingCalled { .. });
    let meeting = log.iter().filter(is_call).count().checked_sub(1)?;
    let record = game.meetings().nth(meeting).filter(|_| !statement.is_plain())?;
    let inquiry = Inquiry { map: game.map(), record };
    let known = inquiry.note_facts(speaker, &game.meeting_notes(speaker)[meeting]);
    let mut claimed = inquiry.statement_facts(speaker, statement, Premise::Record);
    claimed.retain(|cited| !is_implied(cited.fact, &known));

    let round = || log.iter().rev().take_while(|line| line.tick >= record.first);
    let room_of = |who, tick| {
        let arrival = round().filter(|line| line.tick <= tick).find_map(|line| match line.event {
            GameEvent::Moved { seat, to: room, .. } | GameEvent::LeftVent { seat, room } => {
                (seat == who).then_some(room)
            }
            _ => None,
        });
        arrival.unwrap_or(game.map().meeting_room())
    };
    let kill = |dead| {
        round().find_map(|line| match line.event {
            GameEvent::Killed { killer, victim, .. } if victim == dead => Some((killer, line.tick)),
            _ => None,
        })
    };
    let truth = |fact| match fact {
        Fact::At { who, room: claimed, from, to } => {
            let alive = (from..=to).filter(|&tick| kill(who).is_none_or(|it| tick < it.1));
            let mut rooms = alive.map(|tick| (room_of(who, tick), tick));
            rooms.find(|it| it.0 != claimed).map(|(room, tick)| Truth::Elsewhere {
                who,
                room,
                tick,
            })
        }
        Fact::Only { room, from, to, everyone } => (from..=to).find_map(|tick| {
            let who = (record.living - everyone).iter().find(|&who| room_of(who, tick) == room)?;
            Some(Truth::Present { who, room, tick })
        }),
        Fact::Death { victim, from, to } => {
            let (_, tick) = kill(victim).filter(|it| !(from..=to).contains(&it.1))?;
            Some(Truth::DiedAt { victim, tick })
        }
        Fact::Killer { killer: blamed, victim } => kill(victim)
            .filter(|it| it.0 != blamed)
            .map(|(killer, _)| Truth::KilledBy { killer, victim }),
        Fact::Side { who, role } => {
            (game.role(who) != role).then(|| Truth::Role(who, game.role(who)))
        }
        Fact::Holds { role, .. } => Some(Truth::Lacks(role)),
        Fact::Near { .. } | Fact::Light { .. } => None,
    };
    let told = claimed.iter().find_map(|cited| truth(cited.fact));
    told.or((!claimed.is_empty()).then_some(Truth::Unseen))
}
