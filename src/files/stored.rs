//! RON files: each opens with its kind and holds its format version, as in `Map(version: 1, …)`.

use std::sync::Arc;

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Diagnostic, Kind, Position, Source, Span, did_you_mean, outline};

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
    let tag = check_kind(source, T::KIND)?;
    check_version(source, T::KIND, T::VERSION)?;
    let mut untagged = source.text().to_owned();
    untagged.replace_range(tag.clone(), &" ".repeat(tag.len()));
    let value = options().from_str(&untagged).map_err(|error| explain(source, T::KIND, error))?;
    check_values(source)?;
    Ok(value)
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
    let first = opening(source.text()).map(|token| token.text);
    let has_extension = |kind: &Kind| source.name().ends_with(&format!(".{}", kind.extension()));
    let tagged = Kind::ALL.into_iter().find(|kind| first == Some(&kind.tag()));
    tagged.or_else(|| [Kind::Agent, Kind::Project].into_iter().find(has_extension))
}

/// Refuses a stored file where a program is wanted.
pub(super) fn check_is_program(source: &Arc<Source>, kind: Kind) -> Result<(), Diagnostic> {
    match stored_kind(source) {
        None | Some(Kind::Agent | Kind::Project) => Ok(()),
        Some(found) => Err(Diagnostic::error(wrong_kind(source, found, kind))),
    }
}

fn wrong_kind(source: &Source, found: Kind, wanted: Kind) -> String {
    format!("`{}` is {}, not {}", source.name(), found.indefinite(), wanted.indefinite())
}

/// An error found after parsing, placed at the value of the first field of this name.
pub(crate) fn field_error(
    source: &Arc<Source>,
    field: &str,
    title: impl Into<String>,
) -> Diagnostic {
    let found = outline::fields(source.text()).find(|(key, _)| key.text.trim_matches('"') == field);
    placed(Diagnostic::error(title), source, found.map(|(_, value)| value.span))
}

/// An error found after parsing, placed at a word or a string (given without its quotes).
/// `occurrence` counts from 0: 1 points at a duplicate.
pub(crate) fn value_error(
    source: &Arc<Source>,
    value: &str,
    occurrence: usize,
    title: impl Into<String>,
) -> Diagnostic {
    let quoted = format!("{value:?}");
    let mut uses = outline::tokens(source.text()).filter(|t| t.text == value || t.text == quoted);
    placed(Diagnostic::error(title), source, uses.nth(occurrence).map(|token| token.span))
}

fn placed(error: Diagnostic, source: &Arc<Source>, span: Option<Span>) -> Diagnostic {
    match span {
        Some(span) => error.at(source, span),
        None => error.note(format!("in {}", source.name())),
    }
}

/// The first token after any `#![enable(…)]`.
fn opening(text: &str) -> Option<outline::Token<'_>> {
    let mut tokens = outline::tokens(text);
    loop {
        match tokens.next()? {
            hash if hash.text == "#" => tokens.find(|token| token.text == "]")?,
            token => return Some(token),
        };
    }
}

/// Gives the span of the opening word, which may be left out.
fn check_kind(source: &Arc<Source>, kind: Kind) -> Result<Span, Diagnostic> {
    let (name, wanted) = (source.name(), kind.indefinite());
    let first = opening(source.text());
    let title = match (stored_kind(source), &first) {
        (Some(found), Some(first)) if found == kind => return Ok(first.span.clone()),
        (Some(found), _) => wrong_kind(source, found, kind),
        (None, Some(first)) if first.text == "(" => return Ok(0..0),
        (None, Some(_)) => format!("`{name}` is not {wanted}"),
        (None, None) => format!("`{name}` is empty"),
    };
    let error = Diagnostic::error(title).hint(format!("{wanted} starts with `{}(`", kind.tag()));
    Err(placed(error, source, first.map(|token| token.span)))
}

/// This comes before parsing, since a newer file may have any shape.
fn check_version(source: &Arc<Source>, kind: Kind, newest: u32) -> Result<(), Diagnostic> {
    let field = outline::fields(source.text()).find(|(key, _)| key.text == "version");
    let error = |title: String| Err(field_error(source, "version", title));
    match field.and_then(|(_, value)| value.text.parse::<u64>().ok()) {
        Some(0) => error("`version` starts at 1".into()),
        Some(version) if version > newest.into() => {
            error(format!("this {kind} is in format version {version}, from a newer Motive"))
                .map_err(|e| {
                    e.hint(format!("this Motive reads up to version {newest}: upgrade it"))
                })
        }
        _ => Ok(()),
    }
}

fn check_values(source: &Arc<Source>) -> Result<(), Diagnostic> {
    if let Some(number) = outline::first_non_finite(source.text()) {
        let field = outline::field_before(source.text(), number.span.start).unwrap_or("a value");
        let title = format!("`{field}` must be a finite number, not {}", number.text);
        return Err(Diagnostic::error(title).at(source, number.span));
    }
    match outline::first_repeated_key(source.text()) {
        Some(key) => Err(Diagnostic::error(format!("{} is given twice", key.text))
            .at(source, key.span)
            .hint("remove one of them")),
        None => Ok(()),
    }
}

fn explain(source: &Arc<Source>, kind: Kind, error: SpannedError) -> Diagnostic {
    let offset =
        |at: ron::error::Position| source.offset(Position { line: at.line, column: at.col });
    let span = offset(error.span.start)..offset(error.span.end);
    let field = outline::field_before(source.text(), span.end);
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
            || source.text()[span.end..].trim().is_empty() && is_unclosed(source) =>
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

fn is_unclosed(source: &Source) -> bool {
    outline::tokens(source.text()).last().is_some_and(|last| last.text != ")")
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
            read(r#"/* inf */ Map(version: 1, skill: 1, rooms: {"NaN \" {": 2})"#).unwrap();
        assert_eq!(read(&to_ron(&sample).unwrap()), Ok(sample));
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
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text} gave\n{message}");
        }
    }
}
