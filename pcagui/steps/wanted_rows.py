"""Keep only the rows that have certain values in their labels."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pcagui.core.basics import Mask
from pcagui.data.dataset import Dataset, number_text
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import named, quoted

Where = tuple[tuple[str, str], ...]
"""Pairs of a column and a value. A row needs one of the values of every column named."""


def by_column(where: Where) -> dict[str, list[str]]:
    return {column: [value for each, value in where if each == column] for column, _ in where}


def wanted_rows(dataset: Dataset, where: Where) -> Mask:
    """New rows are all wanted: their file need not have the labels."""
    wanted = np.ones(len(dataset), bool)
    for column, values in by_column(where).items():
        labels = dataset.categories(dataset.index(column))
        asked_for = set(values)
        wanted &= np.array([level in asked_for for level in labels.levels])[labels.codes]
    wanted[dataset.own_rows :] = True
    return wanted


def require_values(dataset: Dataset, where: Where) -> None:
    for column, values in by_column(where).items():
        known = values_of(dataset, column)
        if absent := sorted(set(values) - set(known)):
            raise InputError(
                message(
                    "No row has {value} in {column}. Its values are {known}.",
                    value=quoted(absent[0]),
                    column=quoted(column),
                    known=named(known, most=12),
                )
            )


def values_of(dataset: Dataset, column: str) -> list[str]:
    """Those that the own rows have."""
    labels = dataset.categories(dataset.index(column))
    return [labels.levels[code] for code in np.unique(labels.codes[: dataset.own_rows]).tolist()]


def parse_where(dataset: Dataset, text: str) -> tuple[str, str]:
    """From COLUMN=VALUE. Either may hold an equals sign, and a number may be spelt any way."""
    signs = [place for place, letter in enumerate(text) if letter == "="]
    if not signs:
        raise InputError(message("{text} is not COLUMN=VALUE.", text=quoted(text)))
    sign = next((place for place in reversed(signs) if text[:place] in dataset), signs[0])
    column, value = text[:sign], text[sign + 1 :]
    if dataset.columns[dataset.index(column)].text is None:
        with suppress(ValueError):
            value = number_text(float(value))
    return column, value


def describe_where(where: Where) -> Iterator[Message]:
    for column, values in by_column(where).items():
        yield message(
            "Only the observations whose {column} was among {values} were used.",
            column=quoted(column),
            values=named(values, most=len(values)),
        )
