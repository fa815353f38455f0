"""Numbers and missing cells as people write them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Mask
from pcagui.files.reading.values.marked_numbers import without_marks

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "null", "none", "nil", "missing", "<na>"}
    | {"nd", "n.d.", "n/d", "\\n", "k.a.", "?", "*", ".", "..", "...", "…", "-", "--", "---"}
    | {"–", "—", "−", "#n/a", "#na", "#nv", "#div/0!", "#value!", "#num!", "#null!", "#ref!"}
    | {"#name?", "#wert!", "#zahl!", "#valeur!", "#¡valor!", "#¡div/0!", "#n/d", "#n/b", "nat"}
    | {"#calc!", "#spill!", "#field!", "#blocked!", "#connect!", "#busy!", "#unknown!"}
    | {"1.#qnan", "-1.#ind", "(null)", "[null]", "<null>", "n.d", "n. d.", "n.b.", ":", "_", "/"}
)
OTHER_MARK = {".": ",", ",": "."}
WITH_UNIT = re.compile(r'(.{0,30}?[0-9])(\s?)((?:[^\W\d]|[°‰])[^\s";|]{0,11})')

FULL_WIDTH = dict(zip("０１２３４５６７８９．，＋％", "0123456789.,+%", strict=True))
_NARROWED = str.maketrans(FULL_WIDTH)

# These patterns are read by both Python and polars.
_SPACE = "[ \u00a0\u202f\u2009]"
_MINUS = "[-−–‐‑－]"
_CURRENCY = "[$€£¥₹]"
SIGNS = f"%{_CURRENCY[1:-1]}"
_SIGN = re.compile(f"[{SIGNS}]")
_MARGIN = "(?: ?± ?[0-9.,]+)"
_INFINITY = "(?:[iI][nN][fF](?:[iI][nN][iI][tT][yY])?|∞)"


def _number_pattern(mark: str) -> str:
    point, group = f"[{mark}]", f"[{OTHER_MARK[mark]}]"
    whole = (
        f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{3}})+|(?:(?:{_SPACE}|['’])[0-9]{{3}})+)"
        f"|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"
    )
    exponent = f"(?:[eE](?:[+]|{_MINUS})?[0-9]+|[dD][-+][0-9]+)"
    digits = f"(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+){exponent}?"
    before, after = f"(?:{_CURRENCY}{_SPACE}*)?", f"(?:{_SPACE}?(?:%|{_CURRENCY}))?"
    after += _MARGIN + "?"
    sign = f"(?:[+]|{_MINUS})?"
    # A spreadsheet that took each line for one cell saves it with semicolons after it.
    return (
        f"^'?(?:(?:{sign}{before}|{before}{sign})(?:{digits}|{_INFINITY}){after}"
        f"|{before}[(]{before}{digits}{after}[)]|{digits}-)'?;*$"
    )


_PATTERNS = {mark: _number_pattern(mark) for mark in OTHER_MARK}
_PLAIN = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_MAY_BE_NUMBER = re.compile(f"[0-9∞]|{_INFINITY}")
_LETTER_OF_NO_NUMBER = re.compile("[a-cghj-mo-su-xzA-CGHJ-MO-SU-XZ]")
"""Any but those of "infinity", and the e or d of an exponent."""


@cache
def _regex(mark: str) -> re.Pattern[str]:
    """It takes long to compile, and a plain table never needs it."""
    return re.compile(_PATTERNS[mark])


class Kind(Enum):
    NUMBER = auto()
    MISSING = auto()
    TEXT = auto()


def is_number(cell: str, mark: str | None = None) -> bool:
    if _PLAIN.fullmatch(cell) and (mark is None or OTHER_MARK[mark] not in cell):
        return True
    cell = cell if cell.isascii() else cell.translate(_NARROWED)
    if not _MAY_BE_NUMBER.search(cell) or _LETTER_OF_NO_NUMBER.search(cell):
        return False
    return any(_regex(each).match(cell) for each in mark or ".,")


def unit_of(cell: str) -> str:
    """The "mg" of "12.5 mg"; nothing if the cell is not a number with a unit."""
    match = WITH_UNIT.fullmatch(cell)
    return match[3] if match and is_number(match[1]) else ""


def shared_sign(cells: Sequence[str]) -> str:
    """The percent or currency sign that most of these numbers carry, if there is one."""
    if sign := _SIGN.search("".join(cells)):
        numbers = list(filter(is_number, cells))
        if 2 * sum(sign[0] in number for number in numbers) > len(numbers):
            return sign[0]
    return ""


@dataclass(frozen=True)
class Parsed:
    numbers: Floats
    """NaN where the cell is missing or stray."""
    stray: Mask
    """Text that is neither a number nor a spelling of missing."""
    other_mark: Mask
    """Numbers that could only be read with the other decimal mark."""
    marked: Mask
    """Numbers that were read without a flag, a footnote sign or the like."""


class Notation:
    """Tells numbers from missing cells and text, given the user's own missing codes."""

    def __init__(self, codes: Iterable[str] = (), decimal: str | None = None) -> None:
        codes = [code.strip() for code in codes]
        self.decimal = decimal
        self.missing = MISSING | {code.lower() for code in codes if not is_number(code)}
        self._numeric_codes = [code for code in codes if is_number(code)]

    def kind(self, cell: str) -> Kind:
        if is_number(cell):
            return Kind.NUMBER
        return Kind.MISSING if cell.lower() in self.missing else Kind.TEXT

    def kinds(self, cells: Sequence[str]) -> list[Kind]:
        """The same for a row, whose cells are mostly plain numbers."""
        number = Kind.NUMBER
        plain = _PLAIN.fullmatch
        return [number if plain(cell) else self.kind(cell) for cell in cells]

    def filled(self, cells: Iterable[str]) -> Iterator[str]:
        return (cell for cell in cells if cell.lower() not in self.missing)

    def coded_values(self) -> Floats:
        """The numbers that stand for missing."""
        return Notation().parse(pl.Series(self._numeric_codes, dtype=pl.String), ".").numbers

    def parse(self, cells: pl.Series, decimal: str, marks: Sequence[str] = ()) -> Parsed:
        """Read cells with this decimal mark, unless only the other can be meant.

        A number that carries one of the `marks` is read without it.
        """
        parsed = self._parse_bare(cells, decimal)
        if marks and parsed.stray.any() and _may_hold_numbers(cells.filter(parsed.stray)):
            strays = pl.DataFrame({"at": np.flatnonzero(parsed.stray)})
            strays = strays.with_columns(cell=cells.gather(strays["at"]).str.strip_chars())
            strays = strays.select("at", bare=without_marks(pl.col("cell"), marks)).drop_nulls()
            where = strays["at"].to_numpy()
            bare = self._parse_bare(strays["bare"], decimal)
            parsed.numbers[where] = bare.numbers
            parsed.stray[where] = bare.stray
            parsed.other_mark[where] = bare.other_mark
            parsed.marked[where] = ~np.isnan(bare.numbers)
        return parsed

    def _parse_bare(self, cells: pl.Series, mark: str) -> Parsed:
        plain = cells if mark == "." else cells.str.replace_many([",", "."], [".", ","])
        numbers = plain.cast(pl.Float64, strict=False)
        left = (numbers.is_null() & cells.is_not_null()).arg_true()
        parsed = Parsed(numbers.to_numpy(writable=True), *np.zeros((3, len(cells)), bool))
        if len(left) and not _may_hold_numbers(words := cells.gather(left)):
            spellings = words.str.strip_chars().str.to_lowercase()
            parsed.stray[left.to_numpy()] = ~spellings.is_in(list(self.missing)).to_numpy()
        elif len(left):
            cell = pl.col("cell")
            usual = _as_number(cell, mark)
            other = _as_number(cell, OTHER_MARK[mark]) if self.decimal is None else usual
            number = pl.coalesce(usual, other)
            rest = (
                pl.LazyFrame(
                    {"cell": cells.gather(left).str.strip_chars().str.replace_many(FULL_WIDTH)}
                )
                .select(
                    number=number,
                    stray=number.is_null() & ~cell.str.to_lowercase().is_in(list(self.missing)),
                    other_mark=usual.is_null() & number.is_not_null(),
                )
                .collect()
            )
            where = left.to_numpy()
            parsed.numbers[where] = rest["number"].to_numpy()
            parsed.stray[where] = rest["stray"].to_numpy()
            parsed.other_mark[where] = rest["other_mark"].to_numpy()
        return parsed


def _may_hold_numbers(cells: pl.Series) -> bool:
    """Most labels do not, and are spared the long patterns."""
    return cells.str.contains(f"[0-9０-９∞:]|{_CURRENCY}|[iI][nN][fF]").any()


def _as_number(cell: pl.Expr, mark: str) -> pl.Expr:
    dropped = [OTHER_MARK[mark], *_SPACE[1:-1], *_CURRENCY[1:-1], *"'’%);"]
    replacements = dict.fromkeys(dropped, "") | dict.fromkeys(_MINUS[1:-1] + "(", "-")
    replacements |= {mark: ".", "∞": "inf", "d": "e", "D": "e"}
    bare = cell.str.replace(_MARGIN, "").str.replace_many(replacements)
    sign = pl.when(bare.str.ends_with("-")).then(-1).otherwise(1)
    number = sign * bare.str.strip_suffix("-").cast(pl.Float64, strict=False)
    return pl.when(cell.str.contains(_PATTERNS[mark])).then(number)
