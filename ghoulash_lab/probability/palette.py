"""The colours of pages and charts. The solid ones keep a contrast of 3 on white and on black."""

INK = "#797979"
BRIGHT_INK = "#d0d0d0"  # only on a backdrop that is known to be dark
GRID = "#80808033"
ACCENT = "#2f9461"
SECOND = "#c9700f"  # set against the accent, and always with a shape of its own
MUTED = "#80808059"
