//! Declaring a stored type beside its conversions from and to the live type that it mirrors.
//!
//! The conversions name every variant and field. So a change to a live type stops the build here,
//! and cannot change the format unnoticed.

use serde::{Deserialize, Serialize};
use tinyvec::{Array, ArrayVec};

pub(super) trait Mirror {
    type Live;

    fn stored(live: Self::Live) -> Self;
    fn live(self) -> Self::Live;
}

macro_rules! same {
    ($($plain:ty),*) => {$(
        impl Mirror for $plain {
            type Live = Self;

            fn stored(live: Self) -> Self {
                live
            }

            fn live(self) -> Self {
                self
            }
        }
    )*};
}

same!(bool, u8, u16, u32, u64, String);

impl<T: Mirror> Mirror for Option<T> {
    type Live = Option<T::Live>;

    fn stored(live: Self::Live) -> Self {
        live.map(T::stored)
    }

    fn live(self) -> Self::Live {
        self.map(T::live)
    }
}

impl<T: Mirror> Mirror for Vec<T> {
    type Live = Vec<T::Live>;

    fn stored(live: Self::Live) -> Self {
        live.into_iter().map(T::stored).collect()
    }

    fn live(self) -> Self::Live {
        self.into_iter().map(T::live).collect()
    }
}

/// A list of which a longer one is refused when it is read.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct AtMost<T, const N: usize>(
    #[serde(deserialize_with = "at_most::<_, _, N>", bound(deserialize = "T: Deserialize<'de>"))]
    Vec<T>,
);

fn at_most<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    let items = Vec::deserialize(from)?;
    match items.len() <= N {
        true => Ok(items),
        false => Err(serde::de::Error::custom(format!("this list has more than {N} items"))),
    }
}

impl<T: Mirror, const N: usize> Mirror for AtMost<T, N>
where
    [T::Live; N]: Array<Item = T::Live>,
{
    type Live = ArrayVec<[T::Live; N]>;

    fn stored(live: Self::Live) -> Self {
        Self(live.into_iter().map(T::stored).collect())
    }

    fn live(self) -> Self::Live {
        self.0.into_iter().map(T::live).collect()
    }
}

/// `struct Stored = Live { … }` or `enum Stored = Live { … }`. The values of a tuple variant are
/// given names, which the format does not show.
macro_rules! mirror {
    (
        $(#[$attribute:meta])*
        struct $name:ident = $live:ty { $($field:ident: $kind:ty),* $(,)? }
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub(super) struct $name { $($field: $kind),* }

        const _: () = {
            type Live = $live;

            impl Mirror for $name {
                type Live = Live;

                fn stored(Live { $($field),* }: Live) -> Self {
                    Self { $($field: Mirror::stored($field)),* }
                }

                fn live(self) -> Live {
                    Live { $($field: self.$field.live()),* }
                }
            }
        };
    };
    (
        $(#[$attribute:meta])*
        enum $name:ident = $live:ty {
            $(
                $variant:ident
                $({ $($field:ident: $kind:ty),* $(,)? })?
                $(( $($value:ident: $value_kind:ty),* ))?
            ),* $(,)?
        }
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub(super) enum $name {
            $($variant $({ $($field: $kind),* })? $(( $($value_kind),* ))?),*
        }

        const _: () = {
            type Live = $live;

            impl Mirror for $name {
                type Live = Live;

                fn stored(live: Live) -> Self {
                    match live {$(
                        Live::$variant $({ $($field),* })? $(( $($value),* ))? => Self::$variant
                            $({ $($field: Mirror::stored($field)),* })?
                            $(( $(Mirror::stored($value)),* ))?,
                    )*}
                }

                fn live(self) -> Live {
                    match self {$(
                        Self::$variant $({ $($field),* })? $(( $($value),* ))? => Live::$variant
                            $({ $($field: $field.live()),* })?
                            $(( $($value.live()),* ))?,
                    )*}
                }
            }
        };
    };
}
pub(super) use mirror;
