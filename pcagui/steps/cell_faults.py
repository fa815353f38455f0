"""Say which cells a step cannot take."""

import numpy as np

from pcagui.core.basics import Mask
from pcagui.steps.step import Prepared
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import named, quoted


def cells_named(unsuitable: Prepared, refused: Mask) -> Message:
    """Such as "2 cells of “a” and “b”"."""
    names = [unsuitable.names[index] for index in np.flatnonzero(refused.any(axis=0))]
    return plural(
        "{count:,} cell of {columns}",
        "{count:,} cells of {columns}",
        int(refused.sum()),
        columns=named(names),
    )


def first_cell(unsuitable: Prepared, refused: Mask) -> Message:
    row, column = np.unravel_index(np.argmax(refused), refused.shape)
    return message(
        "The first is {value} in {column} on {row}.",
        value=f"{unsuitable.values[row, column]:z.6g}",
        column=quoted(unsuitable.names[column]),
        row=unsuitable.dataset.place(int(unsuitable.rows[row])),
    )
