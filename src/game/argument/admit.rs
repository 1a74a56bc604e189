//! Whether a statement may be made. It is never refused for being false.

use super::check::Proof;
use super::facts::Inquiry;
use crate::game::action::require;
use crate::game::{Claim, Refusal, RoomId, SeatId, SeatSet, SpecialRole, Statement, VoyageRules};

/// An argument comes with its proof. `seated` is everyone who has a seat, alive or not.
pub(crate) fn admit(
    inquiry: Inquiry,
    rules: &VoyageRules,
    seated: SeatSet,
    speaker: SeatId,
    statement: Statement,
) -> Result<Option<Proof>, Refusal> {
    let Inquiry { map, record } = inquiry;
    let is_real = (statement.named() - seated).is_empty()
        && statement.room().is_none_or(|room| room.index() < map.room_count())
        && statement.tick().is_none_or(|tick| tick <= record.last);
    require(statement.is_plain() || rules.testimony, Refusal::SwitchedOff)?;
    require(is_real, Refusal::Unheard)?;
    for claim in statement.claims() {
        admit_claim(inquiry, rules, speaker, claim)?;
    }
    let mut proof = None;
    match statement {
        Statement::Tell(claims) => require(!claims.is_empty(), Refusal::NoAnswer)?,
        Statement::AskRoute { who, since } => {
            require(who != speaker, Refusal::Oneself)?;
            require(record.living.contains(who), Refusal::NotAtMeeting)?;
            require((record.first..=record.last).contains(&since), Refusal::NotThisRound)?;
        }
        Statement::Argue(argument) => {
            require(rules.grounds, Refusal::SwitchedOff)?;
            proof = Some(inquiry.check(speaker, argument)?);
        }
        _ => {}
    }
    let is_repeat = || match &proof {
        Some(proof) => inquiry.is_on_record(proof),
        None => is_repeat(inquiry, speaker, statement),
    };
    require(!rules.open_floor || !is_repeat(), Refusal::Repeated)?;
    Ok(proof)
}

fn admit_claim(
    Inquiry { map, record }: Inquiry,
    rules: &VoyageRules,
    speaker: SeatId,
    claim: Claim,
) -> Result<(), Refusal> {
    let is_allowed = match claim {
        Claim::SawTask { .. } => rules.visible_tasks,
        Claim::Died { .. } => rules.examine > 0,
        Claim::SawBody { .. } | Claim::Camera { .. } => rules.cameras,
        Claim::Logged { .. } => rules.door_log > 0,
        Claim::Role(role) => rules.has(role),
        Claim::Vitals { .. } => rules.has(SpecialRole::Medic),
        Claim::Tracked { .. } => rules.has(SpecialRole::Tracker),
        _ => true,
    };
    require(is_allowed, Refusal::SwitchedOff)?;
    let exists = |room: RoomId| room.index() < map.room_count();
    let is_real = match claim {
        Claim::SawGo { from, to, .. } | Claim::Logged { from, to, .. } => {
            exists(from) && map.exits(from).contains(&to)
        }
        Claim::SawBody { room, .. } | Claim::Camera { room, .. } => map.cameras().contains(&room),
        _ => claim.room().is_none_or(exists),
    };
    require(is_real, Refusal::NoSuchPlace)?;
    let is_recent = |(from, to)| record.first <= from && from <= to && to <= record.last;
    require(claim.ticks().is_none_or(is_recent), Refusal::NotThisRound)?;
    require((claim.named() - record.aboard()).is_empty(), Refusal::NotThisRound)?;
    if let Claim::SawKill { victim, .. }
    | Claim::Died { victim, .. }
    | Claim::SawBody { victim, .. }
    | Claim::Vitals { victim, .. } = claim
    {
        require(record.victims.contains(victim), Refusal::NotAVictim)?;
    }
    let is_machines = matches!(claim, Claim::Logged { .. } | Claim::Camera { .. });
    require(is_machines || !claim.named().contains(speaker), Refusal::Oneself)
}

fn is_repeat(Inquiry { record, .. }: Inquiry, speaker: SeatId, statement: Statement) -> bool {
    let said_by = |who| {
        record.lines.iter().filter(move |line| line.speaker == who).map(|line| line.statement)
    };
    match statement {
        Statement::AskRoute { who, since } => {
            let was_asked = record.lines.iter().any(|line| {
                matches!(line.statement, Statement::AskRoute { who: asked, since: from }
                    if asked == who && from <= since)
            });
            was_asked
                || said_by(who).any(|it| {
                    matches!(it, Statement::Route(route) if route.first_tick() <= since
                        && route.stays().any(|stay| stay.to == record.last))
                })
        }
        Statement::Route(_) | Statement::Tell(_) => {
            let earlier: Vec<_> = said_by(speaker).flat_map(Statement::claims).collect();
            statement.claims().iter().all(|claim| earlier.contains(claim))
        }
        _ => said_by(speaker).any(|earlier| earlier == statement),
    }
}
