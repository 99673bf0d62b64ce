"""Things and amounts as the log, the board and the hints word them."""

from ghoulash_lab.games.city.options import Kind, Thing
from ghoulash_lab.language import counted, marked, say

NOUNS = {
    Kind.FOOD: marked("a cache of food"),
    Kind.FLARES: marked("a box of flares"),
    Kind.AMMO: marked("a box of ammunition"),
    Kind.KITS: marked("a box of first-aid kits"),
    Kind.HOLE: marked("a hole"),
    Kind.SCAVENGERS: marked("a pack of scavengers"),
    Kind.GHOUL: marked("a Ghoul Attack Spot"),
}


def pounds(number: int) -> str:
    return counted(number, "pound")


def items(number: int, supply: Kind) -> str:
    if supply is Kind.FLARES:
        return counted(number, "flare")
    return counted(number, "clip") if supply is Kind.AMMO else counted(number, "kit")


def described(thing: Thing) -> str:
    if thing.pounds:
        return say("a cache of {weight}", weight=pounds(thing.pounds))
    return say(NOUNS[thing.kind])
