//! Converting between the types of a file format and the types that the program works with.
//!
//! The two are kept apart so that a change to the program cannot change a format unnoticed. RON
//! lets a file spell out a struct's name, so `#[serde(rename)]` on a stored struct is format too.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Implements `From` both ways between two types with these fields, or these plain variants.
/// It stops compiling when either type gains or loses one.
macro_rules! convert_both_ways {
    ($kind:tt $stored:ident, $live:ident { $($name:ident),* $(,)? }) => {
        $crate::files::convert_both_ways!(@$kind $stored, $live, $($name)*);
        $crate::files::convert_both_ways!(@$kind $live, $stored, $($name)*);
    };
    (@struct $from:ident, $to:ident, $($field:ident)*) => {
        impl From<$from> for $to {
            fn from($from { $($field),* }: $from) -> Self {
                Self { $($field),* }
            }
        }
    };
    (@enum $from:ident, $to:ident, $($variant:ident)*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value { $($from::$variant => Self::$variant),* }
            }
        }
    };
}
pub(crate) use convert_both_ways;

/// A value that is stored as the string that the command line takes for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AsText<T>(pub T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for AsText<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map(Self).map_err(de::Error::custom)
    }
}
