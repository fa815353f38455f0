"""Warn when one row makes most of PC1: it may be a total, an annotation or a slip."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel, Model
from pcagui.data.dataset import Dataset
from pcagui.steps.step import Prepared
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import Note, Remedy, remedy
from pcagui.text.wording import percent, quoted

FEWEST_ROWS = 4
"""Of three rows, one always makes half of any component."""


def dominant_row_notes(prepared: Prepared, model: Model) -> Iterator[Note]:
    if not (prepared.fitted.any() and isinstance(model, LinearModel)):
        return
    weights = model.components[0] / model.divisor
    with np.errstate(all="ignore"):
        # Uncentred, which is quick, and good enough to pick the row.
        sizes = np.abs(prepared.values @ weights - model.mean @ weights)
    position = int(np.argmax(np.where(prepared.fitted, sizes, -1)))
    dataset, row = prepared.dataset, int(prepared.rows[position])
    if text := dominance(model, prepared.values[position], describe_row(dataset, row)):
        yield Note(text, _remedy(dataset, row), doubt=True)


def dominance(model: Model, values: Floats, row: Text) -> Message | None:
    """A sentence, if this fitted row makes most of PC1."""
    score = model.leading(1).scores(values[None], whiten=True)[0, 0]
    share = min(1.0, score**2 / (model.n_samples - 1))
    if model.n_samples < FEWEST_ROWS or share <= 0.5:
        return None
    return message(
        "One row makes {share} of PC1: {row}. Check that it is a sample like the rest.",
        share=percent(share),
        row=row,
    )


def describe_row(dataset: Dataset, row: int) -> Text:
    if dataset.row_name is None:
        return dataset.place(row)
    name = quoted(dataset.cell(row, dataset.row_name))
    return message("{name} on {place}", name=name, place=dataset.place(row))


def _remedy(dataset: Dataset, row: int) -> Remedy:
    name = "" if dataset.row_name is None else dataset.cell(row, dataset.row_name)
    if name in dataset.file_columns and name not in dataset:
        return remedy(message("Leave it out"), ignore=(name,))
    number = dataset.numbers_of(np.array([row]))[0]
    return remedy(message("Exclude it"), exclude_rows=f"{number:.0f}")
