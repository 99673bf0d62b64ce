"""The columns of every table. docs/tools/studies.md explains them."""

import polars as pl

_WHOLE, _TEXT, _FLAG = pl.Int64(), pl.String(), pl.Boolean()
_SITTER = {"game": _WHOLE, "deal": _WHOLE, "seat": _WHOLE, "bot": _TEXT, "character": _TEXT}

GAMES = pl.Schema(
    _SITTER
    | {"won": _FLAG, "share": pl.Float64(), "outcome": _TEXT, "reason": _TEXT}
    | {"turns": _WHOLE, "steps": _WHOLE, "points": _WHOLE, "wounds": _WHOLE, "dead": _FLAG}
)

# What a study holds and a file stores. Each game's log is on the row of seat 0.
RECORDS = pl.Schema({**GAMES, "log": pl.Binary()})

_MOMENT = _SITTER | {"turn": _WHOLE, "step": _WHOLE}

DETAILS = {
    "turns": pl.Schema(
        _MOMENT
        | {"mover": _WHOLE, "points": _WHOLE, "wounds": _WHOLE, "dead": _FLAG, "square": _TEXT}
    ),
    "battles": pl.Schema(
        _MOMENT
        | {"battle": _WHOLE, "square": _TEXT, "won": _FLAG, "wounds": _WHOLE}
        | {"strength": _WHOLE, "challenger": _WHOLE}
    ),
    "cards": pl.Schema(_MOMENT | {"card": _TEXT, "event": _TEXT}),
    "deaths": pl.Schema(_MOMENT | {"cause": _TEXT, "battles": _WHOLE, "square": _TEXT}),
    "visits": pl.Schema(_MOMENT | {"square": _TEXT, "column": _WHOLE, "row": _WHOLE}),
}
