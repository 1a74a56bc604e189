//! How far the crew suspects each player at a meeting: one figure, and whoever disagrees with it.

use std::cmp::Reverse;

use ratatui::text::Line;

use crate::arena::{Attitude, Simulation, Suspicion};
use crate::game::{GameEvent, Record, SeatId, SeatSet};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

const BAR_WIDTH: u16 = 5;
/// The bar, the figure and its change.
const FIGURE_WIDTH: u16 = BAR_WIDTH + 10;
const DISSENT_WIDTH: u16 = 12;
/// A smaller change gets no arrow.
const LEAST_CHANGE: u8 = 3;
/// A listener who is this far from the others is named.
const LEAST_DISSENT: u8 = 15;
/// This many players with the same chance are drawn as dots, so that the others stand out.
const LEAST_ALIKE: usize = 3;
/// From here on a player is highlighted.
const HIGH: u8 = 50;

#[derive(Clone, Copy)]
struct Opinion {
    listener: SeatId,
    of: SeatId,
    suspicion: Suspicion,
}

#[derive(Default)]
pub(super) struct Suspicions {
    now: Vec<Opinion>,
    /// As they stood one beat ago.
    earlier: Vec<Opinion>,
}

impl Suspicions {
    /// What each crewmate's bot believes once it has heard the last line, or as it voted.
    pub(super) fn new(simulation: &Simulation, record: &Record) -> Self {
        let game = simulation.game();
        let crew = (record.living - game.impostors()).iter().filter(|&it| simulation.is_bot(it));
        let mut latest = game.log().iter().rev().take_while(|it| it.tick >= record.last);
        let is_open = latest.all(|it| !matches!(it.event, GameEvent::Counted { .. }));
        let caught_up = is_open.then(|| simulation.caught_up(crew.clone().collect()));
        let opinions = crew.flat_map(|listener| {
            let held = caught_up.as_ref().unwrap_or(simulation).suspicions(listener, record.living);
            held.into_iter().map(move |(of, suspicion)| Opinion { listener, of, suspicion })
        });
        Self { now: opinions.collect(), earlier: Vec::new() }
    }

    pub(super) fn compare_with(&mut self, earlier: Self) {
        self.earlier = earlier.now;
    }

    /// Whether the crew has changed its mind about anyone, by enough to stay for.
    pub(super) fn have_moved(&self) -> bool {
        self.now.iter().any(|it| self.change(it.of).unsigned_abs() >= LEAST_DISSENT.into())
    }

    pub(super) fn level(&self, of: SeatId) -> u8 {
        median(&self.now, of).map_or(0, Suspicion::level)
    }

    fn change(&self, of: SeatId) -> i16 {
        median(&self.earlier, of)
            .map_or(0, |before| i16::from(self.level(of)) - i16::from(before.level()))
    }

    /// The low chance that the most players share, if enough do.
    fn usual(&self) -> Option<u8> {
        let players: SeatSet = self.now.iter().map(|it| it.of).collect();
        let chances = players.iter().filter_map(|of| match median(&self.now, of)? {
            Suspicion::Chance(percent) if percent < HIGH => Some(percent),
            _ => None,
        });
        let alike = |percent: u8| chances.clone().filter(|&it| is_alike(it, percent)).count();
        chances.clone().max_by_key(|&it| alike(it)).filter(|&it| alike(it) >= LEAST_ALIKE)
    }

    /// The columns to take out of so many.
    pub(super) fn width(&self, columns: u16) -> u16 {
        let dissenters = (columns / 50).clamp(1, 3);
        if self.now.is_empty() { 0 } else { FIGURE_WIDTH + DISSENT_WIDTH * dissenters }
    }

