"""Decide whether 1,234 is just over one, or over a thousand."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_letters, digits

from pcagui.files.reading.values.numbers import OTHER_MARK, is_number
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import paragraph, quoted

NAME_DECIMAL = remedy(message("Name the decimal mark"), decimal=None)
HOW_READ = {
    (".", "."): message(
        "The point was read as a decimal mark, but it could be a thousands separator."
    ),
    (",", ","): message(
        "The comma was read as a decimal mark, but it could be a thousands separator."
    ),
    (".", ","): message(
        "The point was read as a thousands separator, but it could be a decimal mark."
    ),
    (",", "."): message(
        "The comma was read as a thousands separator, but it could be a decimal mark."
    ),
}
"""By the mark that the numbers hold, and the one that was taken to be decimal."""
CELLS_CONSULTED = 40
PLAIN_DECIMAL = re.compile(r"-?[0-9]+\.([0-9]{1,2}|[0-9]{4,})")
UNTELLING = f"{ascii_letters}{digits}+-/? ".encode()
"""Beside these, a cell's only point is never sure to part thousands."""


@dataclass(frozen=True)
class Decimals:
    usual: str
    exceptions: frozenset[int] = frozenset()
    """Columns whose own cells show that they use the other mark."""
    settled: bool = True
    note: Note | None = None
    seen: str = ""
    """Which of the two marks the numbers hold."""
    lists: frozenset[int] = frozenset()
    """Columns whose commas part ticked choices, and which hold no numbers."""

    def agrees_with(self, other: "Decimals") -> bool:
        same_marks = (self.usual, self.exceptions) == (other.usual, other.exceptions)
        return same_marks and self.lists == other.lists

    def mark(self, column: int) -> str:
        return OTHER_MARK[self.usual] if column in self.exceptions else self.usual


def has_only_decimal_points(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> bool:
    """Whether a cell shows a decimal point and none could say otherwise, judged a row at a time."""
    if not any(PLAIN_DECIMAL.fullmatch(rows[0][index]) for index in columns):
        return False
    lines = ("\n".join([row[index] for index in columns]).encode() for row in rows)
    marks = (line.translate(None, UNTELLING) for line in lines)
    return not any(b".." in each or each.translate(None, b".\n") for each in marks)


def find_decimals(columns: Mapping[int, Sequence[str]], delimiter: str) -> Decimals:
    """Cells that can be read in only one way settle those that can be read in two."""
    verdicts = {index: mark for index, cells in columns.items() if (mark := _verdict(cells))}
    if verdicts:
        usual = Counter(verdicts.values()).most_common(1)[0][0]
        exceptions = frozenset(index for index, mark in verdicts.items() if mark != usual)
        return Decimals(usual, exceptions)
    for mark in ",", ".":
        marked = [cells for cells in columns.values() if _holds(cells, mark)]
        if marked:
            return _best_guess(marked, mark, delimiter)
    return Decimals(".", settled=False)


def marks_seen(columns: Mapping[int, Sequence[str]]) -> str:
    return "".join(mark for mark in ".," if any(_holds(each, mark) for each in columns.values()))


def _holds(cells: Sequence[str], mark: str) -> bool:
    return mark in "".join(cells) and any(_marked(cell, mark) for cell in cells)


def as_fitted(
    found: Decimals, fitted: Decimals, columns: Mapping[int, Sequence[str]], delimiter: str
) -> Decimals:
    """In new rows, cells that can be read in two ways are read as in the fitted table."""
    unclear = {
        index: cell
        for index, cells in columns.items()
        if not _verdict(cells) and (cell := next(filter(_has_a_mark, cells), None))
    }
    if delimiter == "," and not any("," in cell for cell in unclear.values()):
        return found  # Between commas, a point is a decimal point.
    if not found.settled:
        new = [cell for cell in unclear.values() if _mark_in(cell) not in fitted.seen]
        if not new:
            return replace(fitted, settled=False)
        if delimiter == ";" or _mark_in(new[0]) == ".":
            return found
        return replace(fitted, settled=False, note=_ambiguity_note(new[0], ",", fitted.usual))
    if found.usual == fitted.usual:
        return replace(found, exceptions=found.exceptions | (fitted.exceptions & unclear.keys()))
    for index, cell in unclear.items():
        if _mark_in(cell) in fitted.seen and fitted.mark(index) != found.usual:
            raise InputError(_conflict(cell, found.usual), NAME_DECIMAL)
    return found


def _conflict(cell: str, mark_here: str) -> Message:
    if mark_here == ".":
        return message(
            "{cell} can be read in two ways: the decimal mark is a point in other cells here, "
            "but a comma in the fitted table.",
            cell=quoted(cell),
        )
    return message(
        "{cell} can be read in two ways: the decimal mark is a comma in other cells here, "
        "but a point in the fitted table.",
        cell=quoted(cell),
    )


def _has_a_mark(cell: str) -> bool:
    return _marked(cell, ",") or _marked(cell, ".")


def _mark_in(cell: str) -> str:
    return "," if "," in cell else "."


def _marked(cell: str, mark: str) -> bool:
    return mark in cell and is_number(cell)


def _verdict(cells: Sequence[str]) -> str | None:
    """The decimal mark that these cells show, if they show one."""
    joined = "".join(cells)
    # Two short cuts past the loop, which is slow with 20,000 columns.
    if "," not in joined and "." not in joined:
        return None
    if "," not in joined and PLAIN_DECIMAL.fullmatch(cells[0]):
        return "."
    lead = 0
    for cell in cells:
        if "." in cell or "," in cell:
            lead += is_number(cell, ".") - is_number(cell, ",")
            if abs(lead) >= 2:
                break
    if lead == 0:
        return None
    return "." if lead > 0 else ","


def _best_guess(columns: list[Sequence[str]], mark: str, delimiter: str) -> Decimals:
    """Every `mark` has three digits after it. Thousands would leave numbers like 940 bare."""
    cells = [cell for column in columns[:CELLS_CONSULTED] for cell in column]
    bare_hundreds = any(len(cell) == 3 and cell.isdigit() for cell in cells)
    if mark == "." and (delimiter == "," or not (bare_hundreds or delimiter == ";")):
        return Decimals(".", settled=False)
    usual_decimal = "," if delimiter == ";" else "."
    parts_thousands = mark == delimiter or (bare_hundreds and mark != usual_decimal)
    decimal = OTHER_MARK[mark] if parts_thousands else mark
    example = next(cell for cell in cells if _marked(cell, mark))
    return Decimals(decimal, settled=False, note=_ambiguity_note(example, mark, decimal))


def _ambiguity_note(example: str, mark: str, decimal: str) -> Note:
    ambiguous = message("Numbers such as {example} are ambiguous.", example=quoted(example))
    if mark == decimal:
        title = message("Read it as a thousands separator")
    else:
        title = message("Read it as a decimal mark")
    return Note(
        paragraph(ambiguous, HOW_READ[mark, decimal]),
        remedy(title, decimal=OTHER_MARK[decimal]),
        doubt=True,
    )
