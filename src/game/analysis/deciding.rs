//! The moments that decided a finished game. The choice of them is a judgement, and what is said
//! of each is only what the log shows.

use std::cmp::Reverse;
use std::ops::Range;

use super::turning_points::{TurningPoint, turning_points};
use crate::files::counted;
use crate::game::english::capitalise;
use crate::game::{
    Ending, Game, GameEvent, Logged, Narrator, Role, Rules, SeatId, SeatSet, Statement,
};

const MOMENTS: usize = 3;

/// A finished game, as one of its players looks back on it.
#[derive(Clone, Copy)]
pub(crate) struct Hindsight<'a> {
    pub game: &'a Game,
    pub viewer: SeatId,
    /// The first line of the log from which the person played the seat.
    pub since: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Highlight {
    /// Its index in the game's log.
    pub line: usize,
    /// The index of the choice that brought it about.
    pub decision: usize,
    pub text: String,
}

/// How much a moment counts, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    KillDespiteCrewWin,
    VoteDespiteResult,
    Kill,
    FailedVote,
    WitnessedOrOwnDeath,
    CaseForEjection,
    CaughtInTheAct,
    LastFailedVote,
    Ejection,
    Finish,
}

/// A voter, and whom it voted against.
type Ballot = (SeatId, Option<SeatId>);

impl<'a> Hindsight<'a> {
    /// At most three, in the order in which they happened.
    pub(crate) fn deciding_moments(self) -> Vec<Highlight> {
        let points = turning_points(self.game, Some(self.viewer));
        let mut moments: Vec<_> = points.iter().flat_map(|it| self.weigh(it, &points)).collect();
        moments.extend(self.failed_votes());
        moments.extend(self.finish().map(|moment| (Weight::Finish, moment)));
        moments.sort_by_key(|(weight, moment)| Reverse((*weight, moment.line)));
        let mut chosen: Vec<_> = moments.into_iter().take(MOMENTS).map(|it| it.1).collect();
        chosen.sort_by_key(|moment| moment.line);
        chosen
    }

    /// The viewer's own death or ejection.
    pub(crate) fn own_end(self) -> Option<Highlight> {
        let points = turning_points(self.game, Some(self.viewer));
        let end = points.iter().find(|it| departure(&it.logged) == Some(self.viewer))?;
        self.weigh(end, &points).pop().map(|it| it.1)
    }