    /// It starts `indent` columns before the rows do.
    pub(super) fn heading(&self, indent: u16, theme: &Theme) -> Line<'static> {
        let title = match self.usual() {
            _ if self.now.is_empty() => return Line::default(),
            Some(percent) => format!("Suspected, % (· is {percent})"),
            None if self.now.iter().any(|it| matches!(it.suspicion, Suspicion::Chance(_))) => {
                "Suspected, %".to_owned()
            }
            None => "Suspected?".to_owned(),
        };
        let width = (indent + FIGURE_WIDTH).into();
        theme.span(format!("{title:width$}Who differs"), Tone::Muted).into()
    }

    pub(super) fn row(&self, of: SeatId, width: u16, theme: &Theme) -> Line<'static> {
        let Some(shared) = median(&self.now, of) else { return Line::default() };
        let (level, change) = (shared.level(), self.change(of));
        let is_usual = matches!(shared, Suspicion::Chance(_))
            && self.usual().is_some_and(|it| is_alike(it, level));
        let (length, figure_shown, shade) = match shared {
            _ if is_usual => (0, "·".to_owned(), Tone::Faint),
            Suspicion::Attitude(Attitude::Unknown) => (0, figure(shared), Tone::Faint),
            _ => ((u16::from(level) * BAR_WIDTH + 50) / 100, figure(shared), tone(level)),
        };
        let (bar, room) = ("▬".repeat(length.into()), BAR_WIDTH.into());
        let mut line = Line::from(theme.span(format!("{bar:room$} {figure_shown:>3} "), shade));
        // When one player's chance rises, the fall of all the rest is no news.
        let is_news = !is_usual || change.unsigned_abs() >= LEAST_DISSENT.into();
        if let Some((arrow, tone)) = arrow(change).filter(|_| is_news) {
            let by = match shared {
                Suspicion::Chance(_) => change.abs().to_string(),
                Suspicion::Attitude(_) => String::new(),
            };
            line.push_span(theme.badge("", tone).content(format!("{arrow}{by}")));
        }
        let mut line = text::pad(line, FIGURE_WIDTH);

        let distance = |it: &Opinion| it.suspicion.level().abs_diff(level);
        let dissenters = self.now.iter().filter(|it| it.of == of && distance(it) >= LEAST_DISSENT);
        let mut dissenters: Vec<_> = dissenters.collect();
        dissenters.sort_by_key(|it| Reverse(distance(it)));
        let fitting = usize::from(width.saturating_sub(FIGURE_WIDTH) / DISSENT_WIDTH);
        // Where there are too many to name, three letters of each make room for more.
        let (letters, gap) = if dissenters.len() > fitting { (3, "") } else { (6, " ") };
        for opinion in dissenters {
            let own = opinion.suspicion.level();
            let before =
                self.earlier.iter().find(|it| (it.listener, it.of) == (opinion.listener, of));
            let change = before.map_or(0, |it| i16::from(own) - i16::from(it.suspicion.level()));
            let name = theme.name(opinion.listener);
            let mut entry = Line::from(vec![
                name.clone().content(format!("{:.letters$}", name.content)),
                theme.span(format!(" {}", figure(opinion.suspicion)), tone(own.max(1))),
            ]);
            entry.extend(arrow(change).map(|(arrow, tone)| theme.span(arrow, tone)));
            if text::width(&line) + text::width(&entry) >= width {
                line.push_span(theme.span("…", Tone::Muted));
                break;
            }
            line.extend(entry);
            line.push_span(format!(" {gap}"));
        }
        line
    }
}

fn median(opinions: &[Opinion], of: SeatId) -> Option<Suspicion> {
    let mut held: Vec<_> =
        opinions.iter().filter(|it| it.of == of).map(|it| it.suspicion).collect();
    held.sort_by_key(|it| it.level());
    held.get(held.len().saturating_sub(1) / 2).copied()
}

fn is_alike(one: u8, other: u8) -> bool {
    one.abs_diff(other) < LEAST_CHANGE
}

fn figure(suspicion: Suspicion) -> String {
    match suspicion {
        Suspicion::Chance(percent) => percent.to_string(),
        Suspicion::Attitude(Attitude::Distrusted) => "yes".to_owned(),
        Suspicion::Attitude(Attitude::Trusted) => "no".to_owned(),
        Suspicion::Attitude(Attitude::Unknown) => "?".to_owned(),
    }
}

fn tone(level: u8) -> Tone {
    match level {
        0 => Tone::Faint,
        HIGH.. => Tone::Warning,
        _ => Tone::Plain,
    }
}

fn arrow(change: i16) -> Option<(&'static str, Tone)> {
    let arrow = if change > 0 { ("▲", Tone::Warning) } else { ("▼", Tone::Accent) };
    (change.unsigned_abs() >= LEAST_CHANGE.into()).then_some(arrow)
}
