"""A few rows from across a large file, in a time that does not grow with its size."""

import io
from dataclasses import replace
from pathlib import Path

from pcagui.core.basics import silent
from pcagui.data.dataset import Dataset
from pcagui.data.origin import Origin
from pcagui.files.head_start import is_large
from pcagui.files.reading.building import build_dataset
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.parquet import Parquet
from pcagui.files.reading.formats.sources import open_source
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.whole import read_cells
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note

PLACES = 256
BYTES_AT_EACH = 2**13
PARQUET_PLACES, PARQUET_CELLS = 8, 250_000
"""Each place costs the unpacking of a whole group of rows."""
FEWEST_ROWS = 200
PROVISIONAL = message(
    "This is a provisional picture, of rows from across the file. The whole file is being read."
)


def glimpse(origin: Origin) -> Dataset | None:
    """None if there is no quick way to one. What is wrong with a file is for the reading to say."""
    if origin.path is None or not is_large(origin):
        return None
    try:
        if (cells := _some_cells(origin, origin.path)) is None or len(cells.numbers) < FEWEST_ROWS:
            return None
        dataset = build_dataset(origin.name, cells, origin.options)
        dataset = dataset.with_roles(origin.options.roles())
    except (InputError, OSError):
        return None
    return replace(dataset, reading_notes=(Note(PROVISIONAL, doubt=True),))


def _some_cells(origin: Origin, path: Path) -> Cells | None:
    with path.open("rb") as stream:
        start = stream.read(64)
    if start.startswith(b"PAR1"):
        return Parquet(path).cells_from_across(PARQUET_PLACES, PARQUET_CELLS)
    if b"\0" in start:  # A packed or binary file, or UTF-16, cannot be entered in the middle.
        return None
    lines = _lines_from_across(path)
    text = TextFile(lambda: io.BytesIO(lines), len(lines), origin.options.encoding)
    return read_cells(replace(open_source(origin), content=text), silent)


def _lines_from_across(path: Path) -> bytes:
    """The first piece has whatever stands above the rows."""
    pieces, size = [], path.stat().st_size
    with path.open("rb") as stream:
        for place in range(PLACES):
            stream.seek(place * size // PLACES)
            piece = stream.read(BYTES_AT_EACH * (1 if place else 8))
            start = piece.find(b"\n") + 1 if place else 0
            pieces.append(piece[start : piece.rfind(b"\n") + 1])
    return b"".join(pieces)
