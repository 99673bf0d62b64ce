"""Exact odds for the grid edition: the risk along a route, and the cost of the isotope."""
