"""See that a table read in batches comes out as it would if it were read whole, or refuse it."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Indices
from pcagui.data.dataset import Dataset, Role
from pcagui.data.read_options import ReadOptions
from pcagui.data.roles import FullColumns, uncertain_columns
from pcagui.files.reading.building import in_reading_order
from pcagui.files.reading.values.answers import score_of
from pcagui.files.reading.values.decimals import NAME_DECIMAL
from pcagui.files.reading.values.numbers import Notation, unit_of
from pcagui.files.reading.values.text_columns import judge_answers, shared_unit
from pcagui.text.message import message
from pcagui.text.notes import InputError, Remedy, remedy
from pcagui.text.wording import paragraph, quoted

READ_WHOLE = remedy(message("Read the file whole"), stream=False)
MOST_LEVELS_KEPT = 1000


class Agreement:
    """`unguessed` is the first batch as it was read, and `first` the same with its roles."""

    def __init__(self, unguessed: Dataset, first: Dataset, options: ReadOptions) -> None:
        self._first = first
        self._chosen = options.roles()
        self._notation = Notation(options.na, options.decimal)
        has_numbers = [c.name for c in unguessed.columns if c.role is Role.ANALYSED]
        settled = set(has_numbers) & set(first.feature_names)
        self.options = options if options.like else replace(options, like=first, use=tuple(settled))
        """For the later batches."""
        self._number_lead = np.zeros(len(first.columns), np.intp)
        """By how many cells each column's numbers outnumber its words."""
        self._levels: dict[str, set[str]] = {c.name: set() for c in first.columns if c.text}
        units = first.conventions.units
        self._unit_lead = {name: 0 for name in self._levels if unit_of(f"1 {units.get(name, '')}")}
        """By how many cells those with a column's unit outnumber its bare numbers."""
        self._kept: dict[int, list[NDArray[Any]]] = {
            index: []
            for index in uncertain_columns(unguessed)
            if first.columns[index].name not in self._chosen
        }
        self._add(first)

    def follow(self, batch: Dataset) -> None:
        self._require_foreseen(batch)
        self._require_same_conventions(batch)
        self._add(batch)

    def conclude(self) -> FullColumns:
        """The columns whose roles can now be guessed from all their rows."""
        self._require_same_majority()
        self._require_same_units()
        self._require_same_answers()
        return {index: np.concatenate(self._kept.pop(index)) for index in list(self._kept)}

    def _add(self, batch: Dataset) -> None:
        places = [batch.index(column.name) for column in self._first.columns]
        self._number_lead += number_lead(batch)[places]
        for name, levels in self._levels.items():
            if len(levels) < MOST_LEVELS_KEPT:
                levels.update(batch.categories(batch.index(name)).levels[:MOST_LEVELS_KEPT])
        for name in self._unit_lead:
            index = batch.index(name)
            unit = self._first.conventions.units[name]
            text = batch.categories(index)
            signs = np.array([1 if level.endswith(unit) else -1 for level in text.levels])
            self._unit_lead[name] += int(
                signs[text.codes][~np.isnan(batch.numbers[:, index])].sum()
            )
        for index, parts in self._kept.items():
            if self._first.columns[index].guess == "names":
                parts.append(batch.categories(places[index]).hashes())
            else:
                parts.append(batch.numbers[:, places[index]].copy())

    def _require_foreseen(self, batch: Dataset) -> None:
        first = self._first
        for index, column in enumerate(batch.columns):
            name = column.name
            was_empty = name not in first or first.columns[first.index(name)].guess == "empty"
            if was_empty and column.role is not Role.IGNORED:
                filled = ~np.isnan(batch.numbers[:, index])
                if column.strays:
                    filled[[row for row, _ in column.strays.first]] = True
                place = batch.place(int(np.argmax(filled)))
                raise InputError(
                    message(
                        "Column {name} has no values until {place}, too late to guess its role. "
                        "Give it one.",
                        name=quoted(name),
                        place=place,
                    ),
                    *_role_remedies(name),
                )

    def _require_same_conventions(self, batch: Dataset) -> None:
        before, now = self._first.conventions, batch.conventions
        for name in sorted({*now.units, *now.column_decimals}.intersection(self.options.use)):
            decimal = before.column_decimals.get(name, before.decimal)
            if now.column_decimals.get(name, decimal) != decimal:
                raise InputError(
                    message(
                        "The decimal mark of {name} shows only after {place}, too late for a "
                        "file that is read in batches.",
                        name=quoted(name),
                        place=batch.place(0),
                    ),
                    NAME_DECIMAL,
                    READ_WHOLE,
                )
            if name in now.units and name not in before.units:
                raise InputError(
                    message(
                        "Column {name} has a unit only after {place}, too late for a file that "
                        "is read in batches. Remove the unit.",
                        name=quoted(name),
                        place=batch.place(0),
                    ),
                    READ_WHOLE,
                )

    def _require_same_majority(self) -> None:
        for index in np.flatnonzero((self._number_lead < 0) != (number_lead(self._first) < 0)):
            column = self._first.columns[index]
            wordy = self._number_lead[index] < 0
            is_guessed = column.name not in self._chosen and column.guess != "category"
            if is_guessed and (not wordy or column.role is Role.ANALYSED):
                raise _changed_nature(column.name, len(self._first), bool(wordy))

    def _require_same_units(self) -> None:
        for name in self._levels.keys() & self.options.use:
            levels = in_reading_order(self._levels[name])
            has_unit = name in self._unit_lead
            has_all_levels = len(levels) < MOST_LEVELS_KEPT
            differs = has_all_levels and bool(shared_unit(levels, self._notation)) != has_unit
            if differs or self._unit_lead.get(name, 1) <= 0:
                raise InputError(
                    message(
                        "Only some numbers in {name} have a unit, which a file that is read in "
                        "batches cannot settle. Remove the unit.",
                        name=quoted(name),
                    ),
                    READ_WHOLE,
                )

    def _require_same_answers(self) -> None:
        first = self._first
        levels = {name: sorted(cells) for name, cells in self._levels.items()}
        scorings, guesses = judge_answers(levels, self._notation, first.conventions.decimal)
        for name, cells in levels.items():
            column = first.columns[first.index(name)]
            if self._chosen.get(name, Role.ANALYSED) is not Role.ANALYSED:
                continue
            before, after = first.conventions.scorings.get(name), scorings.get(name)
            is_same = (before is None) == (after is None) and all(
                score_of(cell, before or {}) == score_of(cell, after or {}) for cell in cells
            )
            if name not in self._chosen and column.numeric:
                is_same &= (column.guess in ("answers", "choices")) == (name in guesses)
            if not is_same:
                raise InputError(
                    message(
                        "The first {rows:,} rows are too few to tell how the answers in {name} "
                        "are scored.",
                        rows=len(first),
                        name=quoted(name),
                    ),
                    remedy(message("Make it a label"), label=(name,)),
                    READ_WHOLE,
                )


def number_lead(batch: Dataset) -> Indices:
    words = np.array([column.strays.count if column.strays else 0 for column in batch.columns])
    return np.asarray(len(batch) - np.isnan(batch.numbers).sum(axis=0) - words)


def _changed_nature(name: str, first_rows: int, is_mostly_text: bool) -> InputError:
    if is_mostly_text:
        finding = message(
            "Column {name} holds mostly text, unlike its first {rows:,} rows.",
            name=quoted(name),
            rows=first_rows,
        )
    else:
        finding = message(
            "Column {name} holds mostly numbers, unlike its first {rows:,} rows.",
            name=quoted(name),
            rows=first_rows,
        )
    advice = message("That shows too late to guess its role. Give it one.")
    return InputError(paragraph(finding, advice), *_role_remedies(name))


def _role_remedies(name: str) -> list[Remedy]:
    return [
        remedy(message("Analyse it"), use=(name,)),
        remedy(message("Make it a label"), label=(name,)),
        remedy(message("Leave it out"), ignore=(name,)),
    ]
