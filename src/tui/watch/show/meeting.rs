//! A meeting as the show has it: what was said, which of it was a lie, and what the crew makes of it.

use std::cmp::Reverse;
use std::sync::Arc;

use ratatui::text::{Line, Span};

use super::suspicions::Suspicions;
use super::whereabouts::Whereabouts;
use crate::arena::Simulation;
use crate::debug::Session;
use crate::game::analysis::{Knowledge, Verdict, check_claim};
use crate::game::{GameEvent, Logged, Map, Narrator, Record, SeatId, SeatSet};
use crate::tui::seat::{conclusion, opening};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;

/// Its spaces do not break, so that the mark stays whole where a line wraps.
const LIE: &str = "\u{a0}✗\u{a0}lie\u{a0}";

/// What is wrong with a line.
enum Flaw {
    /// With the truth behind it.
    Lie(String),
    /// What the crewmate who is followed knows to the contrary.
    Contradicted(String),
}

pub(super) struct Meeting {
    pub record: Arc<Record>,
    /// By line.
    flaws: Vec<Option<Flaw>>,
    /// Each choice with its voters, the most chosen first.
    ballots: Vec<(Option<SeatId>, SeatSet)>,
    pub whereabouts: Whereabouts,
    pub suspicions: Suspicions,
}

impl Meeting {
    /// The last meeting in `log`. With the roles hidden, it is checked against what is `known`.
    pub(super) fn new(
        session: &Session,
        simulation: &Simulation,
        log: &[Logged],
        known: Option<&Knowledge>,
    ) -> Option<Self> {
        let game = simulation.game();
        let is_call = |logged: &Logged| matches!(logged.event, GameEvent::MeetingCalled { .. });
        let call = log.iter().rposition(is_call)?;
        let record =
            Arc::clone(game.meetings().nth(log[..call].iter().filter(|it| is_call(it)).count())?);
        let (mut flaws, mut ballots) = (Vec::new(), Vec::<(Option<SeatId>, SeatSet)>::new());
        for (line, logged) in log.iter().enumerate().skip(call) {
            match logged.event {
                GameEvent::Said { seat, statement } if let Some(known) = known => {
                    flaws.push(match check_claim(known, seat, statement) {
                        Some(Verdict::Contradicted(why)) => {
                            Some(Flaw::Contradicted(why.describe_to_watcher(known)))
                        }
                        _ => None,
                    });
                }
                GameEvent::Said { .. } => {
                    let claim = session.target().false_claim(line);
                    flaws.push(claim.filter(|it| it.is_lie).map(|it| Flaw::Lie(it.truth)));
                }
                GameEvent::Voted { seat, against } => {
                    match ballots.iter_mut().find(|it| it.0 == against) {
                        Some((_, voters)) => *voters = voters.with(seat),
                        None => ballots.push((against, SeatSet::EMPTY.with(seat))),
                    }
                }
                _ => {}
            }
        }
        ballots.sort_by_key(|(_, voters)| Reverse(voters.len()));
        Some(Self {
            flaws,
            ballots,
            whereabouts: Whereabouts::new(
                game.map(),
                &record,
                known.is_none().then_some(&log[..call]),
            ),
            suspicions: match known {
                Some(_) => Suspicions::default(),
                None => Suspicions::new(simulation, &record),
            },
            record,
        })
    }

    /// `name` gives a speaker's name.
    pub(super) fn transcript(
        &self,
        map: &Map,
        name: impl Fn(SeatId) -> Line<'static>,
        theme: &Theme,
    ) -> Vec<Row<usize>> {
        let narrator = Narrator::new(map, None);
        let mut rows = vec![
            Row::new(0, theme.prose_in(&opening(&self.record, narrator), Tone::Warning)).wrapped(0),
        ];
        for (said, flaw) in self.record.lines.iter().zip(&self.flaws) {
            let is_latest = rows.len() == self.flaws.len() && self.ballots.is_empty();
            let number = theme.span(
                format!("{:>2} ", said.number),
                if is_latest { Tone::Key } else { Tone::Faint },
            );
            let mut line = Line::from(number);
            line.extend(name(said.speaker));
            line.push_span(theme.span(": ", Tone::Muted));
            line.extend(
                theme.prose_in(&said.words, if is_latest { Tone::Strong } else { Tone::Plain }),
            );
            line.extend(
                conclusion(said, None, narrator)
                    .into_iter()
                    .flat_map(|it| theme.prose_in(&it, Tone::Accent)),
            );
            match flaw {
                Some(Flaw::Lie(truth)) => {
                    line.extend([Span::raw(" "), theme.badge("", Tone::Danger).content(LIE)]);
                    line.extend(theme.prose_in(&format!(" {truth}"), Tone::Danger));
                }
                Some(Flaw::Contradicted(why)) => {
                    line.extend(theme.prose_in(&format!(" ✗ {why}"), Tone::Danger))
                }
                None => {}
            }
            rows.push(Row::new(rows.len(), line).wrapped(3));
        }
        for tally in self.tally(narrator) {
            rows.push(
                Row::new(rows.len(), theme.prose_in(&format!("   {tally}"), Tone::Warning))
                    .wrapped(5),
            );
        }
        rows
    }

    pub(super) fn tally(&self, narrator: Narrator) -> impl Iterator<Item = String> {
        self.ballots.iter().map(move |&(against, voters)| {
            let choice = against.map_or("to skip".to_owned(), |seat| format!("against {seat}"));
            format!("{} {choice}: {}", voters.len(), narrator.names(voters))
        })
    }
}
