//! Java's regular expressions, as `String.replaceAll` uses them.

use fancy_regex::{Captures, Error, Regex, RegexBuilder, RuntimeError};

use super::arguments::check_length;
use crate::agentspeak::fault::Fault;
use crate::agentspeak::solve::Context;

/// How often a search may backtrack, at each try. The engine does not say how much a search took,
/// so each try is paid for in advance, and a search that runs out is made again with the next limit.
const BACKTRACK_LIMITS: [usize; 7] = [1 << 6, 1 << 9, 1 << 12, 1 << 15, 1 << 18, 1 << 21, 1 << 24];
const MAX_COMPILED_BYTES: usize = 1 << 20;

/// Replaces each match of a regular expression; or of plain text, if `pattern` is not one.
pub(super) fn replace(
    context: &mut Context<'_>,
    whole: &str,
    pattern: &str,
    replacement: &str,
) -> Result<String, Fault> {
    context.spend_fuel((whole.len() as u64 + 1) * (pattern.len() as u64 + 1) / 16)?;
    let mut searcher = Searcher::new(context, pattern)?;
    let (mut replaced, mut copied, mut from) = (String::new(), 0, 0);
    while from <= whole.len()
        && let Some(groups) = searcher.find(context, whole, from)?
        && let Some(matched) = groups.get(0)
    {
        context.spend_fuel(1 + replacement.len() as u64 / 16)?;
        replaced += &whole[copied..matched.start().max(copied)];
        expand(replacement, &groups, &searcher.compiled[0], &mut replaced)?;
        copied = matched.end();
        let next_length = whole[copied..].chars().next().map_or(1, char::len_utf8);
        from = copied + if matched.range().is_empty() { next_length } else { 0 };
    }
    Ok(replaced + &whole[copied..])
}

struct Searcher {
    pattern: String,
    /// For the first few of [`BACKTRACK_LIMITS`].
    compiled: Vec<Regex>,
    /// It may read to the end of the text for each match, as `.*c|a` does.
    may_rescan: bool,
    /// It may do so at each backtrack, as `(?=.*c)a` does.
    may_rescan_often: bool,
}

impl Searcher {
    fn new(context: &mut Context<'_>, written: &str) -> Result<Self, Fault> {
        let mut pattern = translated(written);
        let may_be_plain = !written.contains("(?") && !written.contains("\\p");
        let first = match compile(context, &pattern, BACKTRACK_LIMITS[0])? {
            Err(Error::ParseError(..)) if may_be_plain => {
                pattern = fancy_regex::escape(written).into_owned();
                compile(context, &pattern, BACKTRACK_LIMITS[0])?
            }
            other => other,
        };
        let may_rescan = written.contains(['*', '+', '{']) && written.contains(['|', '(']);
        let may_rescan_often = may_rescan
            && ["(?=", "(?!", "(?<=", "(?<!", "(?>"].iter().any(|it| written.contains(it));
        Ok(Self { pattern, compiled: vec![first.map_err(refusal)?], may_rescan, may_rescan_often })
    }

    fn find<'t>(
        &mut self,
        context: &mut Context<'_>,
        text: &'t str,
        from: usize,
    ) -> Result<Option<Captures<'t, str>>, Fault> {
        for (level, limit) in BACKTRACK_LIMITS.into_iter().enumerate() {
            if level == self.compiled.len() {
                self.compiled.push(compile(context, &self.pattern, limit)?.map_err(refusal)?);
            }
            // Between two backtracks, a look-around can read the whole text.
            let scans = if self.may_rescan_often { limit } else { usize::from(self.may_rescan) };
            let rescanned = scans * (text.len() - from) / 64;
            context.spend_fuel((limit / 8 * (1 + text.len() / 4096) + rescanned) as u64)?;
            match self.compiled[level].captures_from_pos(text, from) {
                Err(Error::RuntimeError(RuntimeError::BacktrackLimitExceeded)) => {}
                found => return found.map_err(refusal),
            }
        }
        Err(Fault::limit(BACKTRACK_LIMITS[6], "backtracks in a regular expression"))
    }
}

fn compile(
    context: &mut Context<'_>,
    pattern: &str,
    limit: usize,
) -> Result<Result<Regex, Error>, Fault> {
    // A counted repetition is compiled as so many copies.
    let repetitions = pattern.matches('{').count() as u64;
    context.spend_fuel(100 + 20 * pattern.len() as u64 + 2000 * repetitions)?;
    let mut builder = RegexBuilder::new(pattern);
    Ok(builder.backtrack_limit(limit).delegate_size_limit(MAX_COMPILED_BYTES).crlf(true).build())
}

fn refusal(error: Error) -> Fault {
    Fault::bad_argument(format!("cannot use the regular expression: {error}"))
}

