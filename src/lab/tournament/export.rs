//! The files that `--out` writes.

use std::fs;
use std::path::Path;

use super::standings::{PAGES_FOLDER, Results, Standings};
use crate::files::{Diagnostic, csv_text, save};
use crate::lab::export::three;

const JSON: &str = "standings.json";
const PAGE_WIDTH: usize = 100;
const RESULTS_HEADER: [&str; 4] = ["games", "wins", "draws", "losses"];

impl Standings {
    pub fn save(&self, folder: &Path) -> Result<(), Diagnostic> {
        let failure = |cause: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot write to `{}`: {cause}", folder.display()))
        };
        let mut files = vec![
            ("standings.txt", format!("{}\n", self.page(PAGE_WIDTH)).into_bytes()),
            ("standings.csv", to_csv(self.standings_lines()).map_err(|it| failure(&it))?),
            ("pairings.csv", to_csv(self.pairings_lines()).map_err(|it| failure(&it))?),
        ];
        for table in &self.tables {
            files.push((&table.chart, table.chart().to_svg()?.into()));
        }
        for entrant in &self.entrants {
            files.push((
                &entrant.page,
                format!("{}\n", self.entrant_page(entrant, PAGE_WIDTH)).into(),
            ));
        }
        // A page from an earlier run must not be handed out as this one's.
        for stale in
            earlier_files(folder).iter().filter(|it| files.iter().all(|file| file.0 != *it))
        {
            let _ = fs::remove_file(folder.join(stale));
        }
        let json = serde_json::to_string_pretty(self).map_err(|it| failure(&it))?;
        files.push((JSON, (json + "\n").into()));
        files.into_iter().try_for_each(|(name, contents)| save(folder.join(name), contents))
    }

    /// One line for each entrant and role, and one for each entrant that is not rated.
    fn standings_lines(&self) -> Vec<Vec<String>> {
        let header = [
            &[
                "name",
                "submission",
                "scenario",
                "role",
                "place",
                "best_place",
                "worst_place",
                "rating",
                "low",
                "high",
            ][..],
            &RESULTS_HEADER,
            &["same_as", "built_in_bots", "problem", "details", "open", "page"],
        ];
        let mut lines = vec![header.concat().into_iter().map(String::from).collect::<Vec<_>>()];
        for entrant in &self.entrants {
            let rows = self.tables.iter().filter_map(|table| {
                let row = table.rows.iter().find(|row| row.name == entrant.name)?;
                let places = [row.place, row.best_place, row.worst_place].map(|it| it.to_string());
                let names = [csv_text(&table.scenario), table.role.into()];
                let cells = [&names[..], &places, &three(Some(row.rating)), &row.results.cells()];
                Some((cells.concat(), row.first_fault()))
            });
            let blanks = vec![String::new(); header[0].len() - 2 + RESULTS_HEADER.len()];
            for (figures, problem) in
                rows.chain(entrant.not_rated.as_ref().map(|it| (blanks, Some(it))))
            {
                let lists = [&entrant.same_as, &entrant.built_in_bots].map(|it| it.join("; "));
                let notes = [
                    Some(lists[0].as_str()),
                    Some(lists[1].as_str()),
                    problem.map(|it| it.kind.in_words()),
                    problem.map(|it| it.text.as_str()),
                    problem.and_then(|it| it.open.as_deref()),
                    Some(&entrant.page),
                ];
                let names = [csv_text(&entrant.name), csv_text(&entrant.submission)];
                lines.push(
                    [&names[..], &figures, &notes.map(|it| csv_text(it.unwrap_or_default()))]
                        .concat(),
                );
            }
        }
        lines
    }

    /// One line for each entrant, role and opponent that counts.
    fn pairings_lines(&self) -> Vec<Vec<String>> {
        let header = [["name", "scenario", "role", "against"], RESULTS_HEADER].concat();
        let mut lines = vec![header.into_iter().map(String::from).collect()];
        for table in &self.tables {
            for row in &table.rows {
                for opponent in &row.opponents {
                    let names = [row.name.as_str(), &table.scenario, table.role, &opponent.name]
                        .map(csv_text);
                    lines.push([names, opponent.results.cells()].concat());
                }
            }
        }
        lines
    }
}

impl Results {
    fn cells(self) -> [String; 4] {
        [self.games, self.wins, self.draws, self.losses].map(|count| count.to_string())
    }
}

fn to_csv(lines: Vec<Vec<String>>) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    lines.iter().try_for_each(|line| writer.write_record(line))?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// The charts and pages that an earlier run says it wrote into the folder.
fn earlier_files(folder: &Path) -> Vec<String> {
    let text = fs::read(folder.join(JSON)).unwrap_or_default();
    let earlier: serde_json::Value = serde_json::from_slice(&text).unwrap_or_default();
    let named = |list: &str, key: &'static str| {
        earlier[list].as_array().into_iter().flatten().filter_map(move |it| it[key].as_str())
    };
    let is_inside = |name: &&str| {
        let file =
            name.strip_prefix(PAGES_FOLDER).and_then(|it| it.strip_prefix('/')).unwrap_or(name);
        !file.contains(['/', '\\', ':']) && (file.ends_with(".txt") || file.ends_with(".svg"))
    };
    named("tables", "chart")
        .chain(named("entrants", "page"))
        .filter(is_inside)
        .map(String::from)
        .collect()
}
