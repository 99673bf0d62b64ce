"""Where to hide things in the paper game: layouts, their danger, and a search for the hardest.

>>> from ghoulash_lab import layouts
>>> len(layouts.at_random(seed=1).ghouls)
12
"""

from ghoulash_lab.layouts.layout import Layout, at_random
from ghoulash_lab.layouts.trials import danger
from ghoulash_lab.layouts.tuner import hardest

__all__ = ["Layout", "at_random", "danger", "hardest"]