/// Appends a replacement, with its `$1` and `${name}` filled in.
fn expand(
    mut rest: &str,
    groups: &Captures<'_, str>,
    regex: &Regex,
    output: &mut String,
) -> Result<(), Fault> {
    let missing = |name: &str| Fault::bad_argument(format!("the pattern has no group {name}"));
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if next == '$' && digits > 0 {
            // As many digits as still name a group.
            let named = |length: usize| Some((length, rest[..length].parse::<usize>().ok()?));
            let numbers = (1..=digits).map_while(named).take_while(|it| it.1 < groups.len());
            let (length, group) = numbers.last().ok_or_else(|| missing(&rest[..1]))?;
            *output += groups.get(group).map_or("", |it| it.as_str());
            rest = &rest[length..];
        } else if next == '$'
            && let Some((name, after)) = rest.strip_prefix('{').and_then(|it| it.split_once('}'))
        {
            regex.capture_names().find(|it| *it == Some(name)).ok_or_else(|| missing(name))?;
            *output += groups.name(name).map_or("", |it| it.as_str());
            rest = after;
        } else if next == '\\'
            && let Some(escaped) = rest.chars().next()
        {
            output.push(escaped);
            rest = &rest[escaped.len_utf8()..];
        } else {
            output.push(next);
        }
        check_length(output.len())?;
    }
    Ok(())
}

/// Rewrites what the engine would read differently from Java.
fn translated(pattern: &str) -> String {
    let has_flag = |flag| {
        let mut groups = pattern.split("(?").skip(1);
        groups.any(|it| it.chars().take_while(char::is_ascii_alphabetic).any(|c| c == flag))
    };
    let (is_multiline, is_unicode) = (has_flag('m'), has_flag('U'));
    let pattern = pattern.replace("(?U)", "");
    let (mut output, mut rest, mut depth) = (String::new(), pattern.as_str(), 0_u32);
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match next {
            '\\' => output += &escape(&mut rest, is_unicode),
            '$' if depth == 0 && !is_multiline => output += END,
            '~' => output += r"\x7e",
            _ => output.push(next),
        }
        depth = depth.saturating_add_signed(i32::from(next == '[') - i32::from(next == ']'));
    }
    output
}

/// The end of the text, or of its last line.
const END: &str = r"(?=(?:\r\n|\n|\r)?\z)";

/// Takes what follows a backslash, and gives the engine's way to write it.
fn escape(rest: &mut &str, is_unicode: bool) -> String {
    let Some(letter) = rest.chars().next() else { return "\\".to_owned() };
    *rest = &rest[letter.len_utf8()..];
    let code = |code: u32| format!(r"\x{{{code:x}}}");
    let class =
        |members: &str| format!("[{}{members}]", if letter.is_uppercase() { "^" } else { "" });
    match letter {
        'Q' => {
            let (quoted, after) = rest.split_once(r"\E").unwrap_or((rest, ""));
            *rest = after;
            let plain = |c: char| if c.is_ascii_punctuation() { code(c.into()) } else { c.into() };
            quoted.chars().map(plain).collect()
        }
        'd' | 'D' if !is_unicode => class("0-9"),
        'w' | 'W' if !is_unicode => class("0-9A-Za-z_"),
        's' | 'S' if !is_unicode => class(r"\x20\t-\r"),
        'b' if !is_unicode => {
            "(?:(?<=[[:word:]])(?![[:word:]])|(?<![[:word:]])(?=[[:word:]]))".into()
        }
        'B' if !is_unicode => {
            "(?:(?<=[[:word:]])(?=[[:word:]])|(?<![[:word:]])(?![[:word:]]))".into()
        }
        'h' | 'H' => class(r"\t\p{Zs}\x{180e}"),
        'v' | 'V' => class(r"\n-\r\x85\x{2028}\x{2029}"),
        'Z' => END.to_owned(),
        '<' | '>' => letter.into(),
        '0' => {
            let most = if rest.starts_with(['0', '1', '2', '3']) { 3 } else { 2 };
            let length = rest.bytes().take(most).take_while(|it| (b'0'..b'8').contains(it)).count();
            let (digits, after) = rest.split_at(length);
            *rest = after;
            code(u32::from_str_radix(digits, 8).unwrap_or(0))
        }
        'c' if let Some(control) = rest.chars().next() => {
            *rest = &rest[control.len_utf8()..];
            code(u32::from(control) ^ 64)
        }
        'p' | 'P'
            if let Some((name, after)) =
                rest.strip_prefix('{').and_then(|it| it.split_once('}')) =>
        {
            *rest = after;
            class(&property(name))
        }
        _ => format!("\\{letter}"),
    }
}

fn property(name: &str) -> String {
    const POSIX: &str =
        "Lower Upper ASCII Alpha Digit Alnum Punct Graph Print Blank Cntrl XDigit Space";
    let unicode = match name {
        _ if POSIX.split(' ').any(|it| it == name) => {
            return format!("[:{}:]", name.to_lowercase());
        }
        "javaLowerCase" => "Lowercase",
        "javaUpperCase" => "Uppercase",
        "javaWhitespace" => "White_Space",
        "javaLetter" => "L",
        "javaDigit" | "IsDigit" => "Nd",
        _ => name.strip_prefix("Is").unwrap_or(name),
    };
    format!(r"\p{{{unicode}}}")
}
