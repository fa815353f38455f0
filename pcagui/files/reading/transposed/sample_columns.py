"""Settle which columns of a file are samples: by the user's choice, or else by a guess."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pcagui.data.dataset import Role
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import final_names
from pcagui.files.reading.structure.header import column_names
from pcagui.files.reading.transposed.annotations import Annotations
from pcagui.files.reading.values.numbers import Notation
from pcagui.text.message import message
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import named


@dataclass(frozen=True)
class SampleColumns:
    header: list[list[str]]
    """With each sample's name over its own values."""
    names: list[str]
    is_kept: list[bool]
    """For each column. The first names the variables and is always kept; the others are samples."""
    notes: list[Note]

    @property
    def samples(self) -> list[int]:
        return [index for index in range(1, len(self.names)) if self.is_kept[index]]


def find_sample_columns(
    header: list[list[str]], rows: Sequence[list[str]], options: ReadOptions, decimal: str
) -> SampleColumns:
    annotations = Annotations(header, rows, Notation(options.na, options.decimal), decimal)
    header = _with_names_moved_on(header, annotations.axis_copies)
    names = final_names(column_names(header) if header else [""] * len(rows[0]))
    guessed_aside = _guessed_aside(annotations, rows)
    chosen = _chosen(names, rows, options)
    is_kept = [chosen.get(name, index not in guessed_aside) for index, name in enumerate(names)]
    aside_by_guess = [index for index in guessed_aside if names[index] not in chosen]
    notes = list(_aside_notes(names, annotations, aside_by_guess))
    return SampleColumns(header, names, is_kept, notes)


def _with_names_moved_on(header: list[list[str]], axis_copies: list[int]) -> list[list[str]]:
    """Where each sample has its own copy of the axis, its name stands over that."""
    if not axis_copies:
        return header
    header = [list(row) for row in header]
    for row in header[:-1]:
        for index in 0, *axis_copies:
            if row[index + 1 : index + 2] == [""]:
                row[index], row[index + 1] = "", row[index]
        row[0] = row[0] or "sample"
    return header


def _guessed_aside(annotations: Annotations, rows: Sequence[list[str]]) -> list[int]:
    """Where the first column's names repeat, the texts beside it help to tell them apart."""
    texts = list(annotations.without_numbers)
    if len({row[0] for row in rows}) < len(rows):
        # Those in columns 1, 2, 3 and so on without a break are beside it.
        texts = [index for place, index in enumerate(texts, 1) if index != place]
    aside = sorted({*texts, *annotations.numeric})
    return aside if len(aside) < len(rows[0]) - 1 else []


def _chosen(names: list[str], rows: Sequence[list[str]], options: ReadOptions) -> dict[str, bool]:
    """Whether a column is a sample, where the user has said so, here or for the fitted table."""
    chosen = dict(options.like.file_columns) if options.like else {}
    variables = {row[0] for row in rows}
    for name, role in options.roles().items():
        if name not in variables and role is not Role.ROW_NAME:
            chosen[name] = role is Role.ANALYSED
    return {name: chosen[name] for name in names[1:] if name in chosen}


def _aside_notes(names: list[str], annotations: Annotations, aside: list[int]) -> Iterator[Note]:
    numeric = set(annotations.numeric) - set(annotations.axis_copies)
    if described := [names[index] for index in aside if index in numeric]:
        yield Note(
            message(
                "Left out what seems to describe the variables, and to be no sample: {names}.",
                names=named(described, most=12),
            ),
            remedy(message("Choose the samples"), use=None),
        )
    if copies := [names[index] for index in aside if index in annotations.axis_copies]:
        yield Note(
            message(
                "Left out the copies of the first column: {names}.", names=named(copies, most=3)
            )
        )
    texts = (names[index] for index in aside if index not in annotations.numeric)
    if texts_named := [name for name in texts if not re.fullmatch("V[0-9]+", name)]:
        yield Note(
            message(
                "Left out what holds no numbers, and so is no sample: {names}.",
                names=named(texts_named),
            )
        )
