//! The turning points of a game, each tied to the decision behind it.

use super::claims::was_witnessed;
use super::honesty::falsehood;
use crate::game::{Answer, Game, GameEvent, Logged, Narrator, Role, SeatId, SeatSet, Statement};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TurningPoint {
    /// Its index in the game's log.
    pub line: usize,
    /// The index of the choice that brought it about.
    pub decision: usize,
    /// The log's line, with only living crewmates as witnesses: nobody else's view changes a game.
    pub logged: Logged,
    /// Whether it was done to the player for whom the points were chosen.
    pub is_personal: bool,
    /// Whether it is a lie: a kill or a vent that the speaker did not see, or a claim beyond its notes.
    pub is_lie: bool,
    /// An expelled player's role, if the game did not announce it.
    pub hidden_role: Option<Role>,
    /// For a statement, the words in which it was made.
    pub words: Option<String>,
}

impl TurningPoint {
    pub(crate) fn describe(&self, narrator: Narrator) -> String {
        let text = narrator.quoting(self.words.as_deref()).logged(&self.logged);
        match self.hidden_role {
            Some(role) => format!("{text}: {}", role.with_article()),
            None if self.is_lie => format!("{text} A lie."),
            None => text,
        }
    }
}

/// Kills, sabotage, reports, expulsions, lies, the arguments that carried a vote, and every
/// accusation or vote against `viewer`.
pub(crate) fn turning_points(game: &Game, viewer: Option<SeatId>) -> Vec<TurningPoint> {
    let log = game.log();
    let is_viewer = |seat: Option<SeatId>| seat.is_some() && seat == viewer;
    let mut living_crew = game.seats().collect::<SeatSet>() - game.impostors();
    let point = |(line, logged): (usize, &Logged)| {
        let event = logged.event;
        if let GameEvent::Killed { victim: gone, .. } | GameEvent::Expelled { seat: gone, .. } =
            event
        {
            living_crew = living_crew.without(gone);
        }
        let mut point = TurningPoint {
            line,
            decision: line,
            logged: Logged { witnesses: logged.witnesses & living_crew, ..*logged },
            is_personal: is_viewer(event.subject())
                && !is_viewer(event.actor())
                && !matches!(event, GameEvent::MeetingCalled { .. }),
            is_lie: false,
            hidden_role: None,
            words: game.line_at(line).map(|said| said.words.clone()),
        };
        let matters = match event {
            GameEvent::Killed { .. }
            | GameEvent::MeetingCalled { .. }
            | GameEvent::Accused { .. }
            | GameEvent::Sabotaged { .. } => true,
            GameEvent::EnteredVent { .. } | GameEvent::LeftVent { .. } => {
                !point.logged.witnesses.is_empty()
            }
            GameEvent::Expelled { seat, role } => {
                point.decision = deciding_vote(&log[..line], seat, viewer, game.impostors())?;
                point.hidden_role = role.is_none().then(|| game.role(seat));
                true
            }
            GameEvent::Said { seat, statement } => match statement {
                Statement::Accuse(_) => point.is_personal,
                Statement::SawKill { .. } | Statement::SawVent { .. } => {
                    point.is_lie = !was_witnessed(&log[..line], seat, statement);
                    point.is_lie || point.is_personal
                }
                _ if statement.is_plain() => false,
                _ => {
                    let is_false = falsehood(game, line).is_some_and(|it| it.is_lie);
                    point.is_lie = is_false && !statement.claims().is_empty();
                    point.is_personal = viewer.is_some_and(|it| statement.accused().contains(it));
                    point.is_lie || point.is_personal || carries_the_vote(&log[line..])
                }
            },
            _ => is_viewer(vote_against(event)),
        };
        matters.then_some(point)
    };
    log.iter().enumerate().filter_map(point).collect()
}

/// Whether the first line is the last argument against a player whom its meeting then ejects.
fn carries_the_vote(log: &[Logged]) -> bool {
    let accused = |line: &Logged| match line.event {
        GameEvent::Said { statement: Statement::Argue(it), .. } if !it.is_defence() => Some(it.who),
        _ => None,
    };
    let Some(who) = accused(&log[0]) else { return false };
    let is_last = |line: &&Logged| {
        accused(line) != Some(who) && !matches!(line.event, GameEvent::Adjourned { .. })
    };
    let mut rest = log[1..].iter().take_while(is_last);
    rest.any(|line| matches!(line.event, GameEvent::Expelled { seat, .. } if seat == who))
}

/// Whom this event is a vote against.
pub(super) fn vote_against(event: GameEvent) -> Option<SeatId> {
    match event {
        GameEvent::Voted { against, .. } => against,
        GameEvent::Answered { answer: Answer::Agree, accused, .. } => Some(accused),
        _ => None,
    }
}

/// The last vote for an expulsion that has just happened, and a crewmate's if there is one, since an
/// impostor's shows no belief. The viewer's own is the last resort, as it needs no explanation.
fn deciding_vote(
    log: &[Logged],
    expelled: SeatId,
    viewer: Option<SeatId>,
    impostors: SeatSet,
) -> Option<usize> {
    let opens = |line: &Logged| {
        matches!(line.event, GameEvent::MeetingCalled { .. } | GameEvent::Accused { .. })
    };
    let ballot = log.iter().rposition(opens)?..log.len();
    let votes = ballot.filter(|&line| vote_against(log[line].event) == Some(expelled));
    votes.max_by_key(|&line| {
        let voter = log[line].event.actor();
        (voter != viewer, voter.is_some_and(|it| !impostors.contains(it)), line)
    })
}
