"""Charts as sprites, each with the table behind it.

An axis is always given, never fitted to the data, so a chart keeps still while its numbers change.
"""

from ghoulash_lab.scene.charts.card import Box, DataTable, Reading, SvgChart, readings
from ghoulash_lab.scene.charts.form import narrow, narrowed
from ghoulash_lab.scene.charts.heat import Categories, heat_key, heat_map, heat_paint
from ghoulash_lab.scene.charts.plots import Axis, Series, bars, lines

__all__ = [
    "Axis",
    "Box",
    "Categories",
    "DataTable",
    "Reading",
    "Series",
    "SvgChart",
    "bars",
    "heat_key",
    "heat_map",
    "heat_paint",
    "lines",
    "narrow",
    "narrowed",
    "readings",
]
