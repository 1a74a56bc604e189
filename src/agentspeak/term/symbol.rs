//! Interned names.
//!
//! A symbol's number depends on what the process happened to load first, so nothing that a
//! program can observe may depend on it: symbols are ordered by their text.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroU64;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::name_log;

/// A name that is as cheap to copy and compare as an integer: an index, and a byte of hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(NonZeroU64);

/// A byte that depends on the text alone, and is not 0.
const fn text_hash(text: &str) -> u32 {
    let (mut hash, mut rest) = (0_u32, text.as_bytes());
    while let [first, others @ ..] = rest {
        (hash, rest) = ((hash ^ *first as u32).wrapping_mul(0x0100_0193), others);
    }
    hash % 255 + 1
}

/// Names are never freed, so those that programs make up as they run are capped.
const MAX_TABLE_BYTES: usize = 128 << 20;
pub(super) const BYTES_PER_ENTRY: usize = 64;

struct Table {
    texts: boxcar::Vec<&'static str>,
    index: Mutex<Index>,
}

struct Index {
    symbols: FxHashMap<&'static str, Symbol>,
    bytes: usize,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| Table {
    texts: WELL_KNOWN.iter().copied().collect(),
    index: Mutex::new(Index {
        symbols: WELL_KNOWN
            .iter()
            .zip(0..)
            .map(|(&text, id)| (text, Symbol::at(id, text)))
            .collect(),
        bytes: 0,
    }),
});

impl Symbol {
    const fn at(index: u32, text: &str) -> Self {
        Self::from_bits(index << 8 | text_hash(text))
    }

    /// Takes a lock: on a hot path, make the symbol once and keep it.
    pub fn new(text: &str) -> Self {
        let symbol = Self::once(text);
        name_log::note(symbol);
        symbol
    }

    /// For a static. No [`NameLog`](super::NameLog) counts it, as only the first to need it would pay.
    pub fn once(text: &str) -> Self {
        let mut index = TABLE.index.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&symbol) = index.symbols.get(text) {
            return symbol;
        }
        let text: &'static str = String::leak(text.to_owned());
        let symbol = Self::at(TABLE.texts.push(text) as u32, text);
        index.symbols.insert(text, symbol);
        index.bytes += text.len() + BYTES_PER_ENTRY;
        symbol
    }

    /// Whether a running program may turn this text into names. A name that exists needs no room.
    pub fn has_room_for(text: &str) -> bool {
        let index = TABLE.index.lock().unwrap_or_else(PoisonError::into_inner);
        name_log::allows(text)
            && (index.bytes < MAX_TABLE_BYTES || index.symbols.contains_key(text))
    }

    /// Whether the process has room for any more names that programs make up.
    pub fn has_room() -> bool {
        TABLE.index.lock().unwrap_or_else(PoisonError::into_inner).bytes < MAX_TABLE_BYTES
    }

    #[inline(always)]
    pub(super) fn index(self) -> u32 {
        self.bits() >> 8
    }

    #[inline(always)]
    pub(super) const fn from_bits(bits: u32) -> Self {
        match NonZeroU64::new(bits as u64) {
            Some(bits) => Self(bits),
            None => Self(NonZeroU64::MIN),
        }
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0.get() as u32
    }

    #[inline(always)]
    pub(super) fn text_hash(self) -> u8 {
        self.0.get() as u8
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        TABLE.texts[self.index() as usize]
    }
}

macro_rules! well_known {
    ($($name:ident = $text:literal,)*) => {
        const WELL_KNOWN: &[&str] = &[$($text),*];
        well_known!(@number 0; $($name $text)*);
    };
    (@number $id:expr; $name:ident $text:literal $($rest:tt)*) => {
        impl Symbol {
            pub const $name: Self = Self::at($id, $text);
        }
        well_known!(@number $id + 1; $($rest)*);
    };
    (@number $id:expr;) => {};
}

well_known! {
    DEFAULT = "default",
    ANONYMOUS = "_",
    UNDEFINED = "undefined",
    TRUE = "true",
    FALSE = "false",
    SOURCE = "source",
    SELF = "self",
    PERCEPT = "percept",
    ATOMIC = "atomic",
    TIMEOUT = "timeout",
    SLEEPING = "jag_sleeping",
    AWAKING = "jag_awaking",
    HARD_DEADLINE = "hard_deadline",
    PRIORITY = "priority",
    DELIBERATION = "deliberation",
    DESIRE = "desire",
    MAINTAIN = "maintain",
    CONFLICT = "conflict",
    ACHIEVED = "achieved",
    IMPOSSIBLE = "impossible",
    COMMITMENT = "commitment",
    PONDER = "ponder",
    KQML_RECEIVED = "kqml_received",
    TELL = "tell",
    UNTELL = "untell",
    SIGNAL = "signal",
    ACHIEVE = "achieve",
    UNACHIEVE = "unachieve",
    ASK_ONE = "askOne",
    ASK_ALL = "askAll",
    ASK_HOW = "askHow",
    TELL_HOW = "tellHow",
    UNTELL_HOW = "untellHow",
    INFORM = "inform",
    CONVERSATION = "conversation",
    FINDALL = ".findall",
    SETOF = ".setof",
    COUNT = ".count",
    MEMBER = ".member",
    SEND = ".send",
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
