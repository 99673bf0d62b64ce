"""Whole games in the sweep model, where the next encounter is any of those not yet found.

A `Hunt` is one player's position and a `Policy` says what to do with kits. `endings` (in whole
numbers) and `arrays` (in floats) follow a hunt to its `Endings`; `simulation` checks them by
playing. NumPy loads with `arrays`, `simulation`, `plan` and `tables`, so those are imported late.
"""
