"""A table as it was read, and the part that each column plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.data.column_axis import ColumnAxis, axis_of
from pcagui.data.conventions import Conventions
from pcagui.data.names import unique_names
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import RowNoun, listed, named, numbered, paragraph, quoted


class Role(StrEnum):
    ANALYSED = "analysed"
    LABEL = "label"
    ROW_NAME = "row name"
    IGNORED = "ignored"


ROLE_TITLES: dict[Role, Message] = {
    Role.ANALYSED: message("analysed"),
    Role.LABEL: message("label"),
    Role.ROW_NAME: message("row name"),
    Role.IGNORED: message("ignored"),
}
PASTED_NAME = "pasted-cells"
EARLIER_PASTED_NAME = "Pasted cells"
"""As released projects have it."""


def table_title(name: str) -> Text:
    """What to show for a table of this name."""
    return message("Pasted cells") if name in (PASTED_NAME, EARLIER_PASTED_NAME) else name


@dataclass(frozen=True, eq=False)
class Categories:
    """A text for each row, as an index into the distinct texts."""

    codes: Indices
    levels: Sequence[str]

    @classmethod
    def of_numbers(cls, numbers: Floats) -> Self:
        distinct, codes = np.unique(numbers, return_inverse=True)
        return cls(codes, [number_text(number) for number in distinct.tolist()])

    def hashes(self) -> Indices:
        """Of each row's text, to compare with another table's in the same run."""
        return np.fromiter(map(hash, self.levels), np.intp)[self.codes]


@dataclass(frozen=True, eq=False)
class Strays:
    """The cells of a column that are neither numbers nor a known spelling of missing."""

    count: int
    first: tuple[tuple[int, str], ...]
    """The row and text of a few."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    role: Role
    numeric: bool = True
    """Whether it holds any number, and so can be analysed."""
    text: Categories | None = None
    """The cells as typed, where the numbers alone would not give them back."""
    strays: Strays | None = None
    unnamed: bool = False
    guess: str | None = None
    """Why it has its role, unless the user chose it: a key of `guesses.GUESSES`."""
    made_here: bool = False
    """Whether it holds the groups that the user named."""

    @property
    def is_all_numbers(self) -> bool:
        return self.numeric and self.strays is None


@dataclass(frozen=True)
class NewRows:
    """The rows from `start` on came from another file. They are projected, and never fitted."""

    start: int
    file_name: str
    notes: tuple[Note, ...]


