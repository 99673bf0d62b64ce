"""The drawings of a printed chart, in black and grey."""

from html import escape

from ghoulash_lab.classroom.printing import Markup
from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.language import say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.figure import BODY

_CELL = 40
_INKED = 'fill="none" stroke="#111" stroke-linecap="round"'


def _svg(name: str, box: str, label: str, body: str) -> Markup:
    return Markup(
        f'<svg class="sheet-{name}" viewBox="{box}" role="img" aria-label="{escape(label)}" '
        f'text-anchor="middle">{body}</svg>'
    )


def floor_plan(grid: Grid, starts: tuple[int, ...], label: str) -> Markup:
    """Thick walls, and between joined rooms a thin line with a door in it."""
    width, height, jamb = grid.width * _CELL, grid.height * _CELL, _CELL // 5
    floors, doors, numbers = [], [], []
    for room in grid.squares:
        x, y = (place * _CELL for place in grid.column_row(room))
        doors.append(
            f"M{x + _CELL} {y + _CELL}m{-jamb} 0h{jamb}v{-jamb}M{x} {y + jamb}v{-jamb}h{jamb}"
        )
        doors.append(f"M{x + _CELL - jamb} {y}h{jamb}v{jamb}M{x} {y + _CELL - jamb}v{jamb}h{jamb}")
        floors.append(f"M{x} {y}h{_CELL}v{_CELL}")
        numbers.append(f'<text x="{x + 11}" y="{y + 14}">{room}</text>')
        if room in starts:
            numbers.append(f'<circle cx="{x + 11}" cy="{y + 11}" r="8" {_INKED}/>')
    walls = "".join("M{} {}L{} {}".format(*(_CELL * end for end in wall)) for wall in grid.walls())
    return _svg(
        "plan",
        f"-2 -2 {width + 4} {height + 4}",
        label,
        f'<path d="{"".join(floors)}" fill="none" stroke="#ccc" stroke-width=".4"/>'
        f'<path d="{"".join(doors)}" fill="none" stroke="#888" stroke-width=".8"/>'
        f'<path d="M0 0H{width}V{height}H0Z{walls}" {_INKED} stroke-width="3.2"/>'
        f'<g font-size="9" fill="#333">{"".join(numbers)}</g>',
    )


def wound_meters(meters: int, boxes: int) -> Markup:
    """Columns that fill downwards. The last box, which kills, is drawn thick."""
    pitch, tall = 180 / max(meters, 6), min(15, 225 / boxes)
    parts = []
    for meter in range(meters):
        for box in range(boxes):
            x, y = meter * pitch + 1, box * tall + 1
            parts.append(
                f'<rect x="{x:g}" y="{y:g}" width="{pitch - 7:g}" height="{tall:g}" {_INKED} '
                f'stroke-width="{2 if box == boxes - 1 else 0.6}"/>'
                f'<text x="{x + (pitch - 7) / 2:g}" y="{y + tall * 0.7:g}" fill="#777" '
                f'font-size="{tall / 2:g}">{box + 1}</text>'
            )
    return _svg("meters", f"0 0 176 {boxes * tall + 2:g}", say("Wound meters"), "".join(parts))


def ghoul_figure(zones: int) -> Markup:
    """Six zones are the Ghoul's limbs. Any other number are targets."""
    outlines = [curves.blob(curves.points(outline)) for *_, outline in BODY]
    places: dict[int, tuple[float, float]] = {zone: at for zone, _, at, _ in BODY}
    face = "M-22 52l14 6M22 52l-14 6M-18 76l6-7 6 7 6-7 6 7 6-7 6 7"
    if zones != len(BODY):
        places = {n + 1: (n % 3 * 60 - 60, n // 3 * 60 + 26) for n in range(zones)}
        outlines, face = [curves.disc(x, y, 29) for x, y in places.values()], ""
    body = "".join(f'<path d="{outline}"/>' for outline in [*outlines, face])
    numbers = "".join(f'<text x="{x}" y="{y + 15}">{n}</text>' for n, (x, y) in places.items())
    return _svg(
        "figure",
        "-108 -10 216 272",
        say("A Ghoul's zones"),
        f'<g fill="#fff" stroke="#666" stroke-width="3.5">{body}</g>'
        f'<g font-size="38" font-weight="700" fill="#111">{numbers}</g>',
    )
