//! Batches of games, their statistics and their charts.
