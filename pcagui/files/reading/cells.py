"""What the reader of any format hands on: a table's cells, before they are given roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from pcagui.core.basics import Floats, Indices
from pcagui.data.conventions import Conventions
from pcagui.data.dataset import Strays, number_text
from pcagui.data.names import unique_names
from pcagui.files.reading.places import place_of
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import Note
from pcagui.text.wording import RowNoun, named, quoted

STRAYS_NAMED = 3
NO_ROWS = message("The table has no rows of data.")


@dataclass(frozen=True)
class ValueLabels:
    """What an SPSS or Stata file says about a column of codes."""

    labels: Mapping[float, str]
    measure: str
    """Nominal, ordinal, scale or unknown, in lower case."""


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
    line_noun: RowNoun = RowNoun.ROW
    conventions: Conventions = field(default_factory=Conventions)
    notes: list[Note] = field(default_factory=list)
    steps: Indices | int = 1
    """How many of the table's rows lie from each row to the next; more than 1 in a sample."""
    categorical: set[int] = field(default_factory=set)
    """The `texts` that the source itself declares to be categories, even if they are numbers."""
    value_labels: dict[int, ValueLabels] = field(default_factory=dict)
    file_columns: dict[str, bool] = field(default_factory=dict)
    """See `Dataset`."""
    is_decimal_guessed: bool = False
    """Whether its numbers have a mark, and each could be read in two ways."""

    def place(self, row: int) -> Message:
        return place_of(self.line_noun, row + 1 if self.lines is None else int(self.lines[row]))

    def as_text(self, index: int, decimal: str = ".") -> pl.Series:
        """Any column. One that was read as numbers is written with this mark."""
        if index in self.texts:
            return self.texts[index].alias("")
        texts = map(number_text, self.numbers[:, index].tolist())
        return pl.Series([text.replace(".", decimal) for text in texts], dtype=pl.String)


def final_names(names: Sequence[str]) -> list[str]:
    return unique_names([name or f"V{index + 1}" for index, name in enumerate(names)])


def marked_note(count: int, columns: Sequence[str], example: str, place: Message) -> Note:
    return Note(
        plural(
            "A number was read without its flag, sign or wording in {count:,} cell of {names}, "
            "such as {example} on {place}.",
            "A number was read without its flag, sign or wording in {count:,} cells of {names}, "
            "such as {example} on {place}.",
            count,
            names=named(columns),
            example=quoted(example),
            place=place,
        )
    )
