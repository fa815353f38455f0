"""Rows from another file, which are scored by a model but not fitted."""

from dataclasses import replace

import numpy as np

from pcagui.data.dataset import Categories, Dataset, NewRows, Role
from pcagui.data.dataset_notes import dataset_notes
from pcagui.text.notes import InputError, Note
from pcagui.text.old_wording import counted, named


def with_new_rows(dataset: Dataset, other: Dataset) -> Dataset:
    """The dataset with `other` beneath it, in place of any earlier new rows."""
    dataset = without_new_rows(dataset)
    found = matching_columns(dataset, other)
    own = len(dataset)
    numbers = np.full((len(dataset.columns), own + len(other)), np.nan).T
    numbers[:own] = dataset.numbers
    columns = list(dataset.columns)
    for index, column in enumerate(columns):
        match = found.get(index)
        if match is not None:
            numbers[own:, index] = other.numbers[:, match]
        if column.text:
            blank = Categories(np.zeros(len(other), np.intp), [""])
            added = blank if match is None else other.categories(match)
            columns[index] = replace(column, text=_stacked(column.text, added))

    used = set(found.values())
    text = f"Projected {counted(len(other), 'new row')} from {other.name}."
    if extra := [c.name for index, c in enumerate(other.columns) if index not in used]:
        text += f" The model does not use its {named(extra)}."
    roles = {other.columns[found[index]].name: Role.ANALYSED for index in dataset.analysed}
    as_used = tuple(
        replace(c, role=roles.get(c.name, Role.IGNORED), guess=None) for c in other.columns
    )
    remarks = [
        Note(f"In {other.name}: {note.text}", doubt=note.doubt)
        for note in dataset_notes(replace(other, columns=as_used))
    ]
    lines = [*dataset.lines_of(np.arange(own)), *other.lines_of(np.arange(len(other)))]
    return replace(
        dataset,
        columns=tuple(columns),
        numbers=numbers,
        lines=np.array(lines),
        new_rows=NewRows(own, other.name, (Note(text), *remarks)),
    )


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
            f"{without.name} has no header and the other file has one, so their columns cannot "
            "be matched."
        )
    if absent := [dataset.columns[i].name for i in dataset.analysed if i not in found]:
        extra = [column.name for column in other.columns if column.name not in dataset]
        also = f" It has {named(extra)}, which the model does not." if extra else ""
        raise InputError(f"{other.name} lacks the analysed {named(absent)}.{also}")
    if not other.has_header and len(other.columns) > len(dataset.columns):
        raise InputError(f"{other.name} has more columns than {dataset.name}, and no header.")
    # An analysed column may happen to look like an index in the other table.
    unmatched = other.row_name not in found.values()
    if dataset.row_name is not None and other.row_name is not None and unmatched:
        found.setdefault(dataset.row_name, other.row_name)
    return found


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
    unused = named([other.columns[index].name for index in extra])
    return replace(
        other,
        columns=columns,
        numbers=other.numbers if order == sorted(order) else other.numbers[:, order],
        reading_notes=other.reading_notes
        + (Note(f"The model does not use {unused}."),) * bool(extra),
    )


def _stacked(upper: Categories, lower: Categories) -> Categories:
    places = {level: place for place, level in enumerate(upper.levels)}
    moved = np.array([places.setdefault(level, len(places)) for level in lower.levels])
    return Categories(np.concatenate([upper.codes, moved[lower.codes]]), list(places))


def without_new_rows(dataset: Dataset) -> Dataset:
    if dataset.new_rows is None:
        return dataset
    return dataset.take(slice(dataset.own_rows))
