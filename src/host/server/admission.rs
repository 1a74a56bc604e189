//! How many connections there may be, and how long a wrong code waits for its answer.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::tui::table::MemberId;

/// Connections that have given no right code yet.
const MOST_STRANGERS: usize = 64;
/// A full table may come through one tunnel, all at once.
pub(in crate::host) const MOST_STRANGERS_FROM_AN_ADDRESS: usize = 24;
/// Only the latest has a screen. The others are closing.
pub(in crate::host) const MOST_FOR_AN_INVITATION: usize = 3;

/// It doubles with each wrong code from an address.
const FIRST_DELAY: Duration = Duration::from_secs(1);
const LONGEST_DELAY: Duration = Duration::from_secs(16);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(600);
/// While so many addresses are remembered, every other gets the longest delay.
const MOST_REMEMBERED: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Admission(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    open: Vec<Holder>,
    /// The next delay, and the time of the latest wrong code.
    failures: BTreeMap<IpAddr, (Duration, Instant)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Stranger(IpAddr),
    Guest(MemberId),
}

/// A place among the open connections, which is free again when this is dropped.
pub(super) struct Place {
    admission: Admission,
    holder: Holder,
}

impl Admission {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(&self, holder: Holder, most: usize) -> Option<Place> {
        let open = &mut self.counts().open;
        (open.iter().filter(|&&it| it == holder).count() < most).then(|| {
            open.push(holder);
            Place { admission: self.clone(), holder }
        })
    }

    pub(super) fn admit_stranger(&self, address: IpAddr) -> Option<Place> {
        let strangers =
            self.counts().open.iter().filter(|it| matches!(it, Holder::Stranger(_))).count();
        let most = if strangers < MOST_STRANGERS { MOST_STRANGERS_FROM_AN_ADDRESS } else { 0 };
        self.admit(Holder::Stranger(address), most)
    }

    pub(super) fn admit_guest(&self, member: MemberId) -> Option<Place> {
        self.admit(Holder::Guest(member), MOST_FOR_AN_INVITATION)
    }

    pub(super) fn delay_for_wrong_code(&self, address: IpAddr, now: Instant) -> Duration {
        let failures = &mut self.counts().failures;
        failures.retain(|_, &mut (_, latest)| now - latest < FORGOTTEN_AFTER);
        let delay = match failures.get(&address) {
            Some(&(delay, _)) => delay,
            None if failures.len() < MOST_REMEMBERED => FIRST_DELAY,
            None => return LONGEST_DELAY,
        };
        failures.insert(address, (LONGEST_DELAY.min(2 * delay), now));
        delay
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let open = &mut self.admission.counts().open;
        open.iter().position(|&it| it == self.holder).map(|at| open.swap_remove(at));
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    fn address(number: u32) -> IpAddr {
        Ipv4Addr::from_bits(0x7f00_0000 + number).into()
    }

    #[test]
    fn wrong_codes_wait_longer_each_time_until_they_are_forgotten() {
        let (admission, now) = (Admission::default(), Instant::now());
        let delay = |number, now| admission.delay_for_wrong_code(address(number), now).as_secs();
        assert_eq!([0; 6].map(|number| delay(number, now)), [1, 2, 4, 8, 16, 16]);
        assert!((1..MOST_REMEMBERED as u32).all(|number| delay(number, now) == 1));
        assert_eq!(delay(5000, now), 16);
        assert_eq!(delay(0, now + FORGOTTEN_AFTER), 1);
    }

    #[test]
    fn strangers_from_many_addresses_are_limited_and_take_no_guests_place() {
        let admission = Admission::default();
        let mut places: Vec<_> =
            (0..200).filter_map(|it| admission.admit_stranger(address(it))).collect();
        assert_eq!(places.len(), MOST_STRANGERS);
        assert!(admission.admit_guest(MemberId(1)).is_some());
        places.pop();
        assert!(admission.admit_stranger(address(500)).is_some());
    }
}
