//! Seats, scenarios and the turn loop that joins minds to a game.
