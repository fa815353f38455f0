"""Decide whether 1,234 is just over one, or over a thousand."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pcagui.files.reading.numbers import OTHER_MARK, is_number
from pcagui.study.notes import Note
from pcagui.study.origin import reread
from pcagui.study.wording import quoted

MARK_NAMES = {".": "point", ",": "comma"}
CELLS_CONSULTED = 40
PLAIN_DECIMAL = re.compile(r"-?[0-9]+\.([0-9]{1,2}|[0-9]{4,})")


@dataclass(frozen=True)
class Decimals:
    usual: str
    exceptions: frozenset[int] = frozenset()
    """Columns whose own cells show that they use the other mark."""
    settled: bool = True
    note: Note | None = None

    def agrees_with(self, other: "Decimals") -> bool:
        return (self.usual, self.exceptions) == (other.usual, other.exceptions)

    def mark(self, column: int) -> str:
        return OTHER_MARK[self.usual] if column in self.exceptions else self.usual


def find_decimals(columns: Mapping[int, Sequence[str]], delimiter: str) -> Decimals:
    """Cells that can be read in only one way settle those that can be read in two."""
    verdicts = {index: mark for index, cells in columns.items() if (mark := _verdict(cells))}
    if verdicts:
        usual = Counter(verdicts.values()).most_common(1)[0][0]
        exceptions = frozenset(index for index, mark in verdicts.items() if mark != usual)
        return Decimals(usual, exceptions)
    for mark in ",", ".":
        marked = [cells for cells in columns.values() if any(_marked(c, mark) for c in cells)]
        if marked:
            return _best_guess(marked, mark, delimiter)
    return Decimals(".", settled=False)


def _marked(cell: str, mark: str) -> bool:
    return mark in cell and is_number(cell)


def _verdict(cells: Sequence[str]) -> str | None:
    if cells and PLAIN_DECIMAL.fullmatch(cells[0]) and "," not in "".join(cells):
        return "."  # As the loop would find, but sooner, which tells with 20,000 columns.
    lead = 0
    for cell in cells:
        if "." in cell or "," in cell:
            lead += is_number(cell, ".") - is_number(cell, ",")
            if abs(lead) >= 2:
                break
    return "." if lead > 0 else "," if lead < 0 else None


def _best_guess(columns: list[Sequence[str]], mark: str, delimiter: str) -> Decimals:
    """Every `mark` has three digits after it. Thousands would leave numbers like 940 bare."""
    cells = [cell for column in columns[:CELLS_CONSULTED] for cell in column]
    bare_hundreds = any(len(cell) == 3 and cell.isdigit() for cell in cells)
    if mark == "." and (delimiter == "," or not (bare_hundreds or delimiter == ";")):
        return Decimals(".", settled=False)
    groups = delimiter == "," if mark == "," else False
    groups |= bare_hundreds and (mark == ",") != (delimiter == ";")
    decimal = OTHER_MARK[mark] if groups else mark
    example = next(cell for cell in cells if _marked(cell, mark))
    readings = ["a decimal mark", "a thousands separator"][:: -1 if groups else 1]
    other = OTHER_MARK[decimal]
    note = Note(
        f"Numbers such as {quoted(example)} are ambiguous. The {MARK_NAMES[mark]} was read as "
        f"{readings[0]}, but it could be {readings[1]}.",
        reread(f"Read it as {readings[1]}", f"--decimal {other}", decimal=other),
        doubt=True,
    )
    return Decimals(decimal, settled=False, note=note)
