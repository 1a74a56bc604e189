//! The turning points of a game, each tied to the decision behind it.

use crate::game::{Answer, Game, GameEvent, Logged, Narrator, SeatId, SeatSet, Statement, Tick};
use crate::tui::theme::Tone;

pub(super) struct Point {
    /// Where it is in the game's log.
    pub line: usize,
    /// Where in the log the choice that brought it about is.
    pub decision: usize,
    pub tick: Tick,
    pub text: String,
    pub tone: Tone,
    /// Whether it was done to the human.
    pub is_personal: bool,
}

/// Whom this event is a vote against.
fn vote_against(event: GameEvent) -> Option<SeatId> {
    match event {
        GameEvent::Voted { against, .. } => against,
        GameEvent::Answered { answer: Answer::Agree, accused, .. } => Some(accused),
        _ => None,
    }
}

pub(super) fn points(game: &Game, human: SeatId) -> Vec<Point> {
    let narrator = Narrator::new(game.map(), Some(human));
    let log = game.log();
    let mut living_crew = game.seats().collect::<SeatSet>() - game.impostors();
    let point = |(line, logged): (usize, &Logged)| {
        let event = logged.event;
        if let GameEvent::Killed { victim: gone, .. } | GameEvent::Expelled { seat: gone, .. } =
            event
        {
            living_crew = living_crew.without(gone);
        }
        // What a ghost or an impostor sees changes nothing.
        let logged = &Logged { witnesses: logged.witnesses & living_crew, ..*logged };
        let is_personal = event.subject() == Some(human) && event.actor() != Some(human);
        let mut text = narrator.logged(logged);
        let mut decision = line;
        let tone = match event {
            GameEvent::Killed { .. } => Tone::Danger,
            GameEvent::MeetingCalled { .. }
            | GameEvent::Accused { .. }
            | GameEvent::Sabotaged { .. } => Tone::Plain,
            GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. }
                if !logged.witnesses.is_empty() =>
            {
                Tone::Plain
            }
            GameEvent::Expelled { seat, role } => {
                decision = deciding_vote(&log[..line], seat, human)?;
                if role.is_none() {
                    text += &format!(": {}", game.role(seat).with_article());
                }
                Tone::Warning
            }
            GameEvent::Said { seat, statement } => match statement {
                Statement::Accuse(_) if is_personal => Tone::Muted,
                Statement::SawKill { .. } | Statement::SawVent { .. }
                    if !was_seen(&log[..line], seat, statement) =>
                {
                    text += " A lie.";
                    Tone::Muted
                }
                Statement::SawKill { .. } | Statement::SawVent { .. } if is_personal => Tone::Muted,
                _ => return None,
            },
            _ if vote_against(event) == Some(human) => Tone::Warning,
            _ => return None,
        };
        let is_personal = is_personal && !matches!(event, GameEvent::MeetingCalled { .. });
        Some(Point { line, decision, tick: logged.tick, text, tone, is_personal })
    };
    log.iter().enumerate().filter_map(point).collect()
}

/// Whether the speaker did see the kill or the use of a vent that it tells of.
fn was_seen(log: &[Logged], speaker: SeatId, claim: Statement) -> bool {
    log.iter().filter(|line| line.witnesses.contains(speaker)).any(|line| match line.event {
        GameEvent::Killed { killer, victim, .. } => claim == Statement::SawKill { killer, victim },
        GameEvent::EnteredVent { seat: who, room } | GameEvent::LeftVent { seat: who, room } => {
            claim == Statement::SawVent { who, room }
        }
        _ => false,
    })
}

/// The last bot's vote in the ballot that has just gone against a player; else the human's.
fn deciding_vote(log: &[Logged], expelled: SeatId, human: SeatId) -> Option<usize> {
    let opens = |line: &Logged| {
        matches!(line.event, GameEvent::MeetingCalled { .. } | GameEvent::Accused { .. })
    };
    let ballot = log.iter().rposition(opens)?..log.len();
    let votes = ballot.filter(|&line| vote_against(log[line].event) == Some(expelled));
    votes.max_by_key(|&line| (log[line].event.actor() != Some(human), line))
}
