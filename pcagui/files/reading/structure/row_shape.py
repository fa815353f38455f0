"""What a table's rows look like, and how well a record matches that."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pcagui.files.reading.structure.records import Record
from pcagui.files.reading.values.answers import is_answer
from pcagui.files.reading.values.marked_numbers import is_flagged
from pcagui.files.reading.values.numbers import Kind, Notation, is_number, unit_of

COMMENT = re.compile(r"#+|%+|//")
CENSORED = re.compile(r"[<>≤≥]|(bdl|lod|loq|trace)$", re.IGNORECASE)
RULE = re.compile(r"[-=_:+ ]+")
COLUMNS_JUDGED = 200
CELLS_JUDGED = 10_000


@dataclass(frozen=True)
class RowShape:
    width: int
    numeric: list[int]
    notation: Notation
    answers: frozenset[str] = frozenset()
    """Words that will be scored, such as "Agree", and so count as numbers."""
    worded: frozenset[int] = frozenset()
    """The numeric columns whose cells must be seen together before they give numbers."""
    top_line: int = 0
    """Of the first row that could be the header. There "2020*" is a name; below, a number."""

    def tally(self, record: Record) -> tuple[int, int]:
        """How many numbers, and how many words, the record has in the numeric columns."""
        cells = self.judged(record)
        kinds = [self._kind(cell, record.line) for cell in cells]
        numbers = kinds.count(Kind.NUMBER)
        words = [cell for cell, kind in zip(cells, kinds, strict=True) if kind is Kind.TEXT]
        # Beside numbers, one word again and again is a way to write a gap.
        return numbers, 1 if numbers and len(set(words)) == 1 else len(words)

    def _kind(self, cell: str, line: int) -> Kind:
        kind = self.notation.kind(cell)
        if kind is not Kind.TEXT:
            return kind
        has_flag = line > self.top_line and is_flagged(cell)
        return Kind.NUMBER if has_flag or cell in self.answers or CENSORED.match(cell) else kind

    def labels(self, record: Record) -> list[str]:
        """The record's cells in the columns of text."""
        numeric = set(self.numeric)
        return [cell for index, cell in enumerate(record.cells) if index not in numeric]

    def fills_half(self, record: Record) -> bool:
        return 2 * sum(map(bool, self.judged(record))) >= min(len(self.numeric), COLUMNS_JUDGED)

    def fits(self, record: Record) -> bool:
        return record.filled <= self.width and len(record.cells) > max(self.numeric, default=0)

    def is_comment(self, record: Record) -> bool:
        """A row name may begin with # too, so a row that is otherwise sound is no comment."""
        first = record.cells[0]
        if RULE.fullmatch("".join(record.cells)):
            return "---" in record.text or any(self.labels(record))
        if not COMMENT.match(first) or self.notation.kind(first) is Kind.MISSING:
            return False
        return 0 in self.numeric[:1] or not self.fits(record) or not self.tally(record)[0]

    def judged(self, record: Record) -> list[str]:
        return [record.cells[i] for i in self.numeric[:COLUMNS_JUDGED] if i < len(record.cells)]


def find_shape(records: Sequence[Record], width: int, notation: Notation) -> RowShape:
    """A column is numeric if it has numbers, unless words are the more common."""
    full = [record for record in records if len(record.cells) == width]
    step = max(1, min(len(full) * width // CELLS_JUDGED, len(full) // 3))
    rows = [record.cells for record in full[::-step]]
    kinds = list(map(notation.kinds, rows))
    number, text = Kind.NUMBER, Kind.TEXT  # Slow to look up for each of 20,000 columns.
    words = [
        (row, index, rows[row][index])
        for row, row_kinds in enumerate(kinds)
        if text in row_kinds
        for index, kind in enumerate(row_kinds)
        if kind is text
    ]
    # An answer comes in several rows, unlike the heading "1. How old are you?".
    rows_with = Counter(cell for _, cell in {(row, cell) for row, _, cell in words})
    answers = frozenset(cell for cell, count in rows_with.items() if count > 1 and is_answer(cell))
    flagged = {cell for cell in rows_with if is_flagged(cell)}
    worded = {index for _, index, cell in words if cell in answers}
    has_flags = {index for _, index, cell in words if cell in flagged}
    # With no bare number, "5 s" may have a unit and not a flag.
    worded.update(i for i in has_flags if all(row[i] is not number for row in kinds[:-1]))
    for row, index, cell in words:
        if cell in answers or cell in flagged:
            kinds[row][index] = number
    with_numbers = (row for row in kinds if number in row)
    numeric = [
        index
        for index, column in enumerate(zip(*with_numbers, strict=True))
        if column.count(number) >= (column.count(text) or 1)
    ]
    well_filled = (each.line for each in records if 2 * sum(map(bool, each.cells)) > width)
    return RowShape(width, numeric, notation, answers, frozenset(worded), next(well_filled, 0))


def is_value(cell: str) -> bool:
    """Whether a cell can give a number, be it with a unit, a mark or only in words."""
    return is_number(cell) or bool(unit_of(cell)) or is_flagged(cell) or is_answer(cell)
