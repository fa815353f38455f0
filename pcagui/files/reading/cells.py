"""What the reader of any format hands on: a table's cells, before they are given roles."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from pcagui.core.basics import Floats, Indices
from pcagui.data.conventions import Conventions
from pcagui.data.dataset import Strays
from pcagui.data.names import unique_names
from pcagui.text.notes import Note
from pcagui.text.old_wording import counted, named, numbered, quoted

STRAYS_NAMED = 3


@dataclass
class Cells:
    names: Sequence[str]
    """Empty where a column has no name."""
    numbers: Floats
    """As wide as the table, and ours to write to."""
    texts: dict[int, pl.Series] = field(default_factory=dict)
    """The columns that have yet to be read as numbers, if they hold any."""
    strays: dict[int, Strays] = field(default_factory=dict)
    lines: Indices | None = None
    line_noun: str = "row"
    conventions: Conventions = field(default_factory=Conventions)
    notes: list[Note] = field(default_factory=list)
    steps: Indices | int = 1
    """How many of the table's rows lie from each row to the next; more than 1 in a sample."""
    categorical: set[int] = field(default_factory=set)
    """The `texts` that the source itself declares to be categories, even if they are numbers."""
    file_columns: dict[str, bool] = field(default_factory=dict)
    """See `Dataset`."""

    def place(self, row: int) -> str:
        return numbered(self.line_noun, [row + 1 if self.lines is None else int(self.lines[row])])


def final_names(names: Sequence[str]) -> list[str]:
    return unique_names(name or f"V{index + 1}" for index, name in enumerate(names))


def marked_note(count: int, columns: Sequence[str], example: str, place: str) -> Note:
    return Note(
        f"A number was read without its flag, sign or wording in {counted(count, 'cell')} of "
        f"{named(columns)}, such as {quoted(example)} on {place}."
    )