@dataclass(frozen=True, eq=False)
class Sample:
    """The own rows were taken at random from a larger table."""

    total: int
    seed: int
    rows: Indices
    """Each one's place in that table, from 0, in rising order."""


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    """Fit for a file name. Show `title` instead."""
    columns: tuple[Column, ...]
    numbers: Floats
    """One column for each of `columns`, NaN where missing; meaningless unless it is numeric.

    The column of groups comes last and has none here, so that naming a group copies nothing.
    `column_numbers` serves every column.
    """
    lines: Indices | None = None
    """Where each row stands in the source, if not simply at its own number."""
    line_noun: RowNoun = RowNoun.ROW
    reading_notes: tuple[Note, ...] = ()
    new_rows: NewRows | None = None
    conventions: Conventions = field(default_factory=Conventions)
    sample: Sample | None = None
    file_columns: Mapping[str, bool] = field(default_factory=dict)
    """If the file was transposed, whether each of its own columns became a row."""
    file_column: str | None = None
    """If the rows come from several files, the label that says from which."""

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def title(self) -> Text:
        return table_title(self.name)

    @property
    def own_rows(self) -> int:
        return self.new_rows.start if self.new_rows else len(self)

    @property
    def has_header(self) -> bool:
        return not all(column.unnamed for column in self.columns if not column.made_here)

    def take(self, rows: slice | Indices) -> Self:
        """Some of the own rows, as a dataset."""
        columns = tuple(
            replace(column, text=Categories(text.codes[rows], text.levels))
            if (text := column.text)
            else column
            for column in self.columns
        )
        lines = np.arange(1, len(self) + 1) if self.lines is None else self.lines
        return replace(
            self,
            columns=columns,
            numbers=self.numbers[rows],
            lines=lines[rows],
            new_rows=None,
            sample=self.sample and replace(self.sample, rows=self.sample.rows[rows]),
        )

    def numbers_of(self, rows: Indices) -> Floats:
        """Each row's number in its own file, from 1."""
        is_new = rows >= self.own_rows
        own = self.sample.rows[np.where(is_new, 0, rows)] if self.sample else rows
        return np.where(is_new, rows - self.own_rows, own) + 1.0

    def having(self, *roles: Role) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role in roles]

    def names(self, *roles: Role) -> list[str]:
        return [column.name for column in self.columns if column.role in roles]

    @property
    def read_labels(self) -> list[str]:
        """The labels less the user's own groups, which can change with no new fit."""
        return [c.name for c in self.columns if c.role is Role.LABEL and not c.made_here]

    def names_at(self, columns: Indices) -> list[str]:
        return [self.columns[index].name for index in columns.tolist()]

    @cached_property
    def analysed(self) -> list[int]:
        return self.having(Role.ANALYSED)

    @cached_property
    def feature_names(self) -> list[str]:
        return self.names(Role.ANALYSED)

    @cached_property
    def axis(self) -> ColumnAxis | None:
        return axis_of(self.feature_names)

    @cached_property
    def carried(self) -> list[int]:
        """The columns that go with the scores: the row name, then the labels."""
        return self.having(Role.ROW_NAME) + self.having(Role.LABEL)

    @cached_property
    def row_name(self) -> int | None:
        return next(iter(self.having(Role.ROW_NAME)), None)

    def require_numbers(self) -> None:
        if self.analysed:
            return
        if numeric := [column.name for column in self.columns if column.numeric]:
            raise InputError(
                message(
                    "No numeric column is left to analyse, with {names} aside.",
                    names=named(numeric),
                )
            )
        names = named([column.name for column in self.columns])
        raise InputError(
            message(
                "There is no numeric column to analyse: no numbers are in {names}.", names=names
            )
        )

    def values(self) -> Floats:
        """The analysed columns; a view where they stand side by side."""
        chosen = self.analysed
        if chosen and chosen[-1] - chosen[0] == len(chosen) - 1:
            return self.numbers[:, chosen[0] : chosen[-1] + 1]
        return self.numbers[:, chosen]

    def column_numbers(self, column: int) -> Floats:
        if column < self.numbers.shape[1]:
            return self.numbers[:, column]
        return np.full(len(self), np.nan)

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {column.name: index for index, column in enumerate(self.columns)}

    def __contains__(self, name: object) -> bool:
        return name in self._indices

    def index(self, name: str) -> int:
        if name not in self:
            raise InputError(self._no_such_column(name))
        return self._indices[name]

    def _no_such_column(self, name: str) -> Message:
        absent = message(
            "There is no column {name}. The columns are {names}.",
            name=quoted(name),
            names=named(list(self._indices), most=12),
        )
        if not self.file_columns:
            return absent
        before = named(list(self.file_columns), most=12)
        return paragraph(absent, message("Before transposing they are {names}.", names=before))

    def categories(self, column: int) -> Categories:
        return self.columns[column].text or Categories.of_numbers(self.numbers[:, column])

    def texts(self, column: int) -> list[str]:
        text = self.categories(column)
        texts: list[str] = np.array(text.levels, dtype=object)[text.codes].tolist()
        return texts

    def cell(self, row: int, column: int) -> str:
        if text := self.columns[column].text:
            return text.levels[int(text.codes[row])]
        return number_text(float(self.numbers[row, column]))

    def row_title(self, row: int) -> Text:
        """Its name, or else such as "Row 3"."""
        label = self.row_label(row)
        if isinstance(label, str) and label.isdigit():
            return message("Row {number}", number=label)
        return label

    def row_label(self, row: int) -> Text:
        """As `row_title`, but "3" for "Row 3", to stand beside a point."""
        name = "" if self.row_name is None else self.cell(row, self.row_name)
        if name and not name.isdigit():
            return name
        if row >= self.own_rows:
            return message("New row {number}", number=name or str(row - self.own_rows + 1))
        return name or str(row + 1)

    def line(self, row: int) -> int:
        return row + 1 if self.lines is None else int(self.lines[row])

    def lines_of(self, rows: Indices) -> list[int]:
        lines: list[int] = (rows + 1 if self.lines is None else self.lines[rows]).tolist()
        return lines

    def place(self, row: int) -> Message:
        return self.places(np.array([row]))

    def places(self, rows: Indices) -> Message:
        """Such as "lines 3 and 8", with the other file named for new rows."""
        own, new = rows[rows < self.own_rows], rows[rows >= self.own_rows]
        own_places = self._own_places(own)
        if self.new_rows is None or len(new) == 0:
            return own_places
        new_places = message(
            "{places} of {file}",
            places=numbered(self.line_noun, self.lines_of(new)),
            file=self.new_rows.file_name,
        )
        if len(own) == 0:
            return new_places
        return message("{own}, and {new}", own=own_places, new=new_places)

    def _own_places(self, rows: Indices, most_files: int = 3) -> Message:
        if self.file_column is None or len(rows) == 0:
            return numbered(self.line_noun, self.lines_of(rows))
        files = self.categories(self.index(self.file_column))
        codes = np.unique(files.codes[rows]).tolist()
        places = (
            message(
                "{places} of {file}",
                places=numbered(self.line_noun, self.lines_of(rows[files.codes[rows] == code])),
                file=files.levels[code],
            )
            for code in codes[:most_files]
        )
        return listed(places, len(codes))

    def with_columns(self, columns: Sequence[Column], numbers: Floats) -> Self:
        """With these columns after all those that have a place in `self.numbers`."""
        names = unique_names((column.name for column in columns), taken=self._indices)
        added = (replace(column, name=name) for column, name in zip(columns, names, strict=True))
        width = self.numbers.shape[1]
        return replace(
            self,
            columns=(*self.columns[:width], *added, *self.columns[width:]),
            numbers=np.concatenate([self.numbers.T, numbers.T]).T,
        )

    def with_roles(self, roles: Mapping[str, Role]) -> Self:
        """The same data with the user's choice of roles. A new row name makes the old a label."""
        if not roles:
            return self
        columns = list(self.columns)
        for name, role in roles.items():
            if name in self.file_columns and name not in self:
                continue  # It was a column before transposing, and the reader dealt with it.
            index = self.index(name)
            if role is Role.ANALYSED and not columns[index].numeric:
                raise InputError(
                    message(
                        "Column {name} has no numbers, so it cannot be analysed.", name=quoted(name)
                    )
                )
            if role is Role.ROW_NAME:
                columns = [
                    replace(column, role=Role.LABEL, guess=None) if column.role is role else column
                    for column in columns
                ]
            columns[index] = replace(columns[index], role=role, guess=None)
        return replace(self, columns=tuple(columns))


def number_text(number: float) -> str:
    """A number as a label: 3 and not 3.0, and nothing for a missing one."""
    return "" if np.isnan(number) else repr(number).removesuffix(".0")
