//! RON files: each opens with its kind and holds its format version, as in `Map(version: 1, …)`.

use std::sync::Arc;

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::ron_walk::{Item, Next, span_of, unquoted, walk};
use super::{Diagnostic, Kind, Source, Span, did_you_mean, foreign, has_extension};

/// The shape of a file. It has a `version` field and denies unknown fields; its Rust name is free.
pub(crate) trait Stored {
    const KIND: Kind;
    /// The newest version that can be read, and the one that is written.
    const VERSION: u32;
    /// Values nested deeper than this are written on one line.
    const UNFOLDED_DEPTH: usize = 2;
}

fn options() -> ron::Options {
    let lenient = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES;
    ron::Options::default().with_default_extension(lenient)
}

/// Reads a stored file, refusing another kind, a newer version, NaN, infinity and repeated keys.
pub(crate) fn read_ron<T: Stored + DeserializeOwned>(
    source: &Arc<Source>,
) -> Result<T, Diagnostic> {
    parse(source).map_err(|error| {
        // A scenario from someone else can name any file, so the error must not quote it.
        if is_ours(source) {
            return error;
        }
        let (name, wanted) = (source.name(), T::KIND.indefinite());
        let error = match foreign::by_name(name) {
            Some(found) => wrong_kind(name, found, T::KIND),
            None => Diagnostic::error(format!("`{name}` is not {wanted}")),
        };
        error.hint(format!("{wanted} is a .ron file that starts with `{}(`", T::KIND.tag()))
    })
}

fn parse<T: Stored + DeserializeOwned>(source: &Arc<Source>) -> Result<T, Diagnostic> {
    let tag = check_kind(source, T::KIND)?;
    check_version(source, T::KIND, T::VERSION)?;
    let mut untagged = source.text().to_owned();
    untagged.replace_range(tag.clone(), &" ".repeat(tag.len()));
    let value = options().from_str(&untagged).map_err(|error| explain(source, T::KIND, error))?;
    check_values(source)?;
    Ok(value)
}

/// Whether a later release wrote it.
pub(crate) fn is_newer<T: Stored>(source: &Source) -> bool {
    let version = find_field(source, "version").map(|span| source.text()[span].parse::<u64>());
    matches!(version, Some(Ok(version)) if version > T::VERSION.into())
}

/// The text of a stored file.
pub(crate) fn to_ron<T: Stored + Serialize>(value: &T) -> Result<String, Diagnostic> {
    let layout = PrettyConfig::new().depth_limit(T::UNFOLDED_DEPTH).new_line("\n");
    match options().to_string_pretty(value, layout) {
        Ok(body) => Ok(format!("{}{body}\n", T::KIND.tag())),
        Err(cause) => Err(Diagnostic::error(format!("cannot write the {}: {cause}", T::KIND))),
    }
}

/// What a file says it is, by its first word or else its extension.
pub(crate) fn stored_kind(source: &Source) -> Option<Kind> {
    let first = opening(source).ok().map(|span| &source.text()[span]);

    let tagged = Kind::ALL.into_iter().find(|kind| first == Some(&kind.tag()));
    tagged.or_else(|| Kind::of_name(source.name()))
}

/// Whether its name or its first word marks it as a file for Motive.
pub(super) fn is_ours(source: &Source) -> bool {
    has_extension(source.name(), "ron") || stored_kind(source).is_some()
}

/// `found` has its article.
pub(super) fn wrong_kind(name: &str, found: &str, wanted: Kind) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is {found}, not {}", wanted.indefinite()))
}

/// An error found after parsing, placed at the value of the first field of this name.
pub(crate) fn field_error(
    source: &Arc<Source>,
    field: &str,
    title: impl Into<String>,
) -> Diagnostic {
    placed(Diagnostic::error(title), source, find_field(source, field))
}

/// An error found after parsing, placed at a string (given without its quotes).
/// `occurrence` counts from 0: 1 points at a duplicate.
pub(crate) fn value_error(
    source: &Arc<Source>,
    value: &str,
    occurrence: usize,
    title: impl Into<String>,
) -> Diagnostic {
    placed(Diagnostic::error(title), source, find_string(source, &[], value, occurrence))
}

/// Like [`value_error`], but counting only within a top-level field. If the string is not there,
/// the error is placed at the field.
pub(crate) fn value_error_in(
    source: &Arc<Source>,
    field: &str,
    value: &str,
    occurrence: usize,
    title: impl Into<String>,
) -> Diagnostic {
    let string = find_string(source, &[field], value, occurrence);
    placed(Diagnostic::error(title), source, string.or_else(|| find_field(source, field)))
}

