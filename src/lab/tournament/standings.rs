//! What a tournament found.

use std::collections::BTreeSet;

use serde::Serialize;

use super::plan::{
    BASELINE, BySide, Conduct, Entrant, Incident, Moment, Pairing, Plan, Problem, ROLES,
};
use super::ratings::{Ratings, Record};
use super::tally::{Tally, Totals};
use crate::files::shell_word;
use crate::lab::stats::Estimate;

/// What the scenario's own line-up is called among the opponents.
pub(super) const BASELINE_NAME: &str = "baseline";
pub(super) const PAGES_FOLDER: &str = "entrants";
const MAX_FILE_STEM: usize = 50;

/// What `standings.json` holds.
#[derive(Serialize)]
pub(crate) struct Standings {
    pub(super) seed: u64,
    /// For each pairing.
    pub(super) games: u64,
    pub(super) tables: Vec<Table>,
    pub(super) entrants: Vec<EntrantResult>,
    pub(super) ignored: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct EntrantResult {
    pub name: String,
    pub submission: String,
    pub file: Option<String>,
    pub policy: Option<String>,
    /// All the others that have the same text. Nothing tells which of them wrote it.
    pub same_as: Vec<String>,
    /// The whole built-in bots that it includes.
    pub built_in_bots: Vec<String>,
    /// Why it has no rating.
    pub not_rated: Option<Problem>,
    pub warnings: Vec<String>,
    /// From the folder of `--out`.
    pub page: String,
}

/// One role of one scenario.
#[derive(Serialize)]
pub(super) struct Table {
    pub scenario: String,
    pub role: &'static str,
    /// The line-up that is rated 0.
    pub baseline: String,
    pub is_baseline_only: bool,
    /// Of this role's baseline over the other's, in points.
    pub side_advantage: Estimate,
    /// From the folder of `--out`.
    pub chart: String,
    /// The best first.
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub name: String,
    pub place: usize,
    /// The places that it could have, given whom it cannot be told from.
    pub best_place: usize,
    pub worst_place: usize,
    pub too_close_to: Vec<String>,
    pub rating: Estimate,
    #[serde(flatten)]
    pub results: Results,
    /// Whether its games count towards its opponents' ratings.
    pub counts_for_others: bool,
    /// Of all its seats together.
    pub fuel_per_game: u64,
    pub problems: Vec<Problem>,
    pub worst_games: Vec<LostGame>,
    /// Those that count, the weakest first.
    pub opponents: Vec<Opponent>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Results {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Serialize)]
pub(super) struct Opponent {
    pub name: String,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Serialize)]
pub(super) struct LostGame {
    pub against: String,
    pub seed: u64,
    pub tick: u32,
    pub text: String,
    pub open: String,
}

impl Results {
    fn of<'a>(side: usize, pairings: impl IntoIterator<Item = &'a Totals>) -> Self {
        let mut results = Self::default();
        for outcomes in pairings.into_iter().flat_map(|it| &it.groups) {
            results.wins += u64::from(outcomes[side]);
            results.losses += u64::from(outcomes[1 - side]);
            results.draws += u64::from(outcomes[2]);
        }
        Self { games: results.wins + results.draws + results.losses, ..results }
    }

    pub fn share_won(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }
}

