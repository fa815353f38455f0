"""A few rows of a batch, small enough to send, and such rows put together again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Indices
from pcagui.data.dataset import Categories, Column, Dataset, Role, Strays
from pcagui.files.reading.building import in_reading_order

MOST_LEVELS_KEPT = 1000


def excerpt(dataset: Dataset, rows: Indices) -> Dataset:
    """Without the notes on its reading, which are about other rows too."""
    taken = dataset.take(rows)
    columns = tuple(_lightened(column, len(rows) / len(dataset)) for column in taken.columns)
    return replace(taken, columns=columns, reading_notes=())


def _lightened(column: Column, share: float) -> Column:
    text, strays = column.text, None
    if text and len(text.levels) > MOST_LEVELS_KEPT:
        used, codes = np.unique(text.codes, return_inverse=True)
        text = Categories(codes, [text.levels[code] for code in used.tolist()])
    if column.strays and column.role is not Role.ANALYSED:  # It is still not all numbers.
        strays = Strays(max(1, round(share * column.strays.count)), ())
    return replace(column, text=text, strays=strays)


def stacked_excerpts(outline: Dataset, pieces: Sequence[Dataset]) -> Dataset:
    """They all have the outline's columns, in its order."""
    columns = []
    for index, column in enumerate(outline.columns):
        own = [piece.columns[index] for piece in pieces]
        words = sum(each.strays.count for each in own if each.strays)
        has_text = column.text or any(each.text for each in own)
        text = _joined([piece.categories(index) for piece in pieces]) if has_text else None
        columns.append(replace(column, text=text, strays=Strays(words, ()) if words else None))
    return replace(
        outline,
        columns=tuple(columns),
        numbers=np.vstack([piece.numbers for piece in pieces]),
        lines=np.concatenate([np.asarray(piece.lines) for piece in pieces]),
    )


def _joined(pieces: list[Categories]) -> Categories:
    cells = [piece.levels[code] for piece in pieces for code in piece.codes.tolist()]
    levels = in_reading_order(dict.fromkeys(cells))
    places = {level: place for place, level in enumerate(levels)}
    return Categories(np.array([places[cell] for cell in cells], np.intp), levels)
