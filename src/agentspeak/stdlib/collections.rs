//! Sets, queues and maps, which change in place.

/// The collections of one agent.
#[derive(Clone, Default)]
pub struct Collections {}
