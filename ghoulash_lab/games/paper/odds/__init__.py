"""Exact odds for the paper game: one battle, a run of battles, a habit, and whole games."""
