"""Write a result as CSV that both spreadsheets and scripts read back rightly."""

import codecs
import io
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Progress, row_blocks, silent
from pcagui.data.dataset import Categories
from pcagui.files.atomic import atomic_file
from pcagui.results.result_table import Key, ResultTable
from pcagui.text.message import message
from pcagui.text.notes import Note
from pcagui.text.wording import quoted

FORMULA = r"^(\s*[-+=@].|[\t\r])"
PLAIN_NUMBER = r"^[-+][0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?$"
BLOCK_CELLS = 2**20
MOVE_BYTES = 2**22
SYLK_START = b"ID"
"""Excel takes a file that starts so for one in the SYLK format."""
OTHER_FORMATS = ".xlsx", ".xls", ".ods", ".parquet", ".npy", ".sav", ".dta", ".mat", ".pdf", ".docx"


def has_misleading_name(name: str) -> bool:
    return name.lower().endswith(OTHER_FORMATS)


def write_csv(
    table: ResultTable, path: Path, *, european: bool = False, progress: Progress = silent
) -> list[Note]:
    with atomic_file(path) as stream:
        writer = CsvWriter(stream, path.name, european)
        writer.write(table, progress)
    return writer.notes


class CsvWriter:
    """It writes every digit. `european` gives semicolons and decimal commas.

    The stream starts empty, and can seek and be read, as that of `atomic_file` can.
    """

    def __init__(self, stream: BinaryIO, name: str, european: bool) -> None:
        self._stream = stream
        self._name = name
        self._european = european
        self._guard = TextGuard()
        self._has_header = False
        self._has_byte_order_mark = False

    def write(self, table: ResultTable, progress: Progress = silent) -> None:
        """Further tables go beneath the first, without their headers."""
        header = self._guard.protect(table.header)
        keys = [self._key_cells(key) for _, key in table.keys]
        if not self._has_header:
            self._has_header = True
            self._write(self._header_line(header))
        whole = [place for place, name in enumerate(table.value_names) if name in table.counts]
        size = max(BLOCK_CELLS // len(header), 256)
        stage = message("Writing {file}", file=self._name)
        for part in row_blocks(table.rows, size, stage, progress):
            named_keys = [key[part].alias(f"key {place}") for place, key in enumerate(keys)]
            values = pl.from_numpy(table.values(part), orient="row").fill_nan(None)
            values = values.with_columns(pl.nth(whole).cast(pl.Int64))
            self._write(self._lines(pl.DataFrame([*named_keys, *values])))

    def _key_cells(self, key: Key) -> pl.Series:
        """A whole number has no decimals, whatever else its batch happens to hold."""
        series = key_series(key, self._guard)
        if not series.dtype.is_float():
            return series
        whole = series.cast(pl.Int64, strict=False)
        is_whole = (whole == series).fill_null(False)
        texts = whole.cast(pl.String).zip_with(is_whole, series.cast(pl.String))
        return texts.str.replace(".", ",", literal=True) if self._european else texts

    def _header_line(self, header: pl.Series) -> bytes:
        line = self._lines(header.to_frame().transpose())
        if not line.startswith(SYLK_START):
            return line
        first: bytes = header[0].encode()
        return b'"' + first + b'"' + line.removeprefix(first)

    def _lines(self, frame: pl.DataFrame) -> bytes:
        lines, separator = io.BytesIO(), ";" if self._european else ","
        frame.write_csv(
            lines, separator=separator, decimal_comma=self._european, include_header=False
        )
        return lines.getvalue()

    def _write(self, lines: bytes) -> None:
        if not (self._has_byte_order_mark or lines.isascii()):
            _prepend(codecs.BOM_UTF8, self._stream)  # Without it, Excel assumes a legacy encoding.
            self._has_byte_order_mark = True
        self._stream.write(lines)

    @property
    def notes(self) -> list[Note]:
        notes = []
        if has_misleading_name(self._name):
            notes.append(Note(message("{file} is CSV, in spite of its name.", file=self._name)))
        if self._guard.example is None:
            return notes
        text = message(
            "In {file}, text such as {example} has a leading apostrophe, so that a spreadsheet "
            "will not run it as a formula.",
            file=self._name,
            example=quoted(self._guard.example),
        )
        return [*notes, Note(text)]


def _prepend(start: bytes, stream: BinaryIO) -> None:
    """Move what has been written along, a piece at a time and the last piece first."""
    size = stream.seek(0, io.SEEK_END)
    for position in reversed(range(0, size, MOVE_BYTES)):
        stream.seek(position)
        piece = stream.read(min(MOVE_BYTES, size - position))
        stream.seek(position + len(start))
        stream.write(piece)
    stream.seek(0)
    stream.write(start)
    stream.seek(0, io.SEEK_END)


class TextGuard:
    """Keeps text from being run as a formula, and remembers what it has seen."""

    def __init__(self) -> None:
        self.example: str | None = None

    def protect(self, texts: Sequence[str]) -> pl.Series:
        series = pl.Series(texts, dtype=pl.String)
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
