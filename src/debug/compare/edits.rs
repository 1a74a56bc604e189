//! The stretches of lines in which two versions of some sources differ.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::agentspeak::term::Location;
use crate::debug::place::Place;
use crate::files::Library;

/// Some lines that were replaced. Either side may be empty.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Edit {
    pub old_place: Place,
    pub new_place: Place,
    pub old_lines: Vec<String>,
    pub new_lines: Vec<String>,
}

/// Lines are counted from 0.
struct Hunk {
    file: String,
    old: Range<usize>,
    new: Range<usize>,
}

pub(super) struct Edits {
    /// The old and the new lines of each source. One that only a single version has is no edit:
    /// the line that includes it is.
    texts: BTreeMap<String, [Vec<String>; 2]>,
    hunks: Vec<Hunk>,
    /// Each edit is one hunk, or the two ends of a move.
    edits: Vec<Vec<usize>>,
}

impl Edits {
    pub fn between(old: &Library, new: &Library) -> Self {
        let lines = |library: &Library, name: &str| {
            let source = library.sources().find(|it| it.name() == name)?;
            Some(source.text().lines().map(str::to_owned).collect::<Vec<_>>())
        };
        let texts: BTreeMap<_, _> = (old.sources().chain(new.sources()))
            .filter_map(|source| {
                let (before, after) = (lines(old, source.name()), lines(new, source.name()));
                let both = [before.clone().or(after.clone())?, after.or(before)?];
                Some((source.name().to_owned(), both))
            })
            .collect();
        let mut hunks = Vec::new();
        for (file, [before, after]) in &texts {
            for (tag, old, new) in capture_diff_slices(Algorithm::Myers, before, after)
                .iter()
                .map(|it| it.as_tag_tuple())
            {
                let hunk = |old, new| Hunk { file: file.clone(), old, new };
                match tag {
                    DiffTag::Equal => {}
                    // Neighbouring lines that each changed are separate edits.
                    _ if old.len() == new.len() => hunks
                        .extend(old.zip(new).map(|(old, new)| hunk(old..old + 1, new..new + 1))),
                    _ => hunks.push(hunk(old, new)),
                }
            }
        }
        let mut all = Self { texts, hunks, edits: Vec::new() };
        for index in 0..all.hunks.len() {
            let is_other_end =
                |edit: &Vec<usize>| matches!(edit[..], [other] if all.is_move(other, index));
            match all.edits.iter().position(is_other_end) {
                Some(edit) => all.edits[edit].push(index),
                None => all.edits.push(vec![index]),
            }
        }
        all
    }

    fn lines(&self, hunk: usize) -> [&[String]; 2] {
        let Hunk { file, old, new } = &self.hunks[hunk];
        [&self.texts[file][0][old.clone()], &self.texts[file][1][new.clone()]]
    }

    fn is_move(&self, one: usize, other: usize) -> bool {
        let code = |lines: &[String]| {
            let mut code: Vec<String> =
                lines.iter().filter(|it| !it.trim().is_empty()).cloned().collect();
            code.sort();
            code
        };
        let ([gone, come], [other_gone, other_come]) =
            (self.lines(one).map(code), self.lines(other).map(code));
        gone == other_come && come == other_gone && gone != come
    }

    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// Every source, with only some of the edits made.
    pub fn sources(&self, is_made: &dyn Fn(usize) -> bool) -> Vec<(String, String)> {
        let made = self.edits.iter().enumerate().filter(|(edit, _)| is_made(*edit));
        let mut made: Vec<usize> = made.flat_map(|(_, hunks)| hunks).copied().collect();
        made.sort();
        let text = |(file, [old, new]): (&String, &[Vec<String>; 2])| {
            let mut lines = old.clone();
            for hunk in made.iter().rev().map(|at| &self.hunks[*at]).filter(|it| it.file == *file) {
                lines.splice(hunk.old.clone(), new[hunk.new.clone()].iter().cloned());
            }
            (file.clone(), lines.join("\n") + "\n")
        };
        self.texts.iter().map(text).collect()
    }

    pub fn describe(&self, edit: usize) -> impl Iterator<Item = Edit> {
        self.edits[edit].iter().map(|&index| {
            let (hunk, [old, new]) = (&self.hunks[index], self.lines(index));
            let place = |line: usize| Place { file: hunk.file.clone(), line: line as u32 + 1 };
            Edit {
                old_place: place(hunk.old.start),
                new_place: place(hunk.new.start),
                old_lines: old.to_vec(),
                new_lines: new.to_vec(),
            }
        })
    }

    /// Whether a line of the new version stands where one of the old stood.
    pub fn corresponds(&self, old: Location, new: Location) -> bool {
        let (line, mut shift) = (old.line.saturating_sub(1) as usize, 0);
        for hunk in
            self.hunks.iter().filter(|it| it.file == old.file.as_str() && it.old.start <= line)
        {
            if hunk.old.contains(&line) {
                return old.file == new.file
                    && hunk.new.contains(&(new.line.saturating_sub(1) as usize));
            }
            shift += hunk.new.len() as i64 - hunk.old.len() as i64;
        }
        old.file == new.file && i64::from(old.line) + shift == i64::from(new.line)
    }
}
