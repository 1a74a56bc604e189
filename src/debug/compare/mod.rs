//! Two versions of a program, run from one seed: where they first differ, and which edit did it.
//!
//! The edit is found by experiment. Each is made alone, and the run repeated up to the difference.

mod edits;
mod marks;

use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use self::edits::{Edit, Edits};
use self::marks::{Mark, Marks, Side};
use super::input_script::InputScript;
use super::origin::Origin;
use super::place::Place;
use super::time::Tick;
use crate::files::{Diagnostics, grouped, printable};

/// The most edits that are tried one by one.
const MOST_EDITS_TRIED: usize = 64;

#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    /// The first belief, plan choice or action that differs.
    pub first: Option<Difference>,
    /// The first action, message or print that differs.
    pub first_action: Option<Difference>,
    /// The edits that bring the first difference about.
    pub responsible: Vec<Edit>,
    /// How many edits there are in all.
    pub edits: usize,
    /// Whether the runs were cut off before their end.
    pub cut_off: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Difference {
    pub tick: Tick,
    /// `None` where that run has nothing more.
    pub old: Option<Side>,
    pub new: Option<Side>,
}

struct Experiment<'a> {
    old: &'a dyn Origin,
    seed: u64,
    script: &'a InputScript,
}

/// The marks at which two runs part, and how many they shared before.
struct Parting {
    shared: usize,
    old: Option<Mark>,
    new: Option<Mark>,
}

impl Experiment<'_> {
    /// Also says whether the runs were cut off. Only the first `most` marks are compared.
    fn parting(
        &self,
        new: &dyn Origin,
        is_outward: bool,
        most: usize,
    ) -> Result<(Option<Parting>, bool), Diagnostics> {
        let edits = Edits::between(self.old.library(), new.library());
        let marks = |origin| Marks::new(origin, self.seed, self.script.clone(), is_outward);
        let (mut ours, mut theirs) = (marks(self.old)?, marks(new)?);
        for shared in 0..most {
            match (ours.next(), theirs.next()) {
                (Some(old), Some(new)) if old.is_same(&new, &edits) => {}
                (None, None) => break,
                _ if ours.is_cut_off() || theirs.is_cut_off() => return Ok((None, true)),
                (old, new) => return Ok((Some(Parting { shared, old, new }), false)),
            }
        }
        Ok((None, ours.is_cut_off()))
    }

    /// Whether this version parts from the old one just as the new one does. `None` if it does not
    /// load.
    fn reproduces(
        &self,
        version: Result<Rc<dyn Origin>, Diagnostics>,
        wanted: &Parting,
    ) -> Option<bool> {
        let (found, _) = self.parting(&*version.ok()?, false, wanted.shared + 1).ok()?;
        let gist = |parting: &Parting| (parting.shared, parting.new.as_ref().map(Mark::gist));
        Some(found.is_some_and(|found| gist(&found) == gist(wanted)))
    }

    /// The edit that is enough by itself, or else those without any of which it does not happen.
    fn responsible(&self, new: &dyn Origin, edits: &Edits, parting: &Parting) -> Vec<Edit> {
        let all = 0..edits.len();
        let trial = |is_made: &dyn Fn(usize) -> bool| {
            self.reproduces(new.with_sources(edits.sources(is_made)), parting)
        };
        let suspects: Vec<usize> = match edits.len() {
            0 | 1 => all.collect(),
            count if count > MOST_EDITS_TRIED => Vec::new(),
            _ if let Some(only) = all.clone().find(|one| trial(&|it| it == *one) == Some(true)) => {
                vec![only]
            }
            _ => all.filter(|one| trial(&|it| it != *one) != Some(true)).collect(),
        };
        suspects.into_iter().flat_map(|index| edits.describe(index)).collect()
    }
}

/// Runs both versions with the same seed and inputs.
pub(crate) fn compare(
    old: &dyn Origin,
    new: &dyn Origin,
    seed: u64,
    script: &InputScript,
) -> Result<Comparison, Diagnostics> {
    let (experiment, edits) =
        (Experiment { old, seed, script }, Edits::between(old.library(), new.library()));
    let (first, cut_off) = experiment.parting(new, false, usize::MAX)?;
    let responsible = first.as_ref().map(|it| experiment.responsible(new, &edits, it));
    let (first_action, cut_off) = match first {
        Some(_) => experiment.parting(new, true, usize::MAX)?,
        None => (None, cut_off),
    };
    Ok(Comparison {
        first: first.map(Difference::from),
        first_action: first_action.map(Difference::from),
        responsible: responsible.unwrap_or_default(),
        edits: edits.len(),
        cut_off,
    })
}

impl From<Parting> for Difference {
    fn from(Parting { old, new, .. }: Parting) -> Self {
        let tick = old.iter().chain(&new).map(|mark| mark.tick).min().unwrap_or_default();
        Self { tick, old: old.map(Mark::into_side), new: new.map(Mark::into_side) }
    }
}

impl Comparison {
    /// Calls the new version of a file by another name.
    pub(crate) fn rename_new(&mut self, from: &str, to: &str) {
        let sides =
            self.first.iter_mut().chain(&mut self.first_action).filter_map(|it| it.new.as_mut());
        let places = sides.filter_map(|side| side.place.as_mut());
        let places = places.chain(self.responsible.iter_mut().map(|it| &mut it.new_place));
        places.filter(|place| place.file == from).for_each(|place| place.file = to.to_owned());
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, side) in [("before", &self.old), ("after ", &self.new)] {
            match side {
                None => write!(f, "\n  {label}  nothing more happens")?,
                Some(Side { agent, text, place, moment, .. }) => {
                    let place = place.as_ref().map_or(String::new(), |it| format!("{it}, "));
                    let line = format!("{agent} {text}  ({place}moment {})", moment.0);
                    write!(f, "\n  {label}  {}", printable(&line))?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = match self.cut_off {
            true => format!(" in the first {} steps", grouped(marks::MOST_STEPS)),
            false => String::new(),
        };
        let Some(first) = &self.first else {
            return write!(f, "No belief, plan choice or action differs{within}.");
        };
        write!(f, "The first difference is at tick {}:{first}", first.tick)?;
        match self.responsible.len() {
            0 => write!(f, "\nNo one of the {} edits could be shown to cause it.", self.edits)?,
            1 => f.write_str("\nThis edit causes it:")?,
            _ => f.write_str("\nThese edits cause it:")?,
        }
        for Edit { old_place, new_place, old_lines, new_lines } in &self.responsible {
            for (sign, place, lines) in [('-', old_place, old_lines), ('+', new_place, new_lines)] {
                for (line, text) in (place.line..).zip(lines).filter(|it| !it.1.trim().is_empty()) {
                    let place = Place { line, ..place.clone() };
                    write!(f, "\n  {sign} {place}  {}", printable(text.trim()))?;
                }
            }
        }
        match &self.first_action {
            Some(action) if (&action.old, &action.new) == (&first.old, &first.new) => Ok(()),
            Some(action) => {
                write!(f, "\nThe first action that differs is at tick {}:{action}", action.tick)
            }
            None => write!(f, "\nNo action, message or print differs{within}."),
        }
    }
}
