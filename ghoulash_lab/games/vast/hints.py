"""Advice: what the greedy bot would play, its reason, and for a Flare the exact figure."""

from fractions import Fraction

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.games.vast.actions import Verb
from ghoulash_lab.games.vast.bots import advise
from ghoulash_lab.games.vast.cave import shifted
from ghoulash_lab.games.vast.notation import action_text
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.unseen import Unseen
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import joined, say


def hint(view: VastView) -> Hint:
    action, reason = advise(view)
    sentences = [say(reason)]
    if action.verb is Verb.FLARE and (finds := flare_finds(view)):
        sentences.append(say("On average it reveals {count:.2f} Crystals.", count=float(finds)))
    return Hint(action_text(action), joined(sentences, " "))


def flare_finds(view: VastView) -> Fraction:
    """The mean number of Crystal tiles that one Flare from here reveals, with no reroll."""
    table, faces = view.table, view.rules.dragon_die
    chances, total = Unseen(view.stack, table).crystal_chances(), Fraction(0)
    for cell in (cell for face in faces for cell in face.cells):
        if (tile := table.cave.get(shifted(table.here, *cell))) and not tile.lit:
            total += tile.face.room is Room.CRYSTAL if tile.face else chances[tile.serial]
    return total / len(faces)
