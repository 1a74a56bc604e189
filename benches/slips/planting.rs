//! One-line slips in the text of a program.

use std::ops::Range;

pub const KINDS: [&str; 6] = [
    "flipped comparison",
    "lost not",
    "misspelt belief",
    "swapped plans",
    "dropped step",
    "wrong performative",
];

pub struct Slip {
    pub kind: &'static str,
    pub lines: Vec<String>,
    /// The lines of the changed clause, counted from 0. Of two swapped plans, both.
    pub clause: Range<usize>,
}

/// A line with its comment cut off and its strings blanked, so that offsets stay the same.
fn code(line: &str) -> String {
    let mut is_quoted = false;
    let blanked = line.bytes().map(|byte| {
        is_quoted ^= byte == b'"';
        if is_quoted || !byte.is_ascii() { '"' } else { char::from(byte) }
    });
    let blanked: String = blanked.collect();
    blanked.split("//").next().unwrap_or_default().trim_end().to_owned()
}

fn clauses(lines: &[String]) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), None);
    for (number, line) in lines.iter().map(|line| code(line)).enumerate() {
        if start.is_some() || !(line.is_empty() || line.starts_with('{')) {
            let first = *start.get_or_insert(number);
            if line.ends_with('.') {
                found.push(first..number + 1);
                start = None;
            }
        }
    }
    found
}

/// Each stretch of a line that a slip replaces, and what with.
fn replacements(line: &str) -> Vec<(&'static str, Range<usize>, String)> {
    let swaps = [
        (KINDS[0], " >= ", " < "),
        (KINDS[0], " <= ", " > "),
        (KINDS[0], " > ", " <= "),
        (KINDS[0], " < ", " >= "),
        (KINDS[0], " == ", " \\== "),
        (KINDS[0], " \\== ", " == "),
        (KINDS[1], " not ", " "),
        (KINDS[5], " tell,", " achieve,"),
        (KINDS[5], "(tell,", "(achieve,"),
        (KINDS[5], " achieve,", " tell,"),
    ];
    let mut found = Vec::new();
    for (kind, old, new) in swaps {
        found.extend(line.match_indices(old).map(|(at, _)| (kind, at..at + old.len(), new.into())));
    }
    for (at, sign) in [" : ", " & ", " :- "].iter().flat_map(|sign| line.match_indices(sign)) {
        let start = at + sign.len();
        let name: String =
            line[start..].chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
        if name.len() > 3 && name.starts_with(char::is_lowercase) {
            found.push((KINDS[2], start + 1..start + 2, String::new()));
        }
    }
    let indent = line.len() - line.trim_start().len();
    let starts =
        ["<- ", "; "].iter().flat_map(|it| line.match_indices(it)).map(|it| it.0 + it.1.len());
    for start in starts.chain((indent > 0).then_some(indent)) {
        let step = line[start..].split_once(';').map(|it| it.0);
        if let Some(step) = step.filter(|it| !it.contains(['{', '}']) && !it.contains("<-")) {
            found.push((KINDS[4], start..start + step.len() + 1, String::new()));
        }
    }
    found
}

pub fn slips(text: &str) -> Vec<Slip> {
    let lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let (clauses, mut slips) = (clauses(&lines), Vec::new());
    for clause in &clauses {
        for number in clause.clone() {
            for (kind, stretch, new) in replacements(&code(&lines[number])) {
                let mut lines = lines.clone();
                lines[number].replace_range(stretch, &new);
                slips.push(Slip { kind, lines, clause: clause.clone() });
            }
        }
    }
    let trigger = |clause: &Range<usize>| {
        let head = lines[clause.clone()].iter().find(|line| line.starts_with('+'))?;
        head.split(['(', ' ', '.']).next()
    };
    for pair in clauses
        .windows(2)
        .filter(|it| trigger(&it[0]).is_some() && trigger(&it[0]) == trigger(&it[1]))
    {
        let (first, second) = (pair[0].clone(), pair[1].clone());
        let order = [
            0..first.start,
            second.clone(),
            first.end..second.start,
            first.clone(),
            second.end..lines.len(),
        ];
        let lines = order.into_iter().flat_map(|part| lines[part].to_vec()).collect();
        slips.push(Slip { kind: KINDS[3], lines, clause: first.start..second.end });
    }
    slips
}
