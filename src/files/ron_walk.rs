//! A walk over any RON text, for what a typed parse does not report: where a key or a value is,
//! numbers that are not finite, and keys given twice. `ron` does the parsing, so a walk over
//! broken text ends at the first syntax error.

use std::collections::BTreeSet;
use std::fmt;

use ron::value::RawValue;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Position, Source, Span};

pub(super) enum Item<'a> {
    /// A field's name or a table's key, as it is written. Its value comes next.
    Key {
        written: &'a str,
        span: Span,
        is_repeated: bool,
    },
    Text(&'a str),
    Number(f64),
}

pub(super) enum Next {
    Continue,
    /// Ends the walk with the span of this item.
    Stop,
    /// At a key, ends the walk with the span of the first line of its value.
    StopAtValue,
}

/// Shows `visit` each item in order, with the keys that enclose it, outermost first.
pub(super) fn walk(source: &Source, mut visit: impl FnMut(&[&str], Item) -> Next) -> Option<Span> {
    run(source, &mut visit)
}

type Visit<'v> = &'v mut dyn FnMut(&[&str], Item) -> Next;

fn run(source: &Source, visit: Visit) -> Option<Span> {
    let text = source.text();
    let mut walk = Walk { text, visit, path: Vec::new(), stop: None };
    let reached =
        span_of(source, ron::Options::default().from_str_seed(text, &mut walk).err()?.span);
    Some(match walk.stop? {
        Stop::At(span) => span,
        Stop::AtNumber => reached,
        // `ron` marks only the last part of a string.
        Stop::AtText(quoted) => {
            text[..reached.end].strip_suffix(&quoted).map_or(reached.start, str::len)..reached.end
        }
    })
}

pub(super) fn span_of(source: &Source, span: ron::error::Span) -> Span {
    let offset =
        |at: ron::error::Position| source.offset(Position { line: at.line, column: at.col });
    offset(span.start)..offset(span.end)
}

/// A key as messages give it: without the quotes of a string.
pub(super) fn unquoted(key: &str) -> &str {
    key.trim_matches('"')
}

struct Walk<'t, 'v> {
    text: &'t str,
    visit: Visit<'v>,
    path: Vec<&'t str>,
    stop: Option<Stop>,
}

/// A walk stops by failing, which makes `ron` tell how far it has read.
enum Stop {
    At(Span),
    AtNumber,
    AtText(String),
}

impl Walk<'_, '_> {
    fn stop<E: de::Error>(&mut self, stop: Stop) -> Result<(), E> {
        self.stop = Some(stop);
        Err(E::custom("stopped"))
    }

    /// Where a slice that `ron` has borrowed from the text is.
    fn span(&self, slice: &str) -> Span {
        let start = slice.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + slice.len()
    }
}

impl<'t> DeserializeSeed<'t> for &mut Walk<'t, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'t>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! skip {
    ($($method:ident($($value:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'t> Visitor<'t> for &mut Walk<'t, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    skip!(visit_bool(bool), visit_bytes(&[u8]), visit_none(), visit_unit());

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        match (self.visit)(&self.path, Item::Number(number)) {
            Next::Continue => Ok(()),
            _ => self.stop(Stop::AtNumber),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        match (self.visit)(&self.path, Item::Text(text)) {
            Next::Continue => Ok(()),
            _ => self.stop(Stop::AtText(format!("{text:?}"))),
        }
    }

    fn visit_some<D: Deserializer<'t>>(self, inner: D) -> Result<(), D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(written) = next_key(&mut entries)? {
            let (span, is_repeated) = (self.span(written), !keys.insert(written));
            match (self.visit)(&self.path, Item::Key { written, span: span.clone(), is_repeated }) {
                Next::Continue => {}
                Next::Stop => return self.stop(Stop::At(span)),
                Next::StopAtValue => {
                    let value = entries.next_value::<&RawValue>()?.trim().get_ron();
                    return self.stop(Stop::At(self.span(value.lines().next().unwrap_or(value))));
                }
            }
            self.path.push(unquoted(written));
            entries.next_value_seed(&mut *self)?;
            self.path.pop();
        }
        Ok(())
    }
}

/// A table's key may be any value. `ron` gives a field's name only as text, and refuses to give
/// it as a value before reading any of it.
fn next_key<'t, A: MapAccess<'t>>(entries: &mut A) -> Result<Option<&'t str>, A::Error> {
    match entries.next_key::<&RawValue>() {
        Ok(key) => Ok(key.map(|key| key.trim().get_ron())),
        Err(_) => entries.next_key(),
    }
}