impl Standings {
    pub(super) fn new<'a>(tally: &Tally<'a>) -> Self {
        let plan = tally.plan;
        let mut stems = BTreeSet::new();
        let entrant = |(at, entrant): (usize, &'a Entrant)| {
            let Entrant {
                name, submission, file, policy, built_in_bots, warnings, refusal, ..
            } = entrant.clone();
            let first = |it: &'a Entrant| it.same_as.as_ref().unwrap_or(&it.name);
            let alike =
                plan.entrants.iter().filter(|it| first(it) == first(entrant) && it.name != name);
            let same_as = alike.map(|it| it.name.clone()).collect();
            let withdrawal =
                tally.withdrawals.get(&at).map(|(pairing, it)| problem(plan, *pairing, it));
            let page = format!("{PAGES_FOLDER}/{}.txt", file_stem(&name, &mut stems));
            EntrantResult {
                name,
                submission,
                file,
                policy,
                same_as,
                built_in_bots,
                not_rated: refusal.or(withdrawal),
                warnings,
                page,
            }
        };
        let tables =
            (0..plan.divisions.len()).flat_map(|at| RatedDivision::new(tally, at).tables());
        Self {
            seed: plan.seed,
            games: plan.games,
            tables: tables.filter(|table| !table.rows.is_empty()).collect(),
            entrants: plan.entrants.iter().enumerate().map(entrant).collect(),
            ignored: plan.ignored.clone(),
        }
    }

    pub fn has_ratings(&self) -> bool {
        !self.tables.is_empty()
    }
}

struct RatedDivision<'a> {
    plan: &'a Plan,
    division: usize,
    pairings: Vec<(Pairing, &'a Totals)>,
    /// Those with no fault against the baseline. A fault against any other is not held against a bot.
    judges: BySide<Vec<bool>>,
    /// Those whose games count for their opponents.
    counts: BySide<Vec<bool>>,
    ratings: Ratings,
}

impl<'a> RatedDivision<'a> {
    fn new(tally: &'a Tally<'a>, division: usize) -> Self {
        let (plan, pairings) = (tally.plan, tally.pairings(division));
        let judges = tally.sound(division, |_, opponent| opponent == BASELINE);
        let mut counts = tally.sound(division, |side, opponent| judges[side][opponent]);
        if plan.divisions[division].is_baseline_only {
            counts.iter_mut().for_each(|side| side[BASELINE + 1..].fill(false));
        }
        let records = pairings
            .iter()
            .map(|(at, totals)| Record { contenders: at.contenders, groups: &totals.groups });
        let ratings = Ratings::new(&records.collect::<Vec<_>>(), &counts);
        Self { plan, division, pairings, judges, counts, ratings }
    }

    fn name(&self, side: usize, at: usize) -> String {
        let entrant = self.plan.divisions[self.division].sides[side][at].entrant;
        entrant.map_or(BASELINE_NAME, |it| &self.plan.entrants[it].name).to_owned()
    }

    fn tables(&self) -> BySide<Table> {
        let division = &self.plan.divisions[self.division];
        [0, 1].map(|side| {
            let played = self.pairings.iter().map(|(pairing, _)| pairing.contenders[side]);
            let mut ranked =
                Vec::from_iter(played.filter(|&at| at != BASELINE).collect::<BTreeSet<_>>());
            ranked.sort_by(|&a, &b| self.points(side, b).total_cmp(&self.points(side, a)));
            let role = ROLES[side].name();
            Table {
                scenario: division.scenario.clone(),
                role,
                baseline: division.baseline[side].clone(),
                is_baseline_only: division.is_baseline_only,
                side_advantage: self.ratings.difference((side, BASELINE), (1 - side, BASELINE)),
                chart: format!(
                    "{}-{role}.svg",
                    file_stem(&division.scenario, &mut BTreeSet::new())
                ),
                rows: ranked.iter().map(|&at| self.row(side, at, &ranked)).collect(),
            }
        })
    }

    /// Rounded, so that bots with the same results share a place.
    fn points(&self, side: usize, at: usize) -> f64 {
        (self.ratings.rating((side, at)).value * 1000.0).round() + 0.0
    }

