//! Small nodes that are no longer in use, kept to be filled again.
//!
//! Most goals, messages and lists live for a few cycles. Reusing a node takes no allocation, and
//! none of the atomic instructions that freeing one does.

use std::cell::Cell;

use super::Node;

pub(super) const MAX_ARITY: usize = 4;
const MAX_KEPT: usize = 128;

struct Stack {
    count: Cell<usize>,
    nodes: [Cell<Option<Node>>; MAX_KEPT],
}

thread_local! {
    static BY_ARITY: [Stack; MAX_ARITY] = const {
        [const { Stack { count: Cell::new(0), nodes: [const { Cell::new(None) }; MAX_KEPT] } }; MAX_ARITY]
    };
}

/// A node with this many arguments, which own nothing.
#[inline(always)]
pub(super) fn take(arity: usize) -> Option<Node> {
    let pop = |stacks: &[Stack; MAX_ARITY]| {
        let stack = stacks.get(arity.wrapping_sub(1))?;
        let top = stack.count.get().wrapping_sub(1);
        let node = stack.nodes.get(top)?.take();
        stack.count.set(top);
        node
    };
    BY_ARITY.try_with(pop).ok().flatten()
}

/// Keeps a node that is not shared and owns nothing, if there is room.
#[inline(always)]
pub(super) fn keep(node: Node) {
    let _ = BY_ARITY.try_with(|stacks| {
        if let Some(stack) = stacks.get(node.args().len().wrapping_sub(1))
            && let Some(place) = stack.nodes.get(stack.count.get())
        {
            std::mem::forget(place.replace(Some(node)));
            stack.count.set(stack.count.get() + 1);
        }
    });
}
