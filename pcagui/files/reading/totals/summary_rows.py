"""Find the rows that sum up others, and so are no samples."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.places import opening_place
from pcagui.files.reading.rows.body import Body
from pcagui.files.reading.totals.column_sums import Sums, towers_over
from pcagui.files.reading.totals.subtotals import (
    ENDS_IN_TOTAL,
    FEWEST_SUMMED,
    ROWS_SEARCHED,
    TOTAL_WORD,
    find_subtotals,
)
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, named, numbered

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
ANY_SUMMARY = f"(?i)^(?:{SURE.pattern}|{POSSIBLE.pattern})$"
TALLY = (
    r"(?i)^(?:__[a-z_]+|(?:N_|__)?(?:no_?feature|multimapping|too_low_aqual|not_aligned"
    r"|alignment_not_unique)|(?-i:N_unmapped|N_ambiguous|ambiguous|UNMAPPED|UNINTEGRATED|UNGROUPED)"
    r"|Unassigned_\w+)$"
)
"""What programs that count reads call those that they could not place. polars reads it too."""
MOST_SUMMARIES = 10
COLUMNS_JUDGED = 20
KEEP_TOTALS = remedy(message("Keep as data"), keep_totals=True)


def _judged_columns(body: Body) -> list[int]:
    return [i for i in range(body.numbers.shape[1]) if i not in body.texts][:COLUMNS_JUDGED]


def _summary_rows(
    body: Body, rows: Indices, earlier: Sums, known: Collection[str], labels: Collection[str]
) -> dict[int, str]:
    """Which of `rows`, at either end, are summaries, and what they are called.

    `earlier` batches count too. The `known` names are sure to be summaries, and `labels` are not.
    """
    numeric = _judged_columns(body)
    last = rows[max(0, (1 if known else 2) - earlier.rows) :][-MOST_SUMMARIES:]
    found = _named_as_summaries(body, last, numeric, known)
    if any(name in labels for name in found.values()):
        found = {}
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


def _named_as_summaries(
    body: Body, last: Indices, numeric: list[int], known: Collection[str]
) -> dict[int, str]:
    found: dict[int, str] = {}
    is_sure = False
    for row in reversed(last.tolist()):
        name = _name(body, row)
        is_thin = 2 * np.isnan(body.numbers[row, numeric]).sum() > len(numeric)
        is_remark = is_thin and (": " in f"{name} " or POSSIBLE.fullmatch(name))
        surely = bool(is_remark or name in known or SURE.fullmatch(name))
        if not (surely or POSSIBLE.fullmatch(name)):
            break
        is_sure |= surely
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


def _tallies(body: Body, rows: Indices) -> dict[int, str]:
    """The first of `rows`, as far as they are called so."""
    found = {}
    for row in rows[: min(MOST_SUMMARIES, len(rows) - 2)].tolist():
        if not re.match(TALLY, name := _name(body, row)):
            break
        found[row] = name
    return found


def _named_as_totals(body: Body, rows: Indices) -> Mask:
    is_named = np.zeros(len(rows), bool)
    for text in list(body.texts.values())[:COLUMNS_JUDGED]:
        is_named |= text.gather(rows).str.contains(TOTAL_WORD).fill_null(False).to_numpy()
    if body.strays is not None:
        lines = body.strays.filter(pl.col("text").str.contains(TOTAL_WORD))["line"]
        is_named |= np.isin(body.lines[rows], lines.to_numpy())
    return is_named


def _values(body: Body, rows: Indices) -> Floats:
    return body.numbers[rows[:, None], _judged_columns(body)]


def _subtotals(body: Body, rows: Indices) -> dict[int, str]:
    def among(some: Indices) -> list[int]:
        return find_subtotals(_values(body, some), _named_as_totals(body, some))

    found = among(rows[:ROWS_SEARCHED])
    if found and len(rows) > ROWS_SEARCHED:
        found = among(rows)
    return {row: _name(body, row) for row in rows[found].tolist()}


def _without(rows: Indices, found: Collection[int]) -> Indices:
    return rows[~np.isin(rows, list(found))] if found else rows


def summary_note(names: Mapping[int, str], noun: RowNoun) -> Note:
    """`names` says what each skipped line is called, if anything."""
    called = list(dict.fromkeys(filter(None, (names[line] for line in sorted(names)))))
    places = numbered(noun, sorted(names))
    if called:
        text = message(
            "Skipped {places} as a summary of the rest: {names}.",
            places=places,
            names=named(called),
        )
    else:
        text = message(
            "Skipped {places} as a summary of the rest: sums or means of the columns.",
            places=places,
        )
    return Note(text, KEEP_TOTALS)


@dataclass(frozen=True)
class Found:
    names: dict[int, str] = field(default_factory=dict)
    """What each row that is no sample is called."""
    notes: list[Note] = field(default_factory=list)


class SummaryRows:
    """Judges each batch of a table in turn, and remembers what it needs of those before."""

    def __init__(self, noun: RowNoun, options: ReadOptions) -> None:
        self._noun, self._keeps_all = noun, options.keep_totals
        self._known = options.like.conventions.totals if options.like else ()
        self._earlier, self._below_first = Sums(), Sums()
        self._first: tuple[int, Floats] | None = None
        """The line and cells of a first row that is large enough to be the total."""
        self._labels: set[str] = set()
        """Words such as "average" that earlier rows had."""
        self._top: list[tuple[Indices, Floats, Mask]] = []
        """The lines, cells and naming of the rows in which subtotals are looked for."""

    def among(self, body: Body, rows: Indices, ends_file: bool) -> Found:
        if self._keeps_all or len(rows) == 0:
            return Found()
        is_first = not self._earlier.rows
        found = _tallies(body, rows) if is_first else {}
        if ends_file:
            found |= _tallies(body, rows[::-1])
            found |= self._at_the_ends(body, _without(rows, found))
        if not (is_first and ends_file):
            self._follow(body, _without(rows, found), ends_file)
        else:
            found |= _subtotals(body, _without(rows, found))
        notes = self._doubts(body, _without(rows, found)) if is_first else []
        if found:
            lines = {int(body.lines[row]): name for row, name in found.items()}
            notes.append(summary_note(lines, self._noun))
        return Found(found, notes)

    def _at_the_ends(self, body: Body, rows: Indices) -> dict[int, str]:
        return _summary_rows(body, rows, self._earlier, self._known, self._labels)

    def _doubts(self, body: Body, rows: Indices) -> list[Note]:
        rows = rows[:ROWS_SEARCHED]
        suspects = rows[_named_as_totals(body, rows)][:MOST_SUMMARIES].tolist()
        names = {row: name for row in suspects if ENDS_IN_TOTAL.search(name := _name(body, row))}
        if not names:
            return []
        text = message(
            "{names} on {places} may be no sample. It was kept, because its numbers are not the "
            "sums of the rows next to it.",
            names=named(list(dict.fromkeys(names.values()))),
            places=numbered(self._noun, body.lines[list(names)].tolist()),
        )
        return [Note(text, doubt=True)]

    def _follow(self, body: Body, rows: Indices, ends_file: bool) -> None:
        """Refuse a table whose summaries show only when their batch has been handed on."""
        self._require_no_subtotals(body, rows, ends_file)
        for text in body.texts.values():
            words = text.filter(text.str.contains(ANY_SUMMARY)).unique()
            self._labels.update(words.head(1000))
        numeric, below = _judged_columns(body), rows if self._earlier.rows else rows[1:]
        if not self._earlier.rows and len(below):
            cells = body.numbers[rows[0], numeric]
            if towers_over(cells, body.numbers[below[:100, None], numeric]):
                self._first = int(body.lines[rows[0]]), cells
        self._earlier = _sums(body, rows, self._earlier)
        if self._first:
            self._below_first = _sums(body, below, self._below_first)
            if ends_file and self._below_first.has_totals(self._first[1]):
                raise self._too_late(self._first[0])

    def _require_no_subtotals(self, body: Body, rows: Indices, ends_file: bool) -> None:
        if self._earlier.rows >= ROWS_SEARCHED:
            return
        top = rows[: ROWS_SEARCHED - self._earlier.rows]
        self._top.append((body.lines[top], _values(body, top), _named_as_totals(body, top)))
        if ends_file or self._earlier.rows + len(top) == ROWS_SEARCHED:
            lines, values, is_named = map(np.concatenate, zip(*self._top, strict=True))
            if found := find_subtotals(values, is_named):
                raise self._too_late(int(lines[found[0]]))

    def _too_late(self, line: int) -> InputError:
        return InputError(
            message(
                "{place} holds the sums of other rows, which cannot be set aside in a file that "
                "is read in batches. Read it whole, remove such rows, or keep them as data.",
                place=opening_place(self._noun, line),
            ),
            KEEP_TOTALS,
        )
