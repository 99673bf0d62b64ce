"""What every game does alike with typed actions: reading words, and refusing them.

A refusal is `marked` only if its reason is, so that no board shows a sentence in two languages.
"""

import re
import unicodedata
from collections.abc import Container, Iterable
from typing import NamedTuple, TypeVar

from ghoulash_lab.errors import IllegalActionError, NotationError, Phrase, shown
from ghoulash_lab.language import marked

A = TypeVar("A")

_NUMBER = re.compile(r"[0-9]{1,9}")
_NUMBERING = re.compile(r"^(?:\d+\s*(?:\.+|[…):])?|[-*•])\s*")


def visible(text: str) -> str:
    """Without the marks that a chat or a page slips in, such as a zero-width space."""
    if text.isascii():
        return text
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def as_typed(text: str) -> str:
    """A pasted action without its invisible marks, and its number or bullet, as in `3... go 5`."""
    return _NUMBERING.sub("", visible(text).strip(), count=1)


def as_outcomes(seen: Iterable[str]) -> list[str]:
    """What came to light, given as one text or as several."""
    return [visible(str(outcome)) for outcome in ([seen] if isinstance(seen, str) else seen)]


def with_numbers(words: Iterable[str]) -> list[str | int]:
    """Ready for a pattern such as `["fire", int(zone)]`."""
    return [int(word) if _NUMBER.fullmatch(word) else word for word in words]


class OutOfPlaceError(IllegalActionError):
    """Another player must act first, or another kind of action is wanted."""


class Due(NamedTuple):
    """Who must act, and what is wanted, such as "fire at a zone, as in 'fire 3'"."""

    seat: int | None
    wanted: str

    @property
    def _player(self) -> int | None:
        return None if self.seat is None else self.seat + 1

    def admit(self, text: str, action: A | None, kinds: Container[object]) -> A:
        """What `text` was read as, if it is one of `kinds` or its type is."""
        if action is None:
            raise self.unreadable(text)
        if type(action) not in kinds and action not in kinds:
            raise self.out_of_place(text)
        return action

    def unreadable(self, text: str, fault: str = "") -> NotationError:
        words = marked(
            "{action} is not an action. {fault} Player {player} must {wanted}."
            if fault
            else "{action} is not an action. Player {player} must {wanted}.",
            action=shown(text),
            fault=fault,
            player=self._player,
            wanted=self.wanted,
        )
        return NotationError(_in_one_language(words, self.wanted))

    def out_of_place(self, text: str) -> IllegalActionError:
        reason = marked("Player {player} must {wanted}", player=self._player, wanted=self.wanted)
        return OutOfPlaceError(*refusal(text, _in_one_language(reason, self.wanted)).args)


def refusal(text: str, reason: str) -> IllegalActionError:
    words = marked("Cannot play {action}: {reason}.", action=shown(text), reason=reason)
    return IllegalActionError(_in_one_language(words, reason))


def not_their_move(text: str, actor: int, seat: int) -> IllegalActionError:
    reason = marked(
        "Player {player} must act, not player {other}", player=actor + 1, other=seat + 1
    )
    return OutOfPlaceError(*refusal(text, reason).args)


def game_over(text: str) -> IllegalActionError:
    return refusal(text, marked("the game is over"))


def _in_one_language(sentence: str, part: str) -> str:
    return sentence if isinstance(part, Phrase) else str(sentence)
