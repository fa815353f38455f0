"""Numbers that carry a mark: a flag, a footnote sign, or the wording of a point on a scale."""

import re
from collections.abc import Sequence

import polars as pl

# These patterns are read by both Python and polars. The first group of each is the number.
_DIGITS = "[-+−]?[0-9.](?:[0-9.,± ]*[0-9])?%?"
_LETTER = r"[^\W\d_]"
_FLAG = "(?:[inEJPRU]|a?b?c?d?e?f?p?r?s?u?z?)"
"""Offices write their flags in this order. It leaves out k, m, g and most other units."""
_SIGN = "[*†‡§¶#ᵃᵇᶜᵈᵉᶠᵖʳ]"
_NOTE = rf"[(\[](?:{_FLAG}|est\.?|prov\.?|[0-9]{{1,2}}|[0-9]*[.,][0-9]+%?)[)\]]"

SIGNED = (
    rf"^(\W{{0,3}}[0-9][0-9.,± ]*?[%)]?)\s?(?:{_SIGN}+|[¹²³⁴⁵⁶⁷⁸⁹]\)?|\^[a-z]+|{_NOTE})$",
    rf"^(?:{_SIGN}+|[~≈]|\({_FLAG}\))\s?({_DIGITS})$",
)
LETTERED = (rf"^({_DIGITS}|:) {_FLAG}$", rf"^([-+−]?[0-9.,± ]*[.,][0-9]+){_FLAG}$")
FLAGGED = (*SIGNED, *LETTERED)
NAME_LIKE = (rf"^([-+−]?[0-9]+){_FLAG}$",)
"""Among numbers 12e is an estimate, but elsewhere 12a is a name."""
WORDED = (
    rf"^([-+]?[0-9]{{1,2}})(?:\s*[-–—=:：.、)）(（]\s*{_LETTER}.*|分.*"
    r"| (?i:very|not|strongly|extremely|completely|totally|neutral|neither)\b.*)$",
    rf"^{_LETTER}[^0-9]*[(（]([-+]?[0-9]{{1,2}})[)）]$",
    r"^(?i:very|not|strongly|extremely|completely|totally)\b[^0-9]*\s([0-9]{1,2})$",
)

_MISLEADING = (
    r"(?i)^(?:10[¹²³⁴⁵⁶⁷⁸⁹]|[0-9]+[-.] ?"
    r"(?:jan|feb|mar|mär|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\.?)$"
    r"|n.?t know|not (?:know|applicable|sure)|n/a|refus|no (?:answer|opinion)|prefer not|missing"
    r"|不知道|不适用|拒绝"
)
"""A power of ten, the date that a spreadsheet made of a number, or a code for no answer."""
_ACCOUNTING_ZERO = r"^(?:[$€£¥₹]\s*[-–—]\?*|[-–—]\s*[$€£¥₹])$"

_FLAGGED = re.compile("|".join([*FLAGGED, _ACCOUNTING_ZERO]))
_WORDED = re.compile("|".join(WORDED))


def is_flagged(cell: str) -> bool:
    return len(cell) < 40 and bool(_FLAGGED.match(cell)) and not re.search(_MISLEADING, cell)


def scale_point(cell: str) -> int | None:
    """The 5 of "5 - Very much"."""
    match = _WORDED.match(cell[:200])
    if match is None or re.search(_MISLEADING, cell):
        return None
    return int(next(filter(None, match.groups())))


def without_marks(cell: pl.Expr, patterns: Sequence[str]) -> pl.Expr:
    """The number in each cell that has one of these marks, as text; null in the others."""
    zero = pl.when(cell.str.contains(_ACCOUNTING_ZERO)).then(pl.lit("0"))
    number = pl.coalesce(zero, *(cell.str.extract(pattern) for pattern in patterns))
    return pl.when(~cell.str.contains(_MISLEADING)).then(number.str.strip_chars())
