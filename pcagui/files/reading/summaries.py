"""Find the rows at a table's ends that sum up the rest, and so are no samples."""

import re

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, InputError
from pcagui.files.reading.body import Body
from pcagui.files.reading.sums import Sums, towers_over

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


def _judged_columns(body: Body) -> list[int]:
    return [i for i in range(body.numbers.shape[1]) if i not in body.texts][:COLUMNS_JUDGED]


def _summary_rows(body: Body, rows: Indices, earlier: Sums) -> dict[int, str]:
    """Which of `rows` are summaries, and what they are called. `earlier` batches count too."""
    numeric = _judged_columns(body)
    found = _named_as_summaries(body, rows[max(0, 2 - earlier.rows) :][-MOST_SUMMARIES:], numeric)
    rest = rows[: len(rows) - len(found)]
    fewest = max(1, FEWEST_SUMMED - earlier.rows)
    if len(rest) <= fewest:
        return found
    # A sample may happen to be the mean of the others, so that counts only in a row set apart.
    for end in range(max(fewest, len(rest) - MOST_SUMMARIES), len(rest)):
        row, others = rest[end], rest[:end]
        is_apart = _is_apart(body, row, others[-1])
        is_mean = is_apart and _sums(body, others, earlier).has_means(body.numbers[row, numeric])
        if is_mean or ((is_apart or row == rest[-1]) and _is_sum(body, row, others, earlier)):
            return {int(i): _name(body, i) for i in rest[end:]} | found
    if not earlier.rows and _is_sum(body, rest[0], rest[1:], earlier):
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


def _is_sum(body: Body, row: int, others: Indices, earlier: Sums) -> bool:
    numeric = _judged_columns(body)
    cells = body.numbers[row, numeric]
    # Few rows are large enough, which spares most tables the adding.
    some = body.numbers[others[:100, None], numeric]
    return towers_over(cells, some) and _sums(body, others, earlier).has_totals(cells)


def _sums(body: Body, rows: Indices, earlier: Sums) -> Sums:
    return earlier.plus(body.numbers, rows, _judged_columns(body))


class Summaries:
    """Judges each batch of a table in turn, and remembers the sums of those before."""

    def __init__(self, noun: str) -> None:
        self._noun, self._earlier, self._below_first = noun, Sums(), Sums()
        self._first: tuple[int, Floats] | None = None
        """The line and cells of a first row that is large enough to be the total."""

    def among(self, body: Body, rows: Indices, ends_file: bool) -> dict[int, str]:
        found = _summary_rows(body, rows, self._earlier) if ends_file else {}
        if ends_file and not self._earlier.rows:
            return found
        numeric, rest = _judged_columns(body), rows[~np.isin(rows, list(found))]
        below = rest if self._earlier.rows else rest[1:]
        if not self._earlier.rows and len(below):
            cells = body.numbers[rest[0], numeric]
            if towers_over(cells, body.numbers[below[:100, None], numeric]):
                self._first = int(body.lines[rest[0]]), cells
        self._earlier = _sums(body, rest, self._earlier)
        if self._first:
            self._below_first = _sums(body, below, self._below_first)
            if ends_file and self._below_first.has_totals(self._first[1]):
                raise InputError(
                    f"{self._noun.capitalize()} {self._first[0]} holds the sums of the columns, "
                    "which shows too late for a file that is read in batches. Remove it, or keep "
                    "it as data with --keep-totals."
                )
        return found
