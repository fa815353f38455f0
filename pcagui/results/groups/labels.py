"""The labels of the fitted rows, as groups or as numbers, and why some cannot be tested."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask, Progress
from pcagui.data.dataset import Categories, Role
from pcagui.steps.batch import Batch
from pcagui.study.fit import Fit
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import named, quoted, sentences

MOST_GROUPS = 1000
MOST_REMARKS = 5
FEW_CODES = 6


@dataclass(frozen=True, eq=False)
class Label:
    name: str
    known: Mask
    """Which of the fitted rows have a value."""
    values: Categories | Floats
    """Those of the known rows. No level is without rows."""
    is_own: bool = False
    """Whether the user named these groups."""

    @property
    def problem(self) -> Message | None:
        """Why it cannot be tested."""
        name, rows = quoted(self.name), int(self.known.sum())
        if rows < 3:
            return message("{name} is known for under 3 fitted rows: too few to test.", name=name)
        if not isinstance(self.values, Categories):
            is_constant = np.ptp(self.values) == 0
            return (
                message("{name} is constant, so it is not tested.", name=name)
                if is_constant
                else None
            )
        groups = len(self.values.levels)
        if groups == 1:
            return message("{name} has only one group, so it is not tested.", name=name)
        if groups == rows:
            return message("{name} differs in every row, so it has no groups to test.", name=name)
        if groups > MOST_GROUPS:
            return message(
                "{name} has over {most:,} groups: too many to test.", name=name, most=MOST_GROUPS
            )
        return None

    def cautions(self) -> Iterator[Message]:
        name = quoted(self.name)
        if gaps := int(np.sum(~self.known)):
            yield plural(
                "{name} is empty in {count:,} row, which is left out for it.",
                "{name} is empty in {count:,} rows, which are left out for it.",
                gaps,
                name=name,
            )
        if self.is_own:
            yield message("If {name} was chosen from the plots, its tests mean nothing.", name=name)
        if not isinstance(self.values, Categories):
            if np.all(self.values % 1 == 0) and 2 < len(np.unique(self.values)) <= FEW_CODES:
                yield message("{name} is taken as numbers, not as codes of groups.", name=name)
        elif lone := np.flatnonzero(np.bincount(self.values.codes) == 1).tolist():
            yield plural(
                "In {name}, {groups} is a group of one row, which shows no spread.",
                "In {name}, {groups} are groups of one row, which show no spread.",
                len(lone),
                name=name,
                groups=named([self.values.levels[code] for code in lone], most=3),
            )


def holds_numbers(fit: Fit, index: int) -> bool:
    """Ids, class codes and batches stand for groups, even if they are written as numbers."""
    column = fit.dataset.columns[index]
    return column.is_all_numbers and not column.guess and column.name not in removed_batches(fit)


def label_of(fit: Fit, index: int) -> Label:
    column, rows = fit.dataset.columns[index], fit.rows[fit.fitted]
    known = np.isfinite(fit.dataset.column_numbers(index)[rows])
    if holds_numbers(fit, index):
        return Label(column.name, known, fit.dataset.numbers[rows[known], index])
    text = fit.dataset.categories(index)
    if not column.is_all_numbers or column.made_here:
        known = (np.array(text.levels, object) != "")[text.codes[rows]]
    codes = text.codes[rows[known]]
    levels = [text.levels[code] for code in np.flatnonzero(np.bincount(codes)).tolist()]
    return Label(column.name, known, Categories(compact(codes), levels), column.made_here)


def labels_of(fit: Fit, indices: Sequence[int], progress: Progress) -> Iterator[Label]:
    for place, index in enumerate(indices):
        progress(message("Comparing with the labels"), place / len(indices))
        yield label_of(fit, index)


def category_columns(fit: Fit) -> list[int]:
    found = [index for index in fit.dataset.having(Role.LABEL) if not holds_numbers(fit, index)]
    if not found:
        raise InputError(message("No label sorts the rows into groups."))
    return found


def removed_batches(fit: Fit) -> list[str]:
    return [each.step.column for each in fit.applied if isinstance(each.step, Batch)]


def batch_codes(fit: Fit) -> Indices:
    """Of the fitted rows. After several such steps, rows share a code if they share all batches."""
    dataset, rows = fit.dataset, fit.rows[fit.fitted]

    def crossed(codes: Indices, name: str) -> Indices:
        own = compact(dataset.categories(dataset.index(name)).codes[rows])
        return compact(codes * (own.max() + 1) + own)

    return reduce(crossed, removed_batches(fit), np.zeros(len(rows), np.intp))


def compact(codes: Indices) -> Indices:
    """In the same order, with none missed out."""
    places: Indices = np.cumsum(np.bincount(codes) > 0) - 1
    return places[codes]


def lost_with_batches(label: Label) -> Message:
    return message(
        "Removing the batches leaves nothing of {name} to test.", name=quoted(label.name)
    )


def first_remarks(remarks: Sequence[Message]) -> Message | None:
    rest = len(remarks) - MOST_REMARKS
    more = plural(
        "{count:,} more remark is left out.", "{count:,} more remarks are left out.", rest
    )
    return sentences(*remarks[:MOST_REMARKS], more if rest > 0 else None)


def fitted_scores(fit: Fit, count: int, progress: Progress, *, whiten: bool = True) -> Floats:
    """Before any flip, and in full precision, which those for plotting may lack."""
    scores = fit.model.leading(count).scores(fit.values, whiten=whiten, progress=progress)
    return np.ascontiguousarray(scores if fit.fitted.all() else scores[fit.fitted])
