//! The standings, and each entrant's results, as pages.

use super::plan::{Problem, ProblemKind};
use super::standings::{EntrantResult, Row, Standings, Table};
use crate::debug::listed;
use crate::files::{counted, printable};
use crate::lab::Unit;
use crate::lab::chart::{Chart, Interval, Plot};
use crate::lab::page::{Page, TextKind, grouped};
use crate::lab::report::shown;

impl Standings {
    pub fn page(&self, width: usize) -> Page {
        let mut page = Page::new(width);
        let size = format!(
            "{} · games a pairing: {} · seed {}",
            counted(self.entrants.len(), "entrant"),
            grouped(self.games),
            self.seed
        );
        page.paragraph(&format!("Tournament · {size}"), TextKind::Heading);
        page.paragraph(SCALE, TextKind::Faint);
        for table in &self.tables {
            page.gap();
            self.write_table(&mut page, table);
        }

        let rows =
            self.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
        let faults: Vec<_> =
            rows.filter_map(|(table, row)| Some((table, row, row.first_fault()?))).collect();
        if !faults.is_empty() {
            heading(&mut page, "Rated, but their games count for nobody else");
        }
        for (table, row, fault) in faults {
            fault.write(&mut page, &format!("{}, as {}", row.name, table.role));
        }
        let not_rated: Vec<_> = self
            .entrants
            .iter()
            .filter_map(|it| Some((&it.name, it.not_rated.as_ref()?)))
            .collect();
        if !not_rated.is_empty() {
            heading(&mut page, "Not rated");
        }
        not_rated.into_iter().for_each(|(name, problem)| problem.write(&mut page, name));
        if !self.ignored.is_empty() {
            page.gap();
            page.paragraph(&format!("Ignored: {}.", self.ignored.join(", ")), TextKind::Faint);
        }
        page
    }

    fn write_table(&self, page: &mut Page, table: &Table) {
        page.paragraph(&table.title(), TextKind::Heading);
        page.paragraph(&table.about(), TextKind::Faint);
        page.gap();
        let cells = |row: &Row| {
            let entrant = self.entrants.iter().find(|it| it.name == row.name);
            let notes = [
                row.first_fault().map(|it| it.kind.in_words().to_owned()),
                entrant.filter(|it| !it.same_as.is_empty()).map(|_| "same text".to_owned()),
                entrant.and_then(|it| joined(&it.built_in_bots)).map(|it| format!("includes {it}")),
            ];
            vec![
                format!("{:>2} {}", row.place, row.name),
                row.places(),
                shown(row.rating, Unit::Points),
                Unit::Share.show(row.results.share_won()),
                notes.into_iter().flatten().collect::<Vec<_>>().join("; "),
            ]
        };
        let header = ["", "could be", "rating", "won", ""].map(String::from);
        page.table(&header, &table.rows.iter().map(cells).collect::<Vec<_>>());
        if table.rows.len() > 1 {
            let runs = table.rows.chunk_by(|a, b| a.too_close_to.contains(&b.name));
            let names = |run: &[Row]| listed(run.iter().map(|row| row.name.clone()));
            let close: Vec<_> = runs.filter(|run| run.len() > 1).map(names).collect();
            let verdict = match close.is_empty() {
                true => "No two neighbours are too close to call.".into(),
                false => format!("Too close to call, each against the next: {}.", close.join("; ")),
            };
            page.gap();
            page.paragraph(&verdict, TextKind::Plain);
        }
        page.gap();
        table.chart().draw(page, 0);
    }

    pub(super) fn entrant_page(&self, entrant: &EntrantResult, width: usize) -> Page {
        let mut page = Page::new(width);
        page.paragraph(&entrant.name, TextKind::Heading);
        let facts = [
            ("Program", &entrant.file),
            ("Policy", &entrant.policy),
            ("Same text as", &joined(&entrant.same_as)),
            ("Built-in bots that it includes", &joined(&entrant.built_in_bots)),
        ];
        for (what, value) in facts {
            value.iter().for_each(|value| verbatim(&mut page, &format!("{what}: {value}")));
        }
        if let Some(problem) = &entrant.not_rated {
            heading(&mut page, "Not rated");
            problem.write(&mut page, &entrant.name);
        }
        for table in &self.tables {
            if let Some(row) = table.rows.iter().find(|row| row.name == entrant.name) {
                row.write(&mut page, table);
            }
        }
        let details = entrant.not_rated.iter().flat_map(|problem| &problem.details);
        for diagnostic in details.chain(&entrant.warnings) {
            page.gap();
            diagnostic.lines().for_each(|line| verbatim(&mut page, line));
        }
        page
    }
}

