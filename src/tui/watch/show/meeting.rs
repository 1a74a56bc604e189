//! A meeting as the show has it: what was said, which of it was a lie, and what the crew makes of it.

use std::cmp::Reverse;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::whereabouts::Whereabouts;
use crate::arena::{Attitude, Simulation, Suspicion};
use crate::debug::Session;
use crate::game::{GameEvent, Logged, Map, Narrator, Record, SeatId, SeatSet};
use crate::tui::seat::{conclusion, opening};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 7;
/// A figure and an arrow, and where there is room a space between one cell and the next.
const CELL_WIDTH: u16 = 4;
/// A smaller change gets no arrow.
const LEAST_CHANGE: u8 = 3;

/// Its spaces do not break, so that the mark stays whole where a line wraps.
const LIE: &str = "\u{a0}✗\u{a0}lie\u{a0}";

/// For each listener, what it makes of each other player.
type Suspicions = Vec<(SeatId, Vec<(SeatId, Suspicion)>)>;

pub(super) struct Meeting {
    record: Arc<Record>,
    /// By line, the truth behind a lie.
    lies: Vec<Option<String>>,
    /// Each choice with its voters, the most chosen first.
    ballots: Vec<(Option<SeatId>, SeatSet)>,
    /// Those known to be impostors.
    impostors: SeatSet,
    pub whereabouts: Whereabouts,
    pub suspicions: Suspicions,
    /// As they stood one beat ago.
    pub earlier: Suspicions,
}

impl Meeting {
    /// The last meeting in `log`.
    pub(super) fn new(
        session: &Session,
        simulation: &Simulation,
        log: &[Logged],
        hides_roles: bool,
    ) -> Option<Self> {
        let game = simulation.game();
        let is_call = |logged: &Logged| matches!(logged.event, GameEvent::MeetingCalled { .. });
        let call = log.iter().rposition(is_call)?;
        let record =
            Arc::clone(game.meetings().nth(log[..call].iter().filter(|it| is_call(it)).count())?);
        let (mut lies, mut ballots) = (Vec::new(), Vec::<(Option<SeatId>, SeatSet)>::new());
        for (line, logged) in log.iter().enumerate().skip(call) {
            match logged.event {
                GameEvent::Said { .. } if hides_roles => lies.push(None),
                GameEvent::Said { .. } => {
                    let claim = session.target().false_claim(line);
                    lies.push(claim.filter(|it| it.is_lie).map(|it| it.truth));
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
            lies,
            ballots,
            impostors: if hides_roles { SeatSet::EMPTY } else { game.impostors() },
            whereabouts: Whereabouts::new(
                game.map(),
                &record,
                (!hides_roles).then_some(&log[..call]),
            ),
            suspicions: if hides_roles { Vec::new() } else { suspicions(simulation, &record) },
            earlier: Vec::new(),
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
        for (said, lie) in self.record.lines.iter().zip(&self.lies) {
            let is_latest = rows.len() == self.lies.len() && self.ballots.is_empty();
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
            if let Some(truth) = lie {
                line.extend([
                    Span::raw(" "),
                    Span { content: LIE.into(), ..theme.badge("", Tone::Danger) },
                ]);
                line.extend(theme.prose_in(&format!(" {truth}"), Tone::Danger));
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

    /// The size of the whole grid of suspicions, with its frame.
    pub(super) fn grid_size(&self) -> Size {
        let width = NAME_WIDTH + (CELL_WIDTH + 1) * self.record.living.len() as u16 + 4;
        Size::new(width.max(26), self.suspicions.len() as u16 + 3)
    }

    /// A row for each listener and a column for each player, or for the most suspected that fit.
    pub(super) fn draw_grid(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let rows = usize::from(area.height.saturating_sub(3));
        let note = match self.suspicions.len() {
            all if all > rows => format!("{rows} of {all}"),
            _ => "%".to_owned(),
        };
        let inside = Pane::new("Who suspects whom").note(note).draw(area, buffer, theme);
        let mut suspects: Vec<_> = self.record.living.iter().collect();
        let total = |of| {
            self.suspicions
                .iter()
                .filter_map(|row| held(&self.suspicions, row.0, of))
                .map(|it| u32::from(it.level()))
                .sum::<u32>()
        };
        suspects.sort_by_key(|&seat| Reverse(total(seat)));
        suspects.truncate((inside.width.saturating_sub(NAME_WIDTH) / CELL_WIDTH).into());
        suspects.sort_by_key(|seat| seat.index());

        let gap = if NAME_WIDTH + (CELL_WIDTH + 1) * suspects.len() as u16 <= inside.width {
            " "
        } else {
            ""
        };
        let mut heading = text::pad(Line::default(), NAME_WIDTH);
        for &seat in &suspects {
            let (name, is_impostor) = (theme.name(seat), self.impostors.contains(seat));
            heading.push_span(gap);
            heading.push_span(theme.span(if is_impostor { "◆" } else { " " }, Tone::Impostor));
            heading.push_span(Span::styled(format!("{:.3}", name.content), name.style));
        }
        let lines = self.suspicions.iter().map(|&(listener, _)| {
            let mut line = text::fit(theme.name(listener), NAME_WIDTH);
            line.extend(
                suspects.iter().flat_map(|&seat| [gap.into(), self.cell(listener, seat, theme)]),
            );
            line
        });
        std::iter::once(heading)
            .chain(lines)
            .zip(inside.rows())
            .for_each(|(line, row)| text::put(line, row, buffer));
    }

    fn cell(&self, listener: SeatId, of: SeatId, theme: &Theme) -> Span<'static> {
        let Some(now) = held(&self.suspicions, listener, of) else {
            return theme.span("  · ", Tone::Faint);
        };
        let arrow = match held(&self.earlier, listener, of).map(Suspicion::level) {
            Some(before) if now.level() >= before + LEAST_CHANGE => '▲',
            Some(before) if now.level() + LEAST_CHANGE <= before => '▼',
            _ => ' ',
        };
        let figure = match now {
            Suspicion::Chance(percent) => percent.to_string(),
            Suspicion::Attitude(Attitude::Distrusted) => "yes".to_owned(),
            Suspicion::Attitude(Attitude::Trusted) => "no".to_owned(),
            Suspicion::Attitude(Attitude::Unknown) => "?".to_owned(),
        };
        let style = theme.heat((f64::from(now.level()) / 100.0).powi(2));
        Span::styled(format!("{figure:>3}{arrow}"), if arrow == ' ' { style } else { style.bold() })
    }
}

fn held(suspicions: &Suspicions, listener: SeatId, of: SeatId) -> Option<Suspicion> {
    let (_, row) = suspicions.iter().find(|row| row.0 == listener)?;
    row.iter().find(|cell| cell.0 == of).map(|cell| cell.1)
}

/// What each crewmate's bot believes once it has heard the last line, or as it voted.
fn suspicions(simulation: &Simulation, record: &Record) -> Suspicions {
    let game = simulation.game();
    let crew = (record.living - game.impostors()).iter().filter(|&seat| simulation.is_bot(seat));
    let is_open = game
        .log()
        .iter()
        .rev()
        .take_while(|it| it.tick >= record.last)
        .all(|it| !matches!(it.event, GameEvent::Counted { .. }));
    let caught_up = is_open.then(|| simulation.caught_up(crew.clone().collect()));
    crew.map(|seat| {
        (seat, caught_up.as_ref().unwrap_or(simulation).suspicions(seat, record.living))
    })
    .collect()
}
