"""Exact odds for the City. `ghoulash_lab.odds.city` asks these of any game in the catalog."""
