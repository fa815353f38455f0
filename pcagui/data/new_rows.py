"""Rows from another file, which are scored by a model but not fitted."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcagui.data.dataset import Categories, Dataset, NewRows, Role
from pcagui.data.dataset_notes import dataset_notes
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import in_file, named, paragraph


def with_new_rows(dataset: Dataset, other: Dataset) -> Dataset:
    """The dataset with `other` beneath it, in place of any earlier new rows."""
    dataset = without_new_rows(dataset)
    found = matching_columns(dataset, other)
    own, width = dataset.numbers.shape
    numbers = np.full((width, own + len(other)), np.nan).T
    numbers[:own] = dataset.numbers
    columns = list(dataset.columns)
    for index, column in enumerate(columns):
        match = found.get(index)
        if match is not None and index < width:
            numbers[own:, index] = other.column_numbers(match)
        has_words = match is not None and other.columns[match].strays is not None
        if column.text or (has_words and index in dataset.carried):
            blank = Categories(np.zeros(len(other), np.intp), [""])
            added = blank if match is None else other.categories(match)
            columns[index] = replace(column, text=_stacked(dataset.categories(index), added))

    lines = [*dataset.lines_of(np.arange(own)), *other.lines_of(np.arange(len(other)))]
    return replace(
        dataset,
        columns=tuple(columns),
        numbers=numbers,
        lines=np.array(lines),
        new_rows=NewRows(own, other.name, tuple(_notes(dataset, other, found))),
    )


def _notes(dataset: Dataset, other: Dataset, found: dict[int, int]) -> Iterator[Note]:
    """The other table's own notes lose their remedies, which would act on the fitted table."""
    text = plural(
        "Projected {count:,} new row from {file}.",
        "Projected {count:,} new rows from {file}.",
        len(other),
        file=other.title,
    )
    used = set(found.values())
    if extra := [column.name for index, column in enumerate(other.columns) if index not in used]:
        text = paragraph(text, message("The model does not use its {names}.", names=named(extra)))
    yield Note(text)

    roles = {other.columns[found[index]].name: Role.ANALYSED for index in dataset.analysed}
    as_used = tuple(
        replace(column, role=roles.get(column.name, Role.IGNORED), guess=None)
        for column in other.columns
    )
    for note in dataset_notes(replace(other, columns=as_used)):
        yield Note(in_file(other.title, note.message), doubt=note.doubt)


def matching_columns(dataset: Dataset, other: Dataset) -> dict[int, int]:
    """The other table's column for each of ours. Unnamed columns are called by their position."""
    found = {i: other.index(c.name) for i, c in enumerate(dataset.columns) if c.name in other}
    for index, column in enumerate(dataset.columns):
        if index not in found and f"'{column.name}" in other:  # As our own exports guard "=x".
            found[index] = other.index(f"'{column.name}")
    is_matched = other.has_header and found.keys() >= set(dataset.analysed)
    if dataset.has_header != other.has_header and not is_matched:
        without = other if dataset.has_header else dataset
        raise InputError(
            message(
                "{file} has no header and the other file has one, so their columns cannot "
                "be matched.",
                file=without.title,
            )
        )
    if absent := [dataset.columns[i].name for i in dataset.analysed if i not in found]:
        extra = [column.name for column in other.columns if column.name not in dataset]
        text = message("{file} lacks the analysed {names}.", file=other.title, names=named(absent))
        if extra:
            also = message("It has {names}, which the model does not.", names=named(extra))
            text = paragraph(text, also)
        raise InputError(text)
    if not other.has_header and _width(other) > _width(dataset):
        raise InputError(
            message(
                "{file} has more columns than {table}, and no header.",
                file=other.title,
                table=dataset.title,
            )
        )
    # An analysed column may happen to look like an index in the other table.
    unmatched = other.row_name not in found.values()
    if dataset.row_name is not None and other.row_name is not None and unmatched:
        found.setdefault(dataset.row_name, other.row_name)
    return found


def _width(dataset: Dataset) -> int:
    return len(dataset.columns) - bool(dataset.file_column)


def with_roles_of(known: Dataset, other: Dataset) -> Dataset:
    """The other table with the known one's roles, and its analysed columns in the same order."""
    found = matching_columns(known, other)
    roles = {match: known.columns[index].role for index, match in found.items()}
    analysed = [found[index] for index in known.analysed]
    extra = [i for i in other.analysed if i not in roles]
    roles |= dict.fromkeys(extra, Role.IGNORED)
    if other.row_name is not None and Role.ROW_NAME in roles.values():
        roles.setdefault(other.row_name, Role.LABEL)
    order = sorted(set(range(len(other.columns))) - set(analysed)) + analysed
    if analysed == sorted(analysed):
        order.sort()
    columns = tuple(
        replace(other.columns[i], role=roles.get(i, other.columns[i].role), guess=None)
        for i in order
    )
    notes = other.reading_notes
    if extra:
        unused = named([other.columns[index].name for index in extra])
        notes += (Note(message("The model does not use {names}.", names=unused)),)
    return replace(
        other,
        columns=columns,
        numbers=other.numbers if order == sorted(order) else other.numbers[:, order],
        reading_notes=notes,
    )


def _stacked(upper: Categories, lower: Categories) -> Categories:
    places = {level: place for place, level in enumerate(upper.levels)}
    moved = np.array([places.setdefault(level, len(places)) for level in lower.levels])
    return Categories(np.concatenate([upper.codes, moved[lower.codes]]), list(places))


def without_new_rows(dataset: Dataset) -> Dataset:
    if dataset.new_rows is None:
        return dataset
    return dataset.take(slice(dataset.own_rows))
