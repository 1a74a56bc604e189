//! Finding the programs that others have handed in, for a tournament or for tests.
//!
//! A submission's files are read first, following no link. Its programs are then compiled from those
//! texts and the built-in ones alone, so nothing else on the disk can reach them.

mod entries;
mod files;
mod folder;
mod recognise;

pub(crate) use self::entries::{Bot, Entry, Refusal};
pub(crate) use self::folder::{Submissions, entries_at};
pub(crate) use self::recognise::{CLASSIC, suits};
