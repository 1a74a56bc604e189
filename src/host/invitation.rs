//! The codes that guests give as their user names.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use subtle::ConstantTimeEq;

use crate::tui::table::MemberId;

/// It has none of 0, 1, l and o, which are mistaken for each other.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
/// 100 bits.
const LENGTH: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Code([u8; LENGTH]);

impl Code {
    pub(super) fn random() -> Self {
        Self(std::array::from_fn(|_| LETTERS[UnwrapErr(SysRng).random_range(..LETTERS.len())]))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bytes = <[u8; LENGTH]>::try_from(text.as_bytes()).ok();
        let code = bytes.filter(|it| it.iter().all(|letter| LETTERS.contains(letter)));
        code.map(Self).ok_or_else(|| format!("a code is {LENGTH} of the letters that Motive uses"))
    }
}

/// The invitations that hold. The table writes it, and the server reads it.
#[derive(Clone, Default)]
pub(super) struct GuestList(Arc<Mutex<Vec<(Code, MemberId)>>>);

impl GuestList {
    pub(super) fn replace(&self, guests: Vec<(Code, MemberId)>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = guests;
    }

    /// Every code is compared in full, so the time taken tells nothing of any.
    pub(super) fn find(&self, user: &str) -> Option<MemberId> {
        let guests = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        guests.iter().fold(None, |found, (code, member)| {
            bool::from(code.0[..].ct_eq(user.as_bytes())).then_some(*member).or(found)
        })
    }
}
