"""Seats, reinforcement-learning environments and worlds for Motive."""
