"""`ghoulash-lab odds`: the basic questions, in a terminal."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError, shown

Ask = Callable[[argparse.Namespace], odds.Chance | odds.Distribution | odds.Curve]


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "answer a probability question exactly"
    parser = subparsers.add_parser("odds", help=summary, description=summary)
    questions = parser.add_subparsers(title="questions", metavar="QUESTION", required=True)
    for name, summary, add_options, ask in (
        ("beat-ghoul", "will a hand win a Last Game battle?", _battle_options, _beat_ghoul),
        ("weak-spot", "how many wounds will a paper battle cost?", _duel_options, _weak_spot),
        ("wounds-to-death", "how likely is death by each Ghoul?", _wounds_options, _wounds),
        ("vast-terror", "will Vast's Ghoul roll a Terror card?", _roll_options, _terror),
        ("vast-attack", "can Vast's Ghoul reach and attack a piece?", _attack_options, _attack),
    ):
        question = questions.add_parser(name, help=summary, description=summary)
        add_options(question)
        shared = question.add_argument_group("checking the answer")
        shared.add_argument("--explain", action="store_true", help="show the working")
        _number(shared, "--simulate", "act it out N times, and compare")
        _number(shared, "--seed", "make the simulation repeatable")
        question.set_defaults(run=partial(_answer, ask))


def _answer(ask: Ask, args: argparse.Namespace) -> None:
    if args.seed is not None and args.simulate is None:
        raise OptionError("--seed is for a simulation. Add --simulate N.")
    answer = ask(args)
    pages = [answer.explain() if args.explain else answer.summary()]
    if args.simulate is not None:
        pages.append(answer.simulate(args.simulate, args.seed).summary())
    print(*pages, sep="\n\n")


def _number(parser: argparse._ActionsContainer, flag: str, about: str, **more: Any) -> None:
    parser.add_argument(flag, type=int, metavar="N", help=about, **more)


def _words(parser: argparse._ActionsContainer, flag: str, metavar: str, about: str) -> None:
    parser.add_argument(flag, nargs="+", action="extend", metavar=metavar, help=about)


def _given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    """The options that were typed, so that the rest keep the defaults of `odds`."""
    values = {name: getattr(args, name) for name in names}
    return {
        name: " ".join(value) if isinstance(value, list) else value
        for name, value in values.items()
        if value is not None
    }


def _battle_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hand", nargs="+", metavar="CARD", help="your hand, such as 3 3 2 parry")
    parser.add_argument(
        "--strength",
        nargs="+",
        action="extend",
        metavar="N",
        required=True,
        help="the Ghoul's strength, or face-down; several are battles in a row",
    )
    parser.add_argument("--character", metavar="NAME", help="whose combat and specialty to use")
    _number(parser, "--combat", "an Initial Combat in place of the character's")
    _words(parser, "--opponents", "N|NAME", "how many might challenge, or their characters")
    _words(parser, "--challenge", "WHO|CARD", "none, first, strongest (the default), or its cards")
    _words(parser, "--deck", "CARD=N", "each opponent's deck, such as 1=10 2=8 3=6 other=26")
    _number(parser, "--hand-size", "how many cards each opponent holds")
    _number(parser, "--challenge-size", "the most cards in a challenge")
    _words(parser, "--seen", "TOKEN", "the tokens already turned up, such as 4 4 6 hole")
    parser.add_argument("--game", metavar="FILE", help="your own box, such as my-box.toml")


def _number_or_word(text: str) -> int | str:
    return int(text) if re.fullmatch(r"\s*[-+]?\d{1,9}\s*", text) else text


def _beat_ghoul(args: argparse.Namespace) -> odds.Chance:
    options = _given(args, "hand", "character", "combat", "opponents", "challenge")
    options |= _given(args, "hand_size", "challenge_size", "seen", "game")
    words = re.findall(r"(?i)face down|[^\s,;]+", " ".join(args.strength))
    options["strength"] = list(map(_number_or_word, words))
    if "opponents" in options:
        options["opponents"] = _number_or_word(options["opponents"])
    if args.deck is not None:
        options["deck"] = _read_deck(" ".join(args.deck))
    return odds.beat_ghoul(**options)


def _read_deck(text: str) -> dict[str, int]:
    deck: dict[str, int] = {}
    for entry in re.findall(r"[^\s,;]+", re.sub(r"\s*[=:]\s*", "=", text)):
        if not (match := re.fullmatch(r"([^=]+)=(\d{1,9})", entry)):
            raise OptionError(f"Cannot read {shown(entry)} in --deck. Write CARD=N, as in 3=6.")
        if match[1] in deck:
            raise OptionError(f"The card {shown(match[1])} stands twice in --deck. Keep one count.")
        deck[match[1]] = int(match[2])
    return deck


def _zone_options(parser: argparse.ArgumentParser) -> None:
    _number(parser, "--zones", "how many zones a Ghoul has")
    _number(parser, "--wounds-per-miss", "what each miss costs")


def _duel_options(parser: argparse.ArgumentParser) -> None:
    _zone_options(parser)
    missed = parser.add_mutually_exclusive_group()
    _number(missed, "--missed", "how many shots have missed already")
    _words(missed, "--missed-zones", "ZONE", "which zones have been missed already")
    _words(parser, "--hider", "WEIGHT", "how often the hider picks each zone, on any scale")
    _words(parser, "--order", "ZONE", "the zones to fire at first")
    parser.add_argument("--forgetful", action="store_true", help="fire at random, with repeats")


def _weak_spot(args: argparse.Namespace) -> odds.Distribution:
    options = _given(args, "zones", "wounds_per_miss", "missed", "hider", "order", "forgetful")
    if args.missed_zones is not None:
        options["missed"] = " ".join(args.missed_zones)
    return odds.weak_spot(**options)


def _wounds_options(parser: argparse.ArgumentParser) -> None:
    _number(parser, "--ghouls", "how many battles to follow")
    _number(parser, "--wounds", "the wounds already on the meter")
    _number(parser, "--wound-limit", "the wound that kills")
    _zone_options(parser)


def _wounds(args: argparse.Namespace) -> odds.Curve:
    return odds.wounds_to_death(
        **_given(args, "ghouls", "wounds", "wound_limit", "wounds_per_miss", "zones")
    )


def _roll_options(parser: argparse.ArgumentParser) -> None:
    _number(parser, "--dice", "3, or 2 on Hard and Expert")
    _words(parser, "--cards", "CARD", "the Terror cards held, such as chase cheat")
    _words(parser, "--spend", "CARD", "those whose once per game effect may be used")


def _terror(args: argparse.Namespace) -> odds.Chance:
    return odds.vast.terror(**_given(args, "dice", "cards", "spend"))


def _attack_options(parser: argparse.ArgumentParser) -> None:
    _number(parser, "--defense", "the target's Strength, Armor or Stealth", required=True)
    _number(parser, "--movement", "all that the way there costs")
    _number(parser, "--walls", "how many walls that includes, for Sneak")
    _number(parser, "--occupied", "how many occupied spaces that includes, for Sneak")
    _roll_options(parser)
    parser.add_argument("--game", metavar="ID|FILE", help="vast-vile-ghoul, or your own box")
    _number(parser, "--wait", "the turns that the Vile Ghoul may spend laying Boost dice")


def _attack(args: argparse.Namespace) -> odds.Chance:
    options = _given(args, "defense", "movement", "walls", "occupied", "wait", "game")
    return odds.vast.attack(**options, **_given(args, "dice", "cards", "spend"))
