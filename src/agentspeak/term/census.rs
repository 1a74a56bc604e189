//! Adding up the memory that terms take.

use rustc_hash::FxHashSet;
use triomphe::Arc;

use super::Term;

const NODE_BYTES: u64 = 72;
const PART_BYTES: u64 = size_of::<Term>() as u64;

/// A total that depends only on what is counted, and not on who else holds the same terms.
#[derive(Default)]
pub struct Census {
    bytes: u64,
    /// If not, a term counts by its size and is not walked, which gives an upper bound at once.
    is_exact: bool,
    seen: FxHashSet<usize>,
}

impl Census {
    /// What `count` adds up to: exactly if that is more than `limit`, and otherwise perhaps too high.
    pub fn take(limit: u64, mut count: impl FnMut(&mut Self)) -> u64 {
        let mut total = |is_exact| {
            let mut census = Self { is_exact, ..Self::default() };
            count(&mut census);
            census.bytes
        };
        Some(total(false)).filter(|&bound| bound <= limit).unwrap_or_else(|| total(true))
    }

    /// One that walks every term, and counts a shared one once.
    pub fn exact() -> Self {
        Self { is_exact: true, ..Self::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn add_bytes(&mut self, bytes: u64) {
        self.bytes += bytes;
    }

    /// Whether the shared thing at this address is yet to be counted.
    pub fn is_new(&mut self, address: usize) -> bool {
        self.seen.insert(address)
    }

    pub fn add_term(&mut self, mut term: &Term) {
        if !self.is_exact {
            return self.add_bytes(u64::from(term.weight()) * (NODE_BYTES + PART_BYTES));
        }
        while let Term::Node(node) = term {
            if node.is_shared() && !self.is_new(node.address()) {
                return;
            }
            self.add_bytes(NODE_BYTES + PART_BYTES * node.args().len() as u64);
            let (last, others) = node.args().split_last().unwrap_or((&Term::Nil, &[]));
            others.iter().chain([node.annotations()]).for_each(|part| self.add_term(part));
            term = last;
        }
        if let Term::String(text) = term
            && self.is_new(Arc::as_ptr(text) as usize)
        {
            self.add_bytes(text.len() as u64);
        }
    }
}