    fn row(&self, side: usize, at: usize, ranked: &[usize]) -> Row {
        let others = ranked.iter().copied().filter(|&other| other != at);
        let gaps: Vec<_> =
            others.map(|it| (it, self.ratings.difference((side, at), (side, it)))).collect();
        let opponent = |pairing: &Pairing| pairing.contenders[1 - side];
        let own = self.pairings.iter().filter(|(pairing, _)| pairing.contenders[side] == at);

        let mut problems: Vec<Problem> = Vec::new();
        for (pairing, totals) in own.clone().filter(|(it, _)| self.judges[1 - side][opponent(it)]) {
            for incident in &totals.sides[side].incidents {
                match problems.iter_mut().find(|known| known.kind == incident.kind) {
                    Some(known) => known.count = known.count.saturating_add(incident.count),
                    None => problems.push(problem(self.plan, *pairing, incident)),
                }
            }
        }
        problems.sort_by_key(|problem| problem.kind);

        let mut counted: Vec<_> =
            own.filter(|(it, _)| self.counts[1 - side][opponent(it)]).collect();
        let strength = |pairing: &Pairing| self.points(1 - side, opponent(pairing));
        counted.sort_by(|a, b| strength(&a.0).total_cmp(&strength(&b.0)));
        // The quickest loss to each opponent, from the weakest up, and then the next quickest.
        let losses = (0..Conduct::LOSSES_KEPT).flat_map(|nth| {
            counted.iter().filter_map(move |(pairing, totals)| {
                Some((*pairing, totals.sides[side].losses.get(nth)?))
            })
        });
        let lost_game = |(pairing, loss): (Pairing, &Moment)| LostGame {
            against: self.name(1 - side, opponent(&pairing)),
            seed: loss.seed,
            tick: loss.tick,
            text: loss.text.clone(),
            open: open(self.plan, pairing, loss),
        };
        let results = Results::of(side, counted.iter().map(|it| it.1));
        let fuel = counted.iter().map(|it| it.1.sides[side].fuel).fold(0, u64::saturating_add);
        Row {
            name: self.name(side, at),
            place: 1 + ranked
                .iter()
                .filter(|&&it| self.points(side, it) > self.points(side, at))
                .count(),
            best_place: 1 + gaps.iter().filter(|(_, gap)| gap.high < 0.0).count(),
            worst_place: ranked.len() - gaps.iter().filter(|(_, gap)| gap.low > 0.0).count(),
            too_close_to: gaps
                .iter()
                .filter(|it| !it.1.excludes_zero())
                .map(|it| self.name(side, it.0))
                .collect(),
            rating: self.ratings.rating((side, at)),
            results,
            counts_for_others: self.counts[side][at],
            fuel_per_game: fuel / results.games.max(1),
            problems,
            worst_games: losses.take(Conduct::LOSSES_KEPT).map(lost_game).collect(),
            opponents: (counted.iter())
                .map(|(pairing, totals)| Opponent {
                    name: self.name(1 - side, opponent(pairing)),
                    results: Results::of(side, [*totals]),
                })
                .collect(),
        }
    }
}

fn problem(plan: &Plan, pairing: Pairing, Incident { kind, count, first }: &Incident) -> Problem {
    Problem {
        count: *count,
        open: Some(open(plan, pairing, first)),
        ..Problem::new(*kind, first.text.as_str())
    }
}

/// The command that opens a moment in the debugger.
fn open(plan: &Plan, pairing: Pairing, Moment { seed, step, seat, .. }: &Moment) -> String {
    let flags = (0..2).flat_map(|side| &plan.contender(pairing, side).flags);
    let flags: indexmap::IndexSet<_> = flags.map(|flag| format!(" {flag}")).collect();
    let selection =
        seat.as_ref().map(|seat| format!(" -x {}", shell_word(&format!("agent {seat}"))));
    format!(
        "{}{} --seed {seed} -x 'goto @{step}'{}",
        plan.divisions[pairing.division].watch,
        String::from_iter(flags),
        selection.unwrap_or_default()
    )
}

/// A name for a file that is safe on any system, and not among those `taken`, even by its case.
fn file_stem(name: &str, taken: &mut BTreeSet<String>) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let stem: String = name.chars().map(safe).take(MAX_FILE_STEM).collect();
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut stems = std::iter::once(stem.clone()).chain(numbered);
    stems.find(|it| !it.is_empty() && taken.insert(it.to_lowercase())).unwrap_or_default()
}