/// The keys of the table in a top-level field, if they are strings, each with its line.
pub(crate) fn table_keys(source: &Source, field: &str) -> Vec<(String, usize)> {
    let mut keys = Vec::new();
    walk(source, |path, item| {
        if let Item::Key { written, span, .. } = item
            && path == [field]
        {
            keys.extend(ron::from_str(written).ok().map(|key| (key, source.line_of(span.start))));
        }
        Next::Continue
    });
    keys
}

fn find_field(source: &Source, field: &str) -> Option<Span> {
    walk(source, |_, item| match item {
        Item::Key { written, .. } if unquoted(written) == field => Next::StopAtValue,
        _ => Next::Continue,
    })
}

fn find_string(source: &Source, within: &[&str], value: &str, occurrence: usize) -> Option<Span> {
    let (quoted, mut seen) = (format!("{value:?}"), 0);
    walk(source, |path, item| {
        let is_match = match item {
            Item::Key { written, .. } => written == quoted,
            Item::Text(text) => text == value,
            Item::Number(_) => false,
        };
        seen += usize::from(is_match && path.starts_with(within));
        if seen > occurrence { Next::Stop } else { Next::Continue }
    })
}

fn placed(error: Diagnostic, source: &Arc<Source>, span: Option<Span>) -> Diagnostic {
    match span {
        Some(span) => error.at(source, span),
        None => error.note(format!("in {}", source.name())),
    }
}

/// The first word or character after any comments and `#![enable(…)]`. Empty if there is none.
fn opening(source: &Source) -> Result<Span, SpannedError> {
    let rest = ron::Deserializer::from_str(source.text())?.remainder();
    let start = source.text().len() - rest.len();
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    Ok(start..start + rest.ceil_char_boundary(word.max(1).min(rest.len())))
}

/// Gives the span of the opening word, which may be left out.
fn check_kind(source: &Arc<Source>, kind: Kind) -> Result<Span, Diagnostic> {
    let (name, wanted) = (source.name(), kind.indefinite());
    let first = opening(source).map_err(|error| explain(source, kind, error))?;
    let error = match (stored_kind(source), &source.text()[first.clone()]) {
        (Some(found), _) if found == kind => return Ok(first),
        (Some(found), _) => wrong_kind(name, &found.indefinite(), kind),
        (None, "(") => return Ok(0..0),
        (None, "") => Diagnostic::error(format!("`{name}` is empty")),
        (None, _) if let Some(error) = pasted_character(source, first.start) => return Err(error),
        (None, _) => Diagnostic::error(format!("`{name}` is not {wanted}")),
    };
    let error = error.hint(format!("{wanted} starts with `{}(`", kind.tag()));
    Err(placed(error, source, Some(first).filter(|span| !span.is_empty())))
}

/// This comes before parsing, since a newer file may have any shape.
fn check_version(source: &Arc<Source>, kind: Kind, newest: u32) -> Result<(), Diagnostic> {
    let Some(span) = find_field(source, "version") else { return Ok(()) };
    let error = match source.text()[span.clone()].parse::<u64>() {
        Ok(0) => Diagnostic::error("`version` starts at 1"),
        Ok(version) if version > newest.into() => Diagnostic::error(format!(
            "this {kind} is in format version {version}, from a newer Motive"
        ))
        .hint(format!("this Motive reads up to version {newest}: upgrade it")),
        _ => return Ok(()),
    };
    Err(error.at(source, span))
}

fn check_values(source: &Arc<Source>) -> Result<(), Diagnostic> {
    // Stays `None` if the walk stops at a key.
    let mut field_of_number = None;
    let found = walk(source, |path, item| match item {
        Item::Number(number) if !number.is_finite() => {
            field_of_number = Some(path.last().unwrap_or(&"a value").to_string());
            Next::Stop
        }
        Item::Key { is_repeated: true, .. } => Next::Stop,
        _ => Next::Continue,
    });
    let Some(span) = found else { return Ok(()) };
    let written = &source.text()[span.clone()];
    let error = match field_of_number {
        Some(field) => {
            Diagnostic::error(format!("`{field}` must be a finite number, not {written}"))
        }
        None => Diagnostic::error(format!("{written} is given twice")).hint("remove one of them"),
    };
    Err(error.at(source, span))
}

