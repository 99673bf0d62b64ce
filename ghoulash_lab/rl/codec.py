"""Views as arrays, key presses as actions, and a policy as a bot. It needs no PettingZoo."""

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.encoding import Feature
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.errors import IllegalActionError, OptionError, whole_number

DONE = "done"

Observation = dict[str, NDArray[Any]]


class Codec:
    def __init__(self, game: AnyGame) -> None:
        self.encoder = game.encoder()
        self.keys = (*self.encoder.keys(), DONE)
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        opening = game.view(game.start(SeededChance(0)), 0)
        self.shapes = {name: part.shape for name, part in self._features(opening, ()).items()}
        self.size = sum(map(math.prod, self.shapes.values()))

    def observe(self, view: View, choice: "Choice | None") -> Observation:
        """`choice` is the viewer's own, if the viewer is to act."""
        numbers, start = np.zeros(self.size, np.float32), 0
        for shape, values in self._features(view, choice.pressed if choice else ()).values():
            numbers[start:][list(values)] = list(values.values())
            start += math.prod(shape)
        mask = np.zeros(len(self.keys), np.int8)
        mask[choice.open_keys() if choice else []] = 1
        return {"observation": numbers.clip(0, 1), "action_mask": mask}

    def unpack(self, numbers: NDArray[Any]) -> dict[str, NDArray[Any]]:
        if numbers.shape[-1:] != (self.size,):
            raise OptionError(
                f"An observation of this game has {self.size:,} numbers, and this has the shape "
                f"{numbers.shape}."
            )
        ends = np.cumsum([math.prod(shape) for shape in self.shapes.values()])
        parts = zip(self.shapes.items(), np.split(numbers, ends[:-1], axis=-1), strict=True)
        return {name: part.reshape(*part.shape[:-1], *shape) for (name, shape), part in parts}

    def _features(self, view: View, pressed: tuple[int, ...]) -> dict[str, Feature]:
        assert isinstance(view.viewer, int)
        # One press reads 1/2, two 2/3, and so on, with no limit to set.
        presses = {key: 1 - 1 / (1 + pressed.count(key)) for key in pressed}
        own = self.encoder.features(view, view.viewer)
        return {**own, "pressed": Feature((len(self.keys),), presses)}


codec_for = functools.lru_cache(maxsize=32)(Codec)


class Choice:
    """One decision. Each press narrows the legal actions, until only one is left."""

    def __init__(self, codec: Codec, actions: Iterable[Any]) -> None:
        self._codec = codec
        self.pressed: tuple[int, ...] = ()
        self._left = {
            tuple(codec.numbers[key] for key in (*codec.encoder.spell(action), DONE)): action
            for action in actions
        }

    def open_keys(self) -> list[int]:
        return sorted({spelling[len(self.pressed)] for spelling in self._left})

    def press(self, key: Any) -> Any | None:
        """The action, once it is certain. A refused key changes nothing."""
        keys = self._codec.keys
        number, place = whole_number("The action", key, 0, len(keys) - 1), len(self.pressed)
        left = {spelt: action for spelt, action in self._left.items() if spelt[place] == number}
        if not left:
            raise IllegalActionError(
                f"Cannot press {number} ({keys[number]!r}) now. Choose where action_mask is 1."
            )
        self._left, self.pressed = left, (*self.pressed, number)
        return next(iter(left.values())) if len(left) == 1 else None


Policy = Callable[[Observation], SupportsIndex]


class PolicyBot:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.__name__ = getattr(policy, "__name__", "policy")

    def __call__(self, view: View, actions: list[str]) -> str:
        game, codec = view.game, codec_for(view.game)
        # Every world that fits the actor's view has the same legal actions.
        choice = Choice(codec, game.legal(view))
        while (action := choice.press(self.policy(codec.observe(view, choice)))) is None:
            pass
        return game.text(action)

    def __repr__(self) -> str:
        return f"rl.bot({self.__name__})"
