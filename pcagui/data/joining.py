"""Add the columns of a second table as labels, matched by row name."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Indices
from pcagui.data.dataset import Categories, Dataset, Role
from pcagui.text.notes import InputError, Note
from pcagui.text.old_wording import counted, named, quoted

KEYS_TRIED = 20


def row_names(dataset: Dataset) -> list[str]:
    if dataset.row_name is None:
        raise InputError(
            f"Labels are joined by row name, and {dataset.name} has none. "
            "Give one of its columns that role first."
        )
    return dataset.texts(dataset.row_name)


def join_labels(dataset: Dataset, labels: Dataset) -> Dataset:
    names = row_names(dataset)
    wanted = set(names)
    candidates = range(min(len(labels.columns), KEYS_TRIED))
    key = max(candidates, key=lambda index: len(wanted.intersection(labels.texts(index))))
    others = [index for index in range(len(labels.columns)) if index != key]
    keys = labels.texts(key)
    if wanted.isdisjoint(keys):
        if any(name in dataset for index in candidates for name in labels.texts(index)[:100]):
            raise InputError(
                f"{labels.name} names the columns of {dataset.name}, not its rows. If the samples "
                "are in columns, say so in Import settings, or with --transpose."
            )
        raise InputError(
            f"No row of {labels.name} matches a row name. The names here are {named(names, 3)}; "
            f"there they are {named(keys, 3)}."
        )
    if not others:
        raise InputError(f"{labels.name} has only the row names, and no label beside them.")
    places = _places(labels, keys, others)
    rows = np.array([places.get(name, -1) for name in names])
    columns = [
        replace(column, role=Role.LABEL, guess=None, text=column.text and _at(column.text, rows))
        for column in (labels.columns[index] for index in others)
    ]
    numbers = np.where(rows[:, None] >= 0, labels.numbers[rows][:, others], np.nan)
    joined = dataset.with_columns(columns, numbers)

    added = named([column.name for column in joined.columns[len(dataset.columns) :]])
    text = f"Joined {added} from {labels.name}."
    if unlabelled := [name for name in names if name not in places]:
        text += f" It has no match for {counted(len(unlabelled), 'row')}: {named(unlabelled)}."
    if unused := [name for name in places if name not in wanted]:
        text += f" {counted(len(unused), 'row')} of it matched nothing: {named(unused)}."
    note = Note(text, doubt=bool(unlabelled))
    return replace(joined, reading_notes=(*joined.reading_notes, note))


def _places(labels: Dataset, keys: list[str], others: list[int]) -> dict[str, int]:
    places: dict[str, int] = {}
    for row, name in enumerate(keys):
        first = places.setdefault(name, row)
        if first != row and any(labels.cell(row, i) != labels.cell(first, i) for i in others):
            raise InputError(
                f"{labels.name} labels {quoted(name)} in two ways, on {labels.place(first)} "
                f"and {labels.place(row)}."
            )
    return places


def _at(text: Categories, rows: Indices) -> Categories:
    """The text of these rows, and none for row −1."""
    levels = list(text.levels) if "" in text.levels else [*text.levels, ""]
    return Categories(np.where(rows >= 0, text.codes[rows], levels.index("")), levels)