    /// The person is "you" only for what happened while they played.
    pub(super) fn narrator(self, line: usize) -> Narrator<'a> {
        Narrator::new(self.game.map(), (line >= self.since).then_some(self.viewer))
    }

    pub(super) fn name(self, seat: SeatId, line: usize) -> String {
        self.narrator(line).names(SeatSet::EMPTY.with(seat))
    }

    /// "Red (an impostor)", or "you".
    pub(super) fn name_and_role(self, seat: SeatId, line: usize) -> String {
        match seat == self.viewer && line >= self.since {
            true => self.name(seat, line),
            false => format!("{seat} ({})", self.game.role(seat).with_article()),
        }
    }

    fn winner(self) -> Option<Role> {
        self.game.ending().and_then(Ending::winner)
    }

    fn weigh(self, point: &TurningPoint, points: &[TurningPoint]) -> Vec<(Weight, Highlight)> {
        let (line, decision) = (point.line, point.decision);
        let (standing, is_last) = self.standing(line);
        let weigh = |weight| if is_last { Weight::Finish } else { weight };
        match point.logged.event {
            GameEvent::Killed { killer, victim, .. } => {
                let weight = match self.winner() {
                    Some(Role::Crewmate) if !point.logged.witnesses.is_empty() => {
                        let verdict = self.game.log()[line..].iter().find(|it| is_verdict(it));
                        match verdict.map(|it| it.event) {
                            Some(GameEvent::Expelled { seat, .. }) if seat == killer => {
                                Weight::CaughtInTheAct
                            }
                            _ => Weight::WitnessedOrOwnDeath,
                        }
                    }
                    Some(Role::Crewmate) => Weight::KillDespiteCrewWin,
                    _ if victim == self.viewer => Weight::WitnessedOrOwnDeath,
                    _ => Weight::Kill,
                };
                let is_early = victim == self.viewer
                    && matches!(self.game.rules(), Rules::Voyage(_))
                    && self.meeting_before(line).is_empty();
                let when = if is_early { ", before any meeting" } else { "" };
                let text =
                    format!("{}{when}. {standing}", self.narrator(line).logged(&point.logged));
                vec![(weigh(weight), Highlight { line, decision, text })]
            }
            GameEvent::Expelled { seat, .. } => {
                let ballots = self.ballots(line);
                let votes = ballots.iter().filter(|ballot| ballot.1 == Some(seat)).count();
                let tally = match ballots.len() {
                    0 => String::new(),
                    all => format!(", with {votes} of {all} ballots"),
                };
                let (who, other) = (self.name_and_role(seat, line), self.ballot_advice(line));
                let text = format!("The vote ejected {who}{tally}. {standing}{other}");
                let ejection = Highlight { line, decision, text };
                if self.winner() == Some(self.game.role(seat)) {
                    return vec![(Weight::VoteDespiteResult, ejection)];
                }
                let case =
                    self.first_case(seat, line, points).map(|it| (Weight::CaseForEjection, it));
                case.into_iter().chain([(weigh(Weight::Ejection), ejection)]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A sentence on who was left after a line, and whether that ended the game.
    fn standing(self, line: usize) -> (String, bool) {
        let (before, after) = self.game.log().split_at(line + 1);
        let left =
            self.game.seats().collect::<SeatSet>() - before.iter().filter_map(departure).collect();
        let impostors = (left & self.game.impostors()).len();
        let is_by_head_count = matches!(
            self.game.ending(),
            Some(Ending::Parity | Ending::CrewGone | Ending::ImpostorsExpelled)
        );
        let is_last = is_by_head_count && after.iter().find_map(departure).is_none();
        let (crew, end) =
            (left.len() - impostors, if is_last { ", and ended the game" } else { "" });
        let sentence = match (crew, impostors) {
            (0, _) => format!("That left no crewmate{end}."),
            (_, 0) => format!("That left no impostor{end}."),
            _ => format!(
                "That left {} and {}{end}.",
                counted(crew, "crewmate"),
                counted(impostors, "impostor")
            ),
        };
        (sentence, is_last)
    }

    /// The lines of the meeting that a line belongs to, up to that line. Empty in classic.
    pub(super) fn meeting_before(self, line: usize) -> Range<usize> {
        let is_call = |logged: &Logged| matches!(logged.event, GameEvent::MeetingCalled { .. });
        self.game.log()[..line].iter().rposition(is_call).unwrap_or(line)..line
    }

    fn ballots(self, verdict: usize) -> Vec<Ballot> {
        let ballot = |logged: &Logged| match logged.event {
            GameEvent::Voted { seat, against } => Some((seat, against)),
            _ => None,
        };
        self.game.log()[self.meeting_before(verdict)].iter().filter_map(ballot).collect()
    }

    fn ballot_advice(self, verdict: usize) -> String {
        self.better_ballot(verdict).map_or_else(String::new, |sentence| format!(" {sentence}"))
    }

    /// A sentence on a ballot that would have served the person's side better. Ballots are secret,
    /// so the others would have stayed as they were.
    pub(super) fn better_ballot(self, verdict: usize) -> Option<String> {
        let ballots = self.ballots(verdict);
        let own = ballots.iter().find(|ballot| ballot.0 == self.viewer);
        let &(_, cast) = own.filter(|_| self.meeting_before(verdict).start >= self.since)?;
        let result = |choice| {
            let choices = ballots.iter().map(|it| if it.0 == self.viewer { choice } else { it.1 });
            plurality(&choices.collect::<Vec<_>>())
        };
        let worth = |ejected: Option<SeatId>| match ejected {
            Some(seat) if self.game.role(seat) == self.game.role(self.viewer) => -1,
            Some(_) => 1,
            None => 0,
        };
        let others = ballots.iter().map(|ballot| ballot.0).filter(|&seat| seat != self.viewer);
        // Of choices that are worth the same the last is taken, so a skip goes before a stray vote.
        let best =
            others.map(Some).chain([None, cast]).max_by_key(|&it| worth(result(it))).flatten();
        let effect = match (result(best), result(cast)) {
            _ if best == cast => return None,
            (Some(seat), _) if best == Some(seat) => {
                format!("ejected that {}", self.game.role(seat))
            }
            (Some(seat), _) => format!("ejected {}", self.name_and_role(seat, verdict)),
            (None, saved) => {
                format!("saved {}", self.narrator(verdict).names(saved.into_iter().collect()))
            }
        };
        let ballot = |choice: Option<SeatId>| {
            choice.map_or("to skip".to_owned(), |seat| format!("against {seat}"))
        };
        let cast = cast
            .map_or(ballot(None), |seat| format!("against {}", self.name_and_role(seat, verdict)));
        Some(format!("You voted {cast}; a vote {} would have {effect}.", ballot(best)))
    }

    /// The first grounds that a meeting heard against the player whom it ejected, or else the
    /// first bare accusation.
    fn first_case(
        self,
        ejected: SeatId,
        verdict: usize,
        points: &[TurningPoint],
    ) -> Option<Highlight> {
        let charges =
            self.meeting_before(verdict).filter_map(|line| Some((line, self.game.line_at(line)?)));
        let charges = charges.filter(|(_, said)| said.statement.accused().contains(ejected));
        let (line, said) =
            charges.min_by_key(|(_, said)| matches!(said.statement, Statement::Accuse(_)))?;
        let what = match said.statement {
            Statement::Accuse(_) => "made the meeting's first accusation",
            _ => "gave the meeting's first grounds",
        };
        let (speaker, accused) = (self.name_and_role(said.speaker, line), self.name(ejected, line));
        let is_lie = points.iter().any(|point| point.line == line && point.is_lie);
        let verdict = if is_lie { " It was a lie." } else { "" };
        let text =
            capitalise(format!("{speaker} {what} against {accused}: “{}”{verdict}", said.words));
        Some(Highlight { line, decision: line, text })
    }

    /// The meetings that ejected nobody.
    fn failed_votes(self) -> impl Iterator<Item = (Weight, Highlight)> {
        let log = self.game.log();
        let last_verdict = log.iter().rposition(is_verdict);
        log.iter().enumerate().filter_map(move |(line, logged)| {
            let GameEvent::NobodyExpelled { .. } = logged.event else { return None };
            let ballots = self.ballots(line);
            let votes = |seat| ballots.iter().filter(|ballot| ballot.1 == Some(seat)).count();
            let nearest = self.game.impostors().iter().max_by_key(|&seat| votes(seat))?;
            let miss = match votes(nearest) {
                0 => "No ballot named an impostor.".to_owned(),
                votes => capitalise(format!("{} had {votes} of {} ballots.", self.name_and_role(nearest, line), ballots.len())),
            };
            // The ballot to ask about is a crewmate's that let the impostors go.
            let is_miss = |at: &usize| matches!(log[*at].event, GameEvent::Voted { seat, against }
                if seat != self.viewer && self.game.role(seat) == Role::Crewmate && against != Some(nearest));
            let decision = self.meeting_before(line).rfind(is_miss).unwrap_or(line);
            let weight = match self.winner() {
                Some(Role::Crewmate) => Weight::VoteDespiteResult,
                _ if Some(line) == last_verdict => Weight::LastFailedVote,
                _ => Weight::FailedVote,
            };
            let text = format!("{}. {miss}{}", self.narrator(line).event(&logged.event), self.ballot_advice(line));
            Some((weight, Highlight { line, decision, text }))
        })
    }

    /// What ended the game, if that was no death.
    fn finish(self) -> Option<Highlight> {
        use GameEvent::{Finished, Repaired, Sabotaged, WrittenOff};
        let log = self.game.log();
        let (line, sequel) = match self.game.ending()? {
            Ending::Meltdown => (
                log.iter().rposition(|it| matches!(it.event, Sabotaged { .. }))?,
                "It was not fixed in time, and melted down.",
            ),
            Ending::WorkDone => (
                log.iter().rposition(|it| {
                    matches!(it.event, Finished { .. } | Repaired { .. } | WrittenOff { .. })
                })?,
                "That was the last of the crew's work.",
            ),
            _ => return None,
        };
        let text = format!("{}. {sequel}", self.narrator(line).event(&log[line].event));
        Some(Highlight { line, decision: line, text })
    }
}

fn departure(logged: &Logged) -> Option<SeatId> {
    match logged.event {
        GameEvent::Killed { victim: seat, .. } | GameEvent::Expelled { seat, .. } => Some(seat),
        _ => None,
    }
}

pub(super) fn is_verdict(logged: &Logged) -> bool {
    matches!(logged.event, GameEvent::NobodyExpelled { .. } | GameEvent::Expelled { .. })
}

/// Whom these ballots eject.
fn plurality(choices: &[Option<SeatId>]) -> Option<SeatId> {
    let votes = |choice| choices.iter().filter(|&&other| other == choice).count();
    let leader = *choices.iter().max_by_key(|&&choice| votes(choice))?;
    leader.filter(|_| choices.iter().all(|&other| other == leader || votes(other) < votes(leader)))
}
