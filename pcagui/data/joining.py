"""Add the columns of a second table as labels, matched by row name."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Indices
from pcagui.data.dataset import Categories, Column, Dataset, Role, Strays
from pcagui.data.samples_in_columns import TRANSPOSE
from pcagui.text.message import Text, message, plural
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import RowNoun, named, paragraph, quoted

KEYS_TRIED = 20


def _row_names(dataset: Dataset) -> list[str]:
    if dataset.row_name is None:
        raise InputError(
            message(
                "Labels are joined by row name, and {table} has none. "
                "Give one of its columns that role first.",
                table=dataset.title,
            )
        )
    return dataset.texts(dataset.row_name)


def join_labels(dataset: Dataset, labels: Dataset) -> Dataset:
    candidates = range(min(len(labels.columns), KEYS_TRIED))
    if dataset.row_name is None:
        _refuse_names_of_columns(dataset, labels, candidates)
    names = _row_names(dataset)
    wanted = set(names)
    key = max(candidates, key=lambda index: len(wanted.intersection(labels.texts(index))))
    others = [index for index in range(len(labels.columns)) if index != key]
    keys = labels.texts(key)
    if wanted.isdisjoint(keys):
        _refuse_names_of_columns(dataset, labels, candidates)
        raise InputError(
            message(
                "No row of {file} matches a row name. The names here are {here}; "
                "there they are {there}.",
                file=labels.title,
                here=named(names, 3),
                there=named(keys, 3),
            )
        )
    if not others:
        raise InputError(
            message("{file} has only the row names, and no label beside them.", file=labels.title)
        )
    places = _places(labels, keys, others)
    rows = np.array([places.get(name, -1) for name in names])
    columns = [_label_at(labels, index, rows) for index in others]
    numbers = np.where(rows[:, None] >= 0, labels.numbers[rows][:, others], np.nan)
    joined = dataset.with_columns(columns, numbers)

    added = [column.name for column in joined.columns if column.name not in dataset]
    unlabelled = [name for name in names if name not in places]
    unused = [name for name in places if name not in wanted]
    note = _joining_note(labels.title, added, unlabelled, unused)
    return replace(joined, reading_notes=(*joined.reading_notes, note))


def _refuse_names_of_columns(dataset: Dataset, labels: Dataset, candidates: range) -> None:
    if any(name in dataset for index in candidates for name in labels.texts(index)[:100]):
        problem = message(
            "{file} names the columns of {table}, not its rows.",
            file=labels.title,
            table=dataset.title,
        )
        if dataset.line_noun is RowNoun.FILE_COLUMN:  # It is transposed already.
            raise InputError(problem)
        raise InputError(problem, replace(TRANSPOSE, title=message("Transpose and join")))


def _joining_note(file: Text, added: list[str], unlabelled: list[str], unused: list[str]) -> Note:
    parts = [message("Joined {names} from {file}.", names=named(added), file=file)]
    if unlabelled:
        parts.append(
            plural(
                "It has no match for {count:,} row: {names}.",
                "It has no match for {count:,} rows: {names}.",
                len(unlabelled),
                names=named(unlabelled),
            )
        )
    if unused:
        parts.append(
            plural(
                "{count:,} row of it matched nothing: {names}.",
                "{count:,} rows of it matched nothing: {names}.",
                len(unused),
                names=named(unused),
            )
        )
    return Note(paragraph(*parts), doubt=bool(unlabelled))


def _places(labels: Dataset, keys: list[str], others: list[int]) -> dict[str, int]:
    places: dict[str, int] = {}
    for row, name in enumerate(keys):
        first = places.setdefault(name, row)
        if first != row and any(labels.cell(row, i) != labels.cell(first, i) for i in others):
            raise InputError(
                message(
                    "{file} labels {name} in two ways, on {first} and {second}.",
                    file=labels.title,
                    name=quoted(name),
                    first=labels.place(first),
                    second=labels.place(row),
                )
            )
    return places


def _label_at(labels: Dataset, index: int, rows: Indices) -> Column:
    """One column for these rows. Row −1 has an empty cell."""
    column = labels.columns[index]
    gaps = int(np.isnan(labels.numbers[rows[rows >= 0], index]).sum())
    return replace(
        column,
        role=Role.LABEL,
        guess=None,
        text=column.text and _text_at(column.text, rows),
        strays=column.strays and _strays_at(column.strays, rows, gaps),
    )


def _strays_at(strays: Strays, rows: Indices, gaps: int) -> Strays | None:
    """Only the first few are known by their rows. The others can be no more than the `gaps`."""
    texts = dict(strays.first)
    places = np.flatnonzero(np.isin(rows, list(texts))).tolist()
    first = tuple((place, texts[int(rows[place])]) for place in places)
    count = min(len(first) + strays.count - len(texts), gaps)
    return Strays(count, first[: len(texts)]) if count else None


def _text_at(text: Categories, rows: Indices) -> Categories:
    levels = list(text.levels) if "" in text.levels else [*text.levels, ""]
    return Categories(np.where(rows >= 0, text.codes[rows], levels.index("")), levels)
