//! The session's branches and watches.

use crate::debug::branches::BranchView;
use crate::debug::session::Session;
use crate::debug::watches::WatchView;

pub(crate) fn branch_views(session: &Session) -> Vec<BranchView> {
    session.branches.views()
}

pub(crate) fn watch_views(session: &Session) -> Vec<WatchView> {
    session.watches.views(session.target())
}
