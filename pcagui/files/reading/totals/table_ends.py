"""Find the totals, means and tallies at the top and the bottom of a table."""

import re
from collections.abc import Collection

import numpy as np

from pcagui.core.basics import Indices
from pcagui.files.reading.rows.body import Body
from pcagui.files.reading.totals.column_sums import Sums
from pcagui.files.reading.totals.judged_cells import add_up, judged_columns, may_be_total, name_of
from pcagui.files.reading.totals.subtotals import FEWEST_SUMMED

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

RowNames = dict[int, str]
"""Some rows, and what each is called. The name is empty if it has none."""


def leading_tallies(body: Body, rows: Indices) -> RowNames:
    """Those of `rows` that come first and are named as tallies. Two rows are always left."""
    found = {}
    for row in rows[: min(MOST_SUMMARIES, len(rows) - 2)].tolist():
        name = name_of(body, row)
        if not re.match(TALLY, name):
            break
        found[row] = name
    return found


def summaries_at_ends(
    body: Body, rows: Indices, earlier: Sums, known: Collection[str], labels: Collection[str]
) -> RowNames:
    """`earlier` batches count too. The `known` names are sure to be summaries, `labels` never."""
    fewest_left = 1 if known else 2
    last = rows[max(0, fewest_left - earlier.rows) :][-MOST_SUMMARIES:]
    by_name = _found_by_name(body, last, known)
    if any(name in labels for name in by_name.values()):
        by_name = {}
    by_numbers = _found_by_numbers(body, rows[: len(rows) - len(by_name)], earlier)
    return {row: name_of(body, row) for row in by_numbers} | by_name


def _found_by_name(body: Body, last: Indices, known: Collection[str]) -> RowNames:
    numeric = judged_columns(body)
    found: RowNames = {}
    any_is_sure = False
    for row in reversed(last.tolist()):
        name = name_of(body, row)
        is_mostly_empty = 2 * np.isnan(body.numbers[row, numeric]).sum() > len(numeric)
        has_colon = ": " in name or name.endswith(":")
        is_remark = is_mostly_empty and (has_colon or POSSIBLE.fullmatch(name))
        is_sure = bool(is_remark or name in known or SURE.fullmatch(name))
        if not (is_sure or POSSIBLE.fullmatch(name)):
            break
        any_is_sure |= is_sure
        found = {row: name, **found}
    # A word that comes higher up as well, as the grade "average" does, is a label.
    names = list(found.values())
    if not any_is_sure or sum(text.is_in(names).sum() for text in body.texts.values()) > len(names):
        return {}
    return found


def _found_by_numbers(body: Body, rows: Indices, earlier: Sums) -> list[int]:
    """A late row of sums or means with all below it, or else a first row of sums."""
    fewest = max(1, FEWEST_SUMMED - earlier.rows)
    if len(rows) <= fewest:
        return []
    for end in range(max(fewest, len(rows) - MOST_SUMMARIES), len(rows)):
        row = rows[end]
        above = rows[:end]
        is_apart = _is_apart(body, row, above[-1])
        # A sample may happen to be the mean of the others, so that counts only in a row set apart.
        is_mean = is_apart and _is_mean(body, row, above, earlier)
        if is_mean or ((is_apart or row == rows[-1]) and _is_sum(body, row, above, earlier)):
            return [int(each) for each in rows[end:]]
    if not earlier.rows and _is_sum(body, rows[0], rows[1:], earlier):
        return [int(rows[0])]
    return []


def _is_apart(body: Body, row: int, above: int) -> bool:
    """Whether the row comes after an empty line, or lacks the name that the one above has."""
    after_gap = body.lines[row] > body.lines[above] + 1
    return bool(after_gap or (not name_of(body, row) and name_of(body, above)))


def _is_sum(body: Body, row: int, others: Indices, earlier: Sums) -> bool:
    cells = body.numbers[row, judged_columns(body)]
    return may_be_total(body, row, others) and add_up(body, others, earlier).has_totals(cells)


def _is_mean(body: Body, row: int, others: Indices, earlier: Sums) -> bool:
    return add_up(body, others, earlier).has_means(body.numbers[row, judged_columns(body)])
