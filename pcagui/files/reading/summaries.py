"""Find the rows at a table's ends that sum up the rest, and so are no samples."""

import math
import re
from collections.abc import Callable

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices
from pcagui.files.reading.body import Body

SURE = re.compile(
    r"((grand|column|overall) )?(totals?|sum|mean|average|avg|median|(std?\.?|standard) ?dev\w*"
    r"|summe|(ins)?gesamt|mittelwert|somme|moyenne|totale|promedio|合计|总计|平均值?)( ?\(.*)?\W*",
    re.IGNORECASE,
)
# Max may be a person and SE a country, but then no total or mean comes with them.
POSSIBLE = re.compile(
    r"\W*(min(imum)?|max(imum)?|r?s\.?d|std|sem?|cv|var(iance)?|range|n|count|rows)\W*",
    re.IGNORECASE,
)
MOST_SUMMARIES = 10
FEWEST_SUMMED = 5
COLUMNS_JUDGED = 20


def summary_rows(body: Body, rows: Indices) -> dict[int, str]:
    """Which of `rows` are summaries, and what they are called."""
    numeric = [i for i in range(body.numbers.shape[1]) if i not in body.texts][:COLUMNS_JUDGED]
    found = _named_as_summaries(body, rows[2:][-MOST_SUMMARIES:], numeric)
    rest = rows[: len(rows) - len(found)]
    if len(rest) <= FEWEST_SUMMED:
        return found
    # A sample may happen to be the mean of the others, so that counts only in a row set apart.
    for end in range(max(FEWEST_SUMMED, len(rest) - MOST_SUMMARIES), len(rest)):
        row, others = rest[end], rest[:end]
        is_apart = _is_apart(body, row, others[-1])
        is_mean = is_apart and _matches(np.mean, body, row, others, numeric)
        if is_mean or ((is_apart or row == rest[-1]) and _is_sum(body, row, others, numeric)):
            return {int(i): _name(body, i) for i in rest[end:]} | found
    if _is_sum(body, rest[0], rest[1:], numeric):
        return {int(rest[0]): _name(body, rest[0])} | found
    return found


def _named_as_summaries(body: Body, last: Indices, numeric: list[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    is_sure = False
    for row in reversed(last.tolist()):
        name = _name(body, row)
        is_thin = 2 * np.isnan(body.numbers[row, numeric]).sum() > len(numeric)
        is_remark = is_thin and (": " in f"{name} " or POSSIBLE.fullmatch(name))
        if not (is_remark or SURE.fullmatch(name) or POSSIBLE.fullmatch(name)):
            break
        is_sure |= bool(is_remark or SURE.fullmatch(name))
        found = {row: name, **found}
    # A word that comes higher up as well, as the grade "average" does, is a label.
    names = list(found.values())
    if not is_sure or sum(text.is_in(names).sum() for text in body.texts.values()) > len(names):
        return {}
    return found


def _name(body: Body, row: int) -> str:
    """The row's first word, unless a number stands before it."""
    words = {index: (text[int(row)] or "").strip() for index, text in body.texts.items()}
    if body.strays is not None:
        own = body.strays.filter(pl.col("line") == body.lines[row])
        words.update(own.select("column", "text").iter_rows())
    for index, number in enumerate(body.numbers[row, :COLUMNS_JUDGED]):
        if words.get(index) or not (index in words or np.isnan(number)):
            return words.get(index, "")
    return ""


def _is_apart(body: Body, row: int, above: int) -> bool:
    """Whether the row comes after an empty line, or lacks the name that the one above has."""
    after_gap = body.lines[row] > body.lines[above] + 1
    return bool(after_gap or (not _name(body, row) and _name(body, above)))


def _is_sum(body: Body, row: int, others: Indices, numeric: list[int]) -> bool:
    # A total is well above the rows it adds up, which spares most tables the adding.
    some = np.fmax.reduce(np.abs(body.numbers[others[:100, None], numeric]), axis=0)
    is_above = np.sum(0.9 * body.numbers[row, numeric] > some) > len(numeric) // 2
    return bool(is_above) and _matches(np.sum, body, row, others, numeric)


def _matches(
    summary: Callable[[Floats], float], body: Body, row: int, others: Indices, numeric: list[int]
) -> bool:
    """Whether most of the row's numbers are this summary of their columns, but for rounding."""
    count = 0
    for index in numeric:
        column = body.numbers[others, index]
        column = column[np.abs(column) < 1e290]
        if len(column) and column.min() < column.max():
            count += math.isclose(summary(column), body.numbers[row, index], rel_tol=1e-3)
    return count > max(1, len(numeric) // 2)
