"""Find the numbers in columns that arrive as text: with a unit, with a mark, or in words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from pcagui.data.conventions import Conventions
from pcagui.data.dataset import Categories, Strays
from pcagui.data.read_options import ReadOptions
from pcagui.data.roles import names_a_label
from pcagui.files.reading.cells import STRAYS_NAMED, Cells, marked_note
from pcagui.files.reading.values import answers
from pcagui.files.reading.values.decimals import find_decimals
from pcagui.files.reading.values.marked_numbers import FLAGGED, SIGNED
from pcagui.files.reading.values.numbers import (
    WITH_UNIT,
    Kind,
    Notation,
    Parsed,
    shared_sign,
    unit_of,
)
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import listed, quoted

LEVELS_JUDGED = 100
STARS = re.compile("([0-9] ?[*])?")
"""A hotel's class."""
Levels = Mapping[str, Sequence[str]]
"""The distinct cells of some columns, by name."""


class ConflictError(InputError):
    """Further rows do not write their cells as the first ones did."""


def shared_unit(levels: Sequence[str], notation: Notation) -> str:
    """The unit after every number of a column, as in "12.5 mg"; otherwise nothing."""
    levels = levels[:LEVELS_JUDGED]
    cells = [level for level in levels if notation.kind(level) is Kind.TEXT]
    found = [match for cell in cells if unit_of(cell) and (match := WITH_UNIT.fullmatch(cell))]
    units = {match[3] for match in found}
    # With no space and no decimals, "12a" is more likely a name.
    measured = any(match[2] or not match[1].isdigit() for match in found)
    shared = len(units) == 1 and 2 * len(found) > max(len(levels), 2)
    return units.pop() if shared and measured else ""


def judge_answers(
    columns: Levels, notation: Notation, decimal: str
) -> tuple[dict[str, answers.Scoring], dict[str, str]]:
    """The scoring of each column of answers, and the guess for those that stay labels."""
    few = {
        name: [level for level in levels if notation.kind(level) is not Kind.MISSING]
        for name, levels in columns.items()
        if len(levels) <= answers.MOST_LEVELS and not names_a_label(name)
    }
    scorings = answers.find_scorings(few)
    guesses = {
        name: "choices"
        for name, levels in columns.items()
        if answers.lists_choices(notation.filled(levels), commas_are_decimal=decimal == ",")
    }
    if len(scorings) == 1:  # Beside measurements, "smokes: never or often" tells groups apart.
        guesses |= {name: "answers" for name in scorings if not any(map(str.isdecimal, few[name]))}
    return scorings, guesses


class _Marked(NamedTuple):
    """The cells of one column whose numbers were read without a mark."""

    column: str
    cells: int
    first_row: int
    first_cell: str