const SCALE: &str = "The baseline is rated 0, and 400 points more are ten times the odds of \
    winning. Brackets hold 95% intervals.";

impl Table {
    fn title(&self) -> String {
        format!("{}: {}s", self.scenario, self.role)
    }

    fn about(&self) -> String {
        let alone = if self.is_baseline_only {
            " Each entrant met only the other side's baseline."
        } else {
            ""
        };
        format!(
            "The baseline is {}. This side's advantage is {}.{alone}",
            self.baseline,
            shown(self.side_advantage, Unit::Points)
        )
    }

    pub(super) fn chart(&self) -> Chart {
        let row = |row: &Row| Interval {
            name: row.name.clone(),
            estimate: row.rating,
            values: Vec::new(),
        };
        let plot = Plot::Intervals(self.rows.iter().map(row).collect());
        Chart { title: self.title(), measure: "rating".into(), unit: Unit::Points, plot }
    }
}

impl Row {
    pub(super) fn first_fault(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.kind.is_fault())
    }

    fn places(&self) -> String {
        match (self.best_place, self.worst_place) {
            (best, worst) if best == worst => best.to_string(),
            (best, worst) => format!("{best}–{worst}"),
        }
    }

    fn write(&self, page: &mut Page, table: &Table) {
        heading(page, &table.title());
        let summary = format!(
            "Place {} of {}, with a rating of {}. It won {} of {} games, and burnt {} units of fuel a game.",
            self.place,
            table.rows.len(),
            shown(self.rating, Unit::Points),
            grouped(self.results.wins),
            grouped(self.results.games),
            grouped(self.fuel_per_game),
        );
        page.paragraph(&summary, TextKind::Plain);
        if !self.too_close_to.is_empty() {
            let others = listed(self.too_close_to.iter().cloned());
            let text = format!(
                "Its place could be {}: it is too close to call against {others}.",
                self.places()
            );
            page.paragraph(&text, TextKind::Plain);
        }
        page.paragraph(&format!("{SCALE} {}", table.about()), TextKind::Faint);
        if !self.problems.is_empty() {
            heading(page, "What went wrong");
        }
        self.problems.iter().for_each(|problem| problem.write(page, &self.name));
        if !self.worst_games.is_empty() {
            heading(page, "Worst games: its quickest losses to the weakest opponents");
        }
        for game in &self.worst_games {
            let text = format!("Lost to {} at tick {}: {}.", game.against, game.tick, game.text);
            page.paragraph(&text, TextKind::Plain);
            verbatim(page, &format!("  {}", game.open));
        }
        page.gap();
        let rows = self.opponents.iter().map(|it| {
            let counts = [it.results.wins, it.results.draws, it.results.losses].map(grouped);
            std::iter::once(it.name.clone()).chain(counts).collect()
        });
        page.table(
            &["Against", "won", "drawn", "lost"].map(String::from),
            &rows.collect::<Vec<_>>(),
        );
    }
}

impl Problem {
    fn write(&self, page: &mut Page, subject: &str) {
        let times = |noun: &str| {
            format!("{} {noun}{}", grouped(self.count), if self.count == 1 { "" } else { "s" })
        };
        let what = match self.kind {
            ProblemKind::OutOfFuel | ProblemKind::OverAllowance | ProblemKind::Late => {
                format!("forfeited {}. The first time,", times("game"))
            }
            ProblemKind::Stalled => format!("lost {}. The first time,", times("choice")),
            ProblemKind::Illegal => format!("tried {}. The first time,", times("illegal action")),
            kind => format!("{}:", kind.in_words()),
        };
        page.paragraph(&format!("{subject}: {what} {}.", self.text), TextKind::Plain);
        self.open.iter().for_each(|command| verbatim(page, &format!("  {command}")));
    }
}

impl ProblemKind {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::DoesNotLoad => "does not load",
            Self::NotABot => "not a bot",
            Self::OtherGame => "another game",
            Self::OtherRole => "another role",
            Self::ProgramFailed | Self::TooManyNames => "withdrawn",
            Self::OutOfFuel => "out of fuel",
            Self::OverAllowance => "over allowance",
            Self::Late => "late",
            Self::Stalled => "stalls",
            Self::Illegal => "illegal actions",
        }
    }
}

fn joined(names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| names.join(", "))
}

fn heading(page: &mut Page, text: &str) {
    page.gap();
    page.paragraph(text, TextKind::Heading);
}

/// A line that is not wrapped, so that it can be pasted.
fn verbatim(page: &mut Page, line: &str) {
    page.lines.push(vec![(printable(line).into_owned(), TextKind::Plain)]);
}
