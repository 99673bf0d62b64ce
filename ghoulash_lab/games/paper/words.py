"""Things as the log, the board and the hints word them."""

from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.language import marked

NOUNS: dict[Thing, str] = {
    Mark.GHOUL: marked("a Ghoul"),
    Mark.KIT: marked("a First-Aid Kit"),
    Mark.HOLE: marked("a Hole"),
    Mark.DEBRIS: marked("Debris"),
    Mark.NOTHING: marked("nothing"),
    Mark.DESTROYED: marked("a destroyed Ghoul"),
    Mark.USED: marked("a used kit"),
}
