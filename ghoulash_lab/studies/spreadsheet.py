"""CSV in which text stays text."""

import io
from pathlib import Path

import polars as pl

from ghoulash_lab.errors import FileError, OptionError
from ghoulash_lab.files import AsProduct, FilePath, as_path, write

ENDINGS = (".csv",)

# A formula's first sign, at the start of a cell. Where cells are split on semicolons or tabs, or
# quotes are ignored, a cell can also start in the middle of our text.
_FORMULA = r"""(^|[;,\t\r\n])([\s"]*[=+\-@＝＋－＠])"""
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet", ".json")


def check_name(path: FilePath) -> None:
    if (ending := as_path(path).suffix.lower()) in _OTHER_FORMATS:
        raise FileError(f"Cannot write CSV as {ending}. End the name in .csv, which Excel opens.")


def write_csv(path: FilePath, table: pl.DataFrame, overwrite: bool) -> Path:
    """Text that a spreadsheet would run gets an apostrophe before it. Numbers are left alone."""
    check_name(path)
    for column, kind in table.schema.items():
        if kind.is_nested() or kind in (pl.Binary, pl.Object):
            raise OptionError(f"CSV cannot hold the column {column!r} ({kind}). Drop it first.")
    texts = [c for c, kind in table.schema.items() if kind in (pl.String, pl.Categorical, pl.Enum)]
    safe = table.with_columns(_defused(table[column]) for column in texts)
    safe.columns = _defused(pl.Series(table.columns, dtype=pl.String)).to_list()
    content = io.BytesIO()
    # Without the byte order mark, Excel garbles every accent.
    safe.write_csv(content, include_bom=True, quote_style="non_numeric")
    return write(path, content.getvalue(), AsProduct(ENDINGS), overwrite=overwrite)


def _defused(texts: pl.Series) -> pl.Series:
    return texts.cast(pl.String).str.replace_all(_FORMULA, "${1}'${2}")
