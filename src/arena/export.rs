//! Policies and learning curves for other programs to read.

use std::path::PathBuf;

use crate::arena::policy::CurvePoint;
use crate::files::csv_text;
use crate::learn::QTable;

pub(crate) fn policy_csv(table: &QTable) -> csv::Result<String> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(["state", "action", "value", "best", "taught", "forbidden"])?;
    for row in &table.rows {
        let (state, best) = (csv_text(&row.state.to_string()), row.best());
        for (column, cell) in row.cells.iter().enumerate() {
            let Some(cell) = cell else { continue };
            let action = csv_text(&table.actions[column].to_string());
            writer.serialize((
                &state,
                action,
                cell.value,
                best.contains(&column),
                cell.is_taught(),
                cell.forbidden,
            ))?;
        }
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn curve_csv(curve: &[CurvePoint]) -> String {
    let lines = curve.iter().scan(0, |played, CurvePoint { games, wins, reward, epsilon }| {
        *played += games;
        let (win_rate, mean_reward) =
            (f64::from(*wins) / f64::from(*games), reward / f64::from(*games));
        Some(format!("{played},{win_rate:.4},{mean_reward:.4},{epsilon:.4}\n"))
    });
    std::iter::once("games,win_rate,mean_reward,epsilon\n".into()).chain(lines).collect()
}

/// A file in the working folder for a policy that nobody has named. It is never an earlier one.
pub(crate) fn unused_policy_path(agent: &str) -> PathBuf {
    let numbered = |number: u32| match number {
        1 => PathBuf::from(format!("{agent}.policy.ron")),
        _ => PathBuf::from(format!("{agent}-{number}.policy.ron")),
    };
    (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}
