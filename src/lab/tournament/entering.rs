//! Putting each entrant in a scenario and its roles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::entrants::{self, Entry, text_hash};
use super::plan::{Contender, Division, Entrant, Plan, Problem, ProblemKind, ROLES, side_of};
use super::standings::BASELINE_NAME;
use super::{Settings, Tournament};
use crate::agentspeak::environment::EnvironmentChoice;
use crate::arena::{OutsideSeats, Overrides, Scenario, adapter};
use crate::files::{Diagnostic, Diagnostics, composed, shell_word};
use crate::game::Role;
use crate::lab::command;
use crate::lab::shard::{fingerprint, hash};
use crate::submission::{Bot, CLASSIC, suits};

/// The flag for each side's line-up.
const LINE_UP_FLAGS: [&str; 2] = ["--crew", "--impostors"];

impl Tournament {
    /// `out` is where the results will go.
    pub fn open(
        folder: &Path,
        out: Option<&Path>,
        settings: Settings,
    ) -> Result<Self, Diagnostics> {
        settings.check()?;
        let (mut entries, ignored) = entrants::read(folder, out)?;
        // Outside seats come first, so that they keep their names.
        let outside = settings.overrides.outside.names().map(|name| Entry {
            entrant: Entrant {
                name: name.into(),
                submission: format!("--seat {name}"),
                ..Entrant::default()
            },
            bot: None,
        });
        entries.splice(0..0, outside);
        if entries.is_empty() {
            let error = Diagnostic::error(format!("`{}` has no submissions", folder.display()));
            return Err(error.hint("each is an .asl file, or a folder of them").into());
        }
        let seats = settings.overrides.outside.names().map(String::from).collect();
        name_apart(&mut entries);

        let plan = Plan {
            seed: settings.seed,
            games: settings.games,
            entrants: Vec::new(),
            divisions: Vec::new(),
            ignored,
        };
        let (library, scenarios, bots) = Default::default();
        let mut tournament = Self { plan, settings, library, scenarios, seats, bots };
        let usual = usual_scenario(&entries);
        let mut firsts = BTreeMap::new();
        for Entry { mut entrant, bot } in entries {
            let recognised = bot.as_ref().map(|bot| &bot.recognised);
            let roles = recognised.map_or(&ROLES[..], |it| &it.roles[..]);
            if entrant.refusal.is_none() {
                let scenario = recognised.and_then(|it| it.scenario);
                entrant.refusal = tournament.enter(scenario, usual, roles, bot.as_ref())?;
            }
            if let Some(bot) = &bot {
                let first = firsts.entry(text_hash(bot)).or_insert_with(|| entrant.name.clone());
                entrant.same_as = (*first != entrant.name).then(|| first.clone());
            }
            tournament.plan.entrants.push(entrant);
            tournament.bots.push(bot);
        }
        Ok(tournament)
    }

    /// Seats the next entrant, or says why not. An outside seat has no `bot`.
    fn enter(
        &mut self,
        written_for: Option<&str>,
        usual: &str,
        roles: &[Role],
        bot: Option<&Bot>,
    ) -> Result<Option<Problem>, Diagnostics> {
        let name = self.settings.scenario.as_deref().or(written_for).unwrap_or(usual).to_owned();
        let division = self.division(&name)?;
        if let Some(game) = written_for.filter(|it| !suits(it, &self.scenarios[division].1)) {
            return Ok(Some(Problem::new(
                ProblemKind::OtherGame,
                format!("it was written for {game}"),
            )));
        }
        if self.settings.role.is_some_and(|asked| !roles.contains(&asked)) {
            let text = format!("it plays only the {}", roles[0].name());
            return Ok(Some(Problem::new(ProblemKind::OtherRole, text)));
        }
        let entrant = self.plan.entrants.len();
        let line_up = bot.map(|bot| Overrides::whole_side(&bot.file, bot.policy.as_deref()));
        for &role in roles.iter().filter(|&&it| self.settings.role.is_none_or(|asked| asked == it))
        {
            let side = side_of(role);
            let agent = line_up.as_ref().unwrap_or_else(|| &self.seats[entrant]);
            let mut flags = vec![flag(LINE_UP_FLAGS[side], agent)];
            flags.extend(bot.iter().flat_map(|it| &it.withheld).map(|it| flag("--ignore", it)));
            let is_own = |(flag, value): &(&str, String)| {
                line_up.is_none() && (*flag != "--seat" || value.starts_with(&format!("{agent}=")))
            };
            flags.extend(
                self.settings.overrides.outside.flags().filter(is_own).map(|it| flag(it.0, &it.1)),
            );
            self.plan.divisions[division].sides[side]
                .push(Contender { entrant: Some(entrant), flags });
        }
        Ok(None)
    }

