"""The exact chances of whatever the rules do, to hold the odds against."""

from fractions import Fraction


class _Scripted:
    """Follows a script of kinds, then takes the first of each choice and notes the others."""

    def __init__(self, script):
        self.script = script
        self.place = 0
        self.probability = Fraction(1)
        self.forks = []

    def draw(self, purpose, counts, names, secret=False):
        if self.place == len(self.script):
            first, *others = (kind for kind, count in enumerate(counts) if count)
            self.forks += [[*self.script, kind] for kind in others]
            self.script.append(first)
        kind = self.script[self.place]
        self.place += 1
        self.probability *= Fraction(counts[kind], sum(counts))
        return kind

    def shuffle(self, purpose, counts, names):
        left, items = list(counts), []
        while any(left):
            items.append(self.draw(purpose, left, names))
            left[items[-1]] -= 1
        return items


def enumerate_chance(experiment):
    """Run `experiment` once for every way that chance can fall, and add up what it returns."""
    totals = {}
    scripts = [[]]
    while scripts:
        source = _Scripted(scripts.pop())
        outcome = experiment(source)
        totals[outcome] = totals.get(outcome, Fraction(0)) + source.probability
        scripts += source.forks
    return totals