class TextColumns:
    """Fills in `cells.numbers` for the texts, and gathers what that settles."""

    def __init__(
        self, cells: Cells, names: list[str], texts: Mapping[int, Categories], options: ReadOptions
    ) -> None:
        self._cells = cells
        self._notation = Notation(options.na, options.decimal)
        self._known = options.like.conventions if options.like else Conventions()
        self._must_match = set(options.use) if options.like else set()
        self._units = dict(cells.conventions.units)
        self._decimals = dict(cells.conventions.column_decimals)
        self._marked: list[_Marked] = []
        levels = {names[index]: text.levels for index, text in texts.items()}
        scorings, self.guesses = judge_answers(levels, self._notation, cells.conventions.decimal)
        self._scorings = self._known.scorings if options.like else scorings
        self.notes: list[Note] = []
        self.strays: dict[int, Strays] = {}
        for index, text in texts.items():
            self._read(index, names[index], text)
        if self._marked:
            first = self._marked[0]
            count = sum(marked.cells for marked in self._marked)
            columns = [marked.column for marked in self._marked]
            place = cells.place(first.first_row)
            self.notes.append(marked_note(count, columns, first.first_cell, place))
        for name in filter(self._must_match.__contains__, names):
            self._compare_units(name)

    @property
    def conventions(self) -> Conventions:
        return replace(
            self._cells.conventions,
            column_decimals=self._decimals,
            units=self._units,
            scorings=self._scorings,
        )

    def _read(self, index: int, name: str, text: Categories) -> None:
        known_unit = self._known.units.get(name, "")
        unit = shared_unit(text.levels, self._notation)
        if unit_of(f"1 {known_unit}") and any(x.endswith(known_unit) for x in text.levels):
            unit = known_unit
        if unit and name not in self._scorings:
            self._units[name] = unit
            said = message(
                "Read {name} without its unit, {unit}.", name=quoted(name), unit=quoted(unit)
            )
            self.notes.append(Note(said))
        elif sign := shared_sign(text.levels[:LEVELS_JUDGED]):
            self._units[name] = sign
        levels = pl.Series(text.levels, dtype=pl.String)
        if name not in self._scorings:
            levels = levels.str.strip_suffix(unit).str.strip_chars_end()
        # After a unit, a letter is another unit and no flag.
        marks: Sequence[str] = SIGNED if unit or known_unit else FLAGGED
        if names_a_label(name) or all(map(STARS.fullmatch, text.levels)):
            marks = ()
        parsed = self._notation.parse(levels, self._decimal(name, levels), marks)
        if name in self._scorings:
            self._score(name, text.levels, parsed)
        if known_unit and name in self._must_match:
            for level in np.flatnonzero(parsed.stray).tolist():
                self._require_unit(name, unit_of(text.levels[level]))
        self._store(index, name, text, parsed)

    def _store(self, index: int, name: str, text: Categories, parsed: Parsed) -> None:
        """`parsed` has a value for each level."""
        self._cells.numbers[:, index] = parsed.numbers[text.codes]
        if len(rows := np.flatnonzero(parsed.stray[text.codes])):
            first = tuple((int(row), text.levels[text.codes[row]]) for row in rows[:STRAYS_NAMED])
            self.strays[index] = Strays(len(rows), first)
        if parsed.marked.any() and 2 * len(rows) <= len(text.codes):
            rows = np.flatnonzero(parsed.marked[text.codes])
            first_cell = text.levels[text.codes[rows[0]]]
            self._marked.append(_Marked(name, len(rows), int(rows[0]), first_cell))

    def _decimal(self, name: str, levels: pl.Series) -> str:
        found = find_decimals({0: levels.head(LEVELS_JUDGED).to_list()}, ",")
        if found.settled and not self._notation.decimal:
            self._decimals[name] = found.usual
            return found.usual
        usual = self._known.column_decimals.get(name, self._cells.conventions.decimal)
        return self._notation.decimal or usual

    def _score(self, name: str, levels: Sequence[str], parsed: Parsed) -> None:
        scoring = self._scorings[name]
        for level in np.flatnonzero(parsed.stray).tolist():
            cell = levels[level]
            if (score := answers.score_of(cell, scoring)) is not None:
                parsed.numbers[level] = score
                parsed.stray[level] = False
                parsed.marked[level] = answers.answer_of(cell) is None
            elif name in self._must_match and answers.answer_of(cell):
                raise ConflictError(_off_the_scale(cell, name, scoring))

    def _require_unit(self, name: str, unit: str) -> None:
        known = self._known.units[name]
        if unit not in ("", known):
            raise ConflictError(
                message(
                    "{name} is in {unit} here, but it was read in {known} before. "
                    "Convert it to that.",
                    name=quoted(name),
                    unit=quoted(unit),
                    known=quoted(known),
                )
            )

    def _compare_units(self, name: str) -> None:
        unit = self._units.get(name, "")
        known = self._known.units.get(name, "")
        if known:
            self._require_unit(name, unit)
        if unit and not known:
            text = message(
                "{name} is in {unit} here, but had no unit when it was fitted.",
                name=quoted(name),
                unit=quoted(unit),
            )
            self.notes.append(Note(text, doubt=True))
        elif known == "%" and not unit:
            text = message(
                "{name} was fitted in percent, so its bare numbers are taken as such.",
                name=quoted(name),
            )
            self.notes.append(Note(text, doubt=True))


def _off_the_scale(cell: str, name: str, scoring: answers.Scoring) -> Message:
    if not scoring:
        return message(
            "{cell} in {name} is not on the scale that was scored for that column: its answers "
            "had numbers.",
            cell=quoted(cell),
            name=quoted(name),
        )
    return message(
        "{cell} in {name} is not on the scale that was scored for that column: {answers}.",
        cell=quoted(cell),
        name=quoted(name),
        answers=listed(map(quoted, scoring)),
    )
