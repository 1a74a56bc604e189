// It has no plans, so it ignores every call for bids.