/// The name of the last field that ends before a byte.
fn field_before(source: &Source, offset: usize) -> Option<String> {
    let mut last = None;
    walk(source, |_, item| {
        match item {
            Item::Key { span, .. } if span.end >= offset => return Next::Stop,
            Item::Key { written, .. } => last = Some(unquoted(written).to_owned()),
            _ => {}
        }
        Next::Continue
    });
    last
}

/// An error about the character at a byte, if it is one that slides and word processors put in
/// place of a plain one.
fn pasted_character(source: &Arc<Source>, at: usize) -> Option<Diagnostic> {
    let character = source
        .text()
        .get(at..)?
        .chars()
        .next()
        .filter(|it| !it.is_ascii_graphic() && !it.is_ascii_whitespace())?;
    let (what, hint) = match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            ("a curly quote", "write a plain `\"`")
        }
        '–' | '—' | '−' | '‑' => ("a dash", "write a plain `-`"),
        '\u{a0}' | '\u{202f}' => ("a no-break space", "replace each with a plain space"),
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {
            ("which is invisible", "remove it")
        }
        _ if character.is_control() => {
            ("a control character, as in a terminal's colour codes", "remove it")
        }
        _ if character.is_whitespace() => ("a special space", "replace each with a plain space"),
        _ if character.is_alphanumeric() => return None,
        _ => ("which is not ASCII", "remove it, or type the plain sign"),
    };
    let title = format!("unexpected character U+{:04X}, {what}", u32::from(character));
    Some(Diagnostic::error(title).at(source, at..at + character.len_utf8()).hint(hint))
}

/// The pasted character that broke the syntax, if one did.
fn pasted_cause(source: &Arc<Source>) -> Option<Diagnostic> {
    let text = source.text();
    let span = span_of(source, options().from_str::<IgnoredAny>(text).err()?.span);
    // A string that a curly quote was meant to close runs on to the next plain one.
    let before = &text[..span.end];
    let closing = before.rsplit('"').nth(1).and_then(|string| {
        let at = string
            .find(['”', '“'])
            .filter(|&at| string[at + 3..].starts_with([',', ')', ']', ':']))?;
        Some(before.rfind('"')? - string.len() + at)
    });
    let next = text.len() - text[span.end..].trim_ascii_start().len();
    closing.into_iter().chain([next, span.start]).find_map(|at| pasted_character(source, at))
}

fn explain(source: &Arc<Source>, kind: Kind, error: SpannedError) -> Diagnostic {
    let span = span_of(source, error.span);
    let next = source.text().len() - source.text()[span.end..].trim_ascii_start().len();
    if let Some(error) = pasted_character(source, next).or_else(|| pasted_cause(source)) {
        return error;
    }
    let field = field_before(source, span.end);
    let within = field.map(|field| format!(" in `{field}`")).unwrap_or_default();
    let (title, hint) = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => {
            (format!("unknown field `{found}`"), did_you_mean(found, *expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            (format!("unknown choice `{found}`{within}"), did_you_mean(found, *expected))
        }
        Error::MissingStructField { field, .. } => (
            format!("the field `{field}` is missing"),
            format!("add `{field}: …,` before this bracket"),
        ),
        Error::DuplicateStructField { field, .. } => {
            (format!("the field `{field}` is given twice"), "remove one of them".into())
        }
        code if matches!(code, Error::Eof)
            || source.text()[span.end..].trim().is_empty()
                && !source.text().trim_end().ends_with(')') =>
        {
            (
                format!("this {kind} ends too soon"),
                "a bracket or a quote is not closed, or the file was cut off".into(),
            )
        }
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. }
        | Error::ExpectedStructLike => (
            format!("expected fields in round brackets{within}"),
            "write `(field: value, …)`; an empty `()` will tell you which are needed".into(),
        ),
        Error::SuggestRawIdentifier(found) => (
            format!("expected the name of a field or a choice, not `{found}`"),
            "a number has a decimal point, as in 0.5, and text goes in double quotes".into(),
        ),
        Error::ExpectedComma => {
            ("a comma is missing".into(), "put one after each field and each item".into())
        }
        code => {
            let mut message = code.to_string();
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            (format!("{message}{within}"), syntax_hint(code).into())
        }
    };
    Diagnostic::error(title).at(source, span).hint(hint)
}

