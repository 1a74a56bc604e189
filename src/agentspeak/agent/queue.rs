//! The queues of events and of ready intentions.

use std::collections::VecDeque;

use super::Slot;

/// Most of the time a queue has one entry or none, so its first is kept apart.
#[derive(Clone, Default)]
pub(super) struct Queue {
    /// `None` only if there are no others.
    first: Option<Slot>,
    others: VecDeque<Slot>,
}

impl Queue {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.others.len()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Slot> {
        self.first
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Slot> {
        self.first.iter().chain(&self.others)
    }

    #[inline(always)]
    pub fn push_back(&mut self, slot: Slot) {
        match self.first {
            None => self.first = Some(slot),
            Some(_) => self.push_behind(slot),
        }
    }

    #[inline(never)]
    fn push_behind(&mut self, slot: Slot) {
        self.others.push_back(slot);
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<Slot> {
        std::mem::replace(&mut self.first, self.others.pop_front())
    }

    #[inline(always)]
    pub fn contains(&self, slot: Slot) -> bool {
        self.first == Some(slot) || !self.others.is_empty() && self.others.contains(&slot)
    }

    /// For any other change.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut VecDeque<Slot>) -> T) -> T {
        self.first.into_iter().for_each(|first| self.others.push_front(first));
        let outcome = change(&mut self.others);
        self.first = self.others.pop_front();
        outcome
    }

    pub fn remove(&mut self, slot: Slot) {
        self.edit(|all| all.remove(all.iter().position(|&other| other == slot)?));
    }
}
