//! A second handle on shared code, kept from one cycle to the next.

use std::sync::Arc;

/// A cycle holds its plan and its library while it changes the mind that they belong to. Cloning
/// and dropping those handles is atomic work; reusing them saves about 2% of a simple cycle.
pub(super) struct Spare<T>(Option<Arc<T>>);

impl<T> Spare<T> {
    #[inline]
    pub fn handle_on(&mut self, wanted: &Arc<T>) -> Arc<T> {
        self.0.take().filter(|kept| Arc::ptr_eq(kept, wanted)).unwrap_or_else(|| Arc::clone(wanted))
    }

    #[inline]
    pub fn keep(&mut self, handle: Arc<T>) {
        self.0 = Some(handle);
    }
}

impl<T> Default for Spare<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// A snapshot starts without one.
impl<T> Clone for Spare<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