fn syntax_hint(code: &Error) -> &'static str {
    match code {
        Error::InvalidEscape(_) => r"write a path with `/`, or a backslash as `\\`",
        Error::ExpectedString | Error::ExpectedStringEnd => "text goes in double quotes",
        Error::ExpectedInteger | Error::IntegerOutOfBounds => {
            "write a whole number in range, without quotes"
        }
        Error::ExpectedFloat => "write a number such as 0.5, without quotes",
        Error::ExpectedBoolean => "write `true` or `false`",
        Error::ExpectedIdentifier => "a field or a choice is a bare word, without quotes",
        Error::Message(_) | Error::InvalidValueForType { .. } => "correct the marked value",
        _ => "fields are written `(name: value, …)`, lists `[a, b]` and tables `{key: value}`",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        version: u32,
        skill: Option<f64>,
        #[serde(default)]
        rooms: BTreeMap<String, u8>,
    }

    impl Stored for Sample {
        const KIND: Kind = Kind::Map;
        const VERSION: u32 = 1;
    }

    fn read(text: &str) -> Result<Sample, Diagnostic> {
        read_ron(&Source::new("ship.ron", text))
    }

    #[test]
    fn what_is_written_reads_back() {
        let sample =
            read(r#"/* inf /* nested */ NaN */ Map(version: 1, skill: 1, rooms: {"NaN \" {": 2})"#)
                .unwrap();
        assert_eq!(read(&to_ron(&sample).unwrap()), Ok(sample));
    }

    #[test]
    fn errors_found_after_parsing_are_placed() {
        let text = "Map(\n// at: \"a\"\nname: \"a\", at: [\n(1, \"é\\\"\"), \"a\"],\nby: {\"a\": Up, Down: 2})";
        let source = Source::new("ship.ron", text);
        let place = |error: Diagnostic| {
            let span = error.labels[0].span.clone();
            (source.line_of(span.start), &text[span])
        };
        assert_eq!(place(field_error(&source, "at", "")), (3, "["));
        assert_eq!(place(field_error(&source, "Down", "")), (5, "2"));
        assert_eq!(place(value_error(&source, "é\"", 0, "")), (4, r#""é\"""#));
        for (occurrence, line) in [(0, 3), (1, 4), (2, 5)] {
            assert_eq!(place(value_error(&source, "a", occurrence, "")), (line, "\"a\""));
        }
        assert_eq!(place(value_error_in(&source, "at", "a", 0, "")), (4, "\"a\""));
        assert_eq!(place(value_error_in(&source, "name", "b", 0, "")), (3, "\"a\""));
        assert_eq!(table_keys(&source, "by"), [("a".into(), 5)]);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, expected) in [
            ("", "is empty"),
            ("Policy(version: 1)", "is a policy, not a map"),
            ("Map(version: 2, decks: 3)", "newer Motive"),
            ("Map(version: 1,\n skil: 0.5)", "did you mean `skill`?"),
            ("Map(version: 1,\n skill: NaN)", "`skill` must be a finite number"),
            ("Map(version: 1,\n skill: 1e999)", "ship.ron:2:9"),
            ("Map(version: 1, skill: \"high\")", "in `skill`"),
            (r#"Map(version: 1, rooms: {"a": 1, "a": 2})"#, "\"a\" is given twice"),
            ("Map(version: 1, rooms: {", "ends too soon"),
            ("Map(version: 1, skill: 0,5)", "decimal point"),
            (r#"Map(version: 1, rooms: {"bots\mine": 1})"#, "write a path with `/`"),
            ("Map(skill: 1)", "`version` is missing"),
            ("Map(version: 1, skill: -inf)", "not -inf"),
            ("Map(version: 1, skill: Some(1e999))", "not 1e999"),
            ("// Ours.\n#![enable(implicit_some)]\nPolicy()", "is a policy"),
            ("/* Map(version: 1)", "comment"),
            ("é", "is not a map"),
            ("Map(version: 1, skill: 1_0e999)", "must be a finite number"),
            ("/* a /* b */ c */ Policy()", "is a policy"),
            ("Map(\n\u{a0}\u{a0}version: 1)", "U+00A0, a no-break space"),
            ("\u{a0}Map(version: 1)", "U+00A0"),
            ("\x1b[1mMap(version: 1)", "U+001B, a control character"),
            ("Map(version:\u{2009}1)", "U+2009"),
            ("Map(version\u{202f}: 1)", "U+202F"),
            ("Map(version: 1)\u{200b}", "U+200B"),
            ("Map(version: 1，skill: 1)", "U+FF0C"),
            ("Map(version: 1, skill: –1)", "a dash"),
            ("Map(version: 1, rooms: {“a”: 1})", "U+201C, a curly quote"),
            ("Map(version: 1, rooms: {\"a”: 1,\n\"b\": 2})", "U+201D, a curly quote"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text} gave\n{message}");
        }
    }
}