    /// The place of a scenario's division, which is added if it is new.
    fn division(&mut self, name: &str) -> Result<usize, Diagnostics> {
        if let Some(known) = self.scenarios.iter().position(|(it, _)| it == name) {
            return Ok(known);
        }
        let overrides = &self.settings.overrides;
        let scenario = Scenario::load(&mut self.library, name, overrides)?;
        if let Some(seat) = scenario.players.iter().find(|it| it.is_outside) {
            let title = format!("`{}` is an entrant, so it cannot be in the baseline", seat.name);
            return Err(Diagnostic::error(title).into());
        }
        // A line-up with counts sets the size of its side, which an entrant then fills.
        let line_ups = [&overrides.crew, &overrides.impostors];
        let size = |side: usize| {
            let seats = scenario.players.iter().filter(|it| it.role == Some(ROLES[side]));
            line_ups[side].as_ref().map(|_| seats.count())
        };
        let shared = Overrides {
            crew: None,
            impostors: None,
            crew_size: overrides.crew_size.or(size(0)),
            impostor_count: overrides.impostor_count.or(size(1)),
            outside: OutsideSeats::default(),
            ..overrides.clone()
        };
        let baseline = |side: usize| {
            let flags = line_ups[side].iter().map(|it| flag(LINE_UP_FLAGS[side], it)).collect();
            vec![Contender { entrant: None, flags }]
        };
        self.plan.divisions.push(Division {
            scenario: scenario.name.clone(),
            watch: command("watch", name, &shared),
            // By radio, one entrant could flood another or send it plans.
            is_baseline_only: self.settings.baseline_only || adapter(&scenario.rules).has_radio(),
            baseline: ROLES.map(|role| scenario.side_in_words(role)),
            sides: [0, 1].map(baseline),
        });
        self.scenarios.push((name.to_owned(), scenario.rules));
        Ok(self.scenarios.len() - 1)
    }

    /// Tells one run from another. It leaves out the folder's path, which differs between machines.
    pub(super) fn fingerprint(&self) -> u64 {
        let Settings { games, seed, role, baseline_only, overrides, .. } = &self.settings;
        let entrants = self.plan.entrants.iter().zip(&self.bots);
        let entrants: Vec<_> =
            entrants.map(|(it, bot)| (&it.name, bot.as_ref().map(text_hash))).collect();
        let scenarios: Vec<_> = self.plan.divisions.iter().map(|it| &it.scenario).collect();
        let run = (games, seed, role, baseline_only, overrides.arguments(), entrants, scenarios);
        hash(&format!("{run:?}"))
            .wrapping_add(fingerprint(&self.library, &EnvironmentChoice::Declared))
    }
}

impl Settings {
    fn check(&self) -> Result<(), Diagnostic> {
        let changes = Overrides { outside: OutsideSeats::default(), ..self.overrides.clone() };
        if let (Some(flag), None) = (changes.arguments().first(), &self.scenario) {
            return Err(Diagnostic::error(format!(
                "`{flag}` changes a scenario, and none is named"
            ))
            .hint("add one, as in `--scenario classic`"));
        }
        if self.overrides.outside.name_clashes().next().is_some() {
            return Err(Diagnostic::error("--seat has the name of a built-in agent")
                .hint("give the program another name"));
        }
        Ok(())
    }
}

/// A flag and its value, as a shell must be given them.
fn flag(name: &str, value: &str) -> String {
    format!("{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

/// The scenario that most of the bots were written for. It takes those whose game cannot be told.
fn usual_scenario(entries: &[Entry]) -> &'static str {
    let mut counts = BTreeMap::new();
    for scenario in entries.iter().filter_map(|it| it.bot.as_ref()?.recognised.scenario) {
        *counts.entry(scenario).or_insert(0) += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(CLASSIC, |(name, _)| name)
}

/// Numbers the later of the entrants that have the same name.
fn name_apart(entries: &mut [Entry]) {
    let mut taken = BTreeSet::from([BASELINE_NAME.to_owned()]);
    for Entry { entrant, .. } in entries {
        let name = composed(&entrant.name);
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let mut names = std::iter::once(name.clone()).chain(numbered);
        entrant.name = names.find(|it| taken.insert(it.clone())).unwrap_or_default();
    }
}
