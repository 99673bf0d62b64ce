"""Exact answers that show, explain, plot and check themselves. Nothing here knows a game.

A game states a problem as a `Model`, solves it, and wraps the result in a `Chance`, a
`Distribution` or a `Curve`. Only `style` and `stepped_geometric` load a heavy library on import.
"""

from ghoulash_lab.probability.chance import Chance
from ghoulash_lab.probability.distribution import Curve, Distribution
from ghoulash_lab.probability.estimates import Estimate, Simulation
from ghoulash_lab.probability.laws import Geometric, Law, Weights
from ghoulash_lab.probability.model import CurveModel, Model
from ghoulash_lab.probability.numerals import Deferred
from ghoulash_lab.probability.page import Page

__all__ = [
    "Chance",
    "Curve",
    "CurveModel",
    "Deferred",
    "Distribution",
    "Estimate",
    "Geometric",
    "Law",
    "Model",
    "Page",
    "Simulation",
    "Weights",
]
