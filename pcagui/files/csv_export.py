"""Write a result as CSV that both spreadsheets and scripts read back rightly."""

import codecs
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Progress, row_blocks, silent
from pcagui.files.atomic import atomic_file
from pcagui.study.dataset import Categories
from pcagui.study.notes import Note
from pcagui.study.results import Key, ResultTable
from pcagui.study.wording import quoted

FORMULA = r"^(\s*[-+=@].|[\t\r])"
PLAIN_NUMBER = r"^[-+][0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?$"
BLOCK_CELLS = 2**20


def write_csv(
    table: ResultTable, path: Path, *, european: bool = False, progress: Progress = silent
) -> list[Note]:
    with atomic_file(path) as stream:
        writer = CsvWriter(stream, path.name, european)
        writer.write(table, progress)
    return writer.notes


class CsvWriter:
    """It writes every digit. `european` gives semicolons and decimal commas."""

    def __init__(self, stream: BinaryIO, name: str, european: bool) -> None:
        self._stream, self._name, self._european = stream, name, european
        self._guard, self._begun = TextGuard(), False

    def write(self, table: ResultTable, progress: Progress = silent) -> None:
        """Further tables go beneath the first, without their headers."""
        header = self._guard.protect(table.header)
        keys = [key_series(key, self._guard) for _, key in table.keys]
        if not self._begun:
            self._begun = True
            if not self._guard.all_ascii:
                self._stream.write(codecs.BOM_UTF8)  # Without it, Excel assumes a legacy encoding.
            self._write(header.to_frame().transpose())
        size = max(BLOCK_CELLS // len(header), 256)
        for part in row_blocks(table.rows, size, f"Writing {self._name}", progress):
            named_keys = [key[part].alias(f"key {place}") for place, key in enumerate(keys)]
            values = pl.from_numpy(table.values(part), orient="row").fill_nan(None)
            self._write(pl.DataFrame([*named_keys, *values]))

    def _write(self, frame: pl.DataFrame) -> None:
        separator = ";" if self._european else ","
        frame.write_csv(
            self._stream, separator=separator, decimal_comma=self._european, include_header=False
        )

    @property
    def notes(self) -> list[Note]:
        if self._guard.example is None:
            return []
        return [
            Note(
                f"In {self._name}, text such as {quoted(self._guard.example)} has a leading "
                "apostrophe, so that a spreadsheet will not run it as a formula."
            )
        ]


class TextGuard:
    """Keeps text from being run as a formula, and remembers what it has seen."""

    def __init__(self) -> None:
        self.example: str | None = None
        self.all_ascii = True

    def protect(self, texts: Sequence[str]) -> pl.Series:
        series = pl.Series(texts, dtype=pl.String)
        self.all_ascii &= not series.str.contains(r"[^\x00-\x7f]").any()
        risky = series.str.contains(FORMULA) & ~series.str.contains(PLAIN_NUMBER)
        if risky.any():
            self.example = self.example or series.filter(risky)[0]
            series = ("'" + series).zip_with(risky, series)
        return series.replace("", None)


def key_series(key: Key, guard: TextGuard) -> pl.Series:
    if isinstance(key, Categories):
        return guard.protect(key.levels).gather(key.codes)
    series = pl.Series(key, nan_to_null=True)
    return series.cast(pl.Int64) if _all_whole(key[~np.isnan(key)]) else series


def _all_whole(numbers: Floats) -> bool:
    return bool(np.all((numbers == np.round(numbers)) & (np.abs(numbers) < 2**63)))
