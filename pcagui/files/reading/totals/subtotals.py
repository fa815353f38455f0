"""Find the rows within a table that sum up a block of the rows next to them."""

import re

import numpy as np

from pcagui.core.basics import Floats, Mask

TOTAL_WORD = (
    r"(?i-u:\b(?:(?:sub-?)?(?:totals?|totale|totaal)|sum|somme|mean|average|avg|moyenne|median"
    r"|max(?:imum)?|min(?:imum)?|sd|sem|cv|std?\.? ?dev[a-z]*)\b"
    r"|(?:summe|gesamt|ergebnis|mittelwert)\b)|[Ии]того|[Вв]сего|[小合总共累]计|汇总|平均|标准差"
)
"""For polars, which is far quicker if it may take the edges of words to be ASCII."""
ENDS_IN_TOTAL = re.compile(r"(?i)(?:^|\W)(?:sub-?)?totals?\W*$|[小合总]计$")
ROWS_SEARCHED = 10_000
"""A table has no subtotals if none shows in this many rows."""
FEWEST_SUMMED = 5
FEWEST_BITS = 18
"""Binary digits that must agree, since small counts often add up to a neighbour by chance."""
UNNAMED_TOLERANCE, NAMED_TOLERANCE = 1e-3, 1e-2
NAMES_TRIED = 20
MOST_NESTED = 100


def find_subtotals(values: Floats, is_named: Mask) -> list[int]:
    """Each may stand below its block or above it. `is_named` marks names such as "North total".

    Such a row need only add up. Rows with any other name must do so block after block.
    """
    found = _one_level(values, is_named)
    if found:  # A grand total may add up only now.
        rest = np.delete(np.arange(len(values)), found)
        found += rest[_one_level(values[rest], is_named[rest])].tolist()
    return sorted(found)


def _one_level(values: Floats, is_named: Mask) -> list[int]:
    found: set[int] = set()
    for order in np.arange(len(values)), np.arange(len(values))[::-1]:
        rows = np.nan_to_num(values[order], posinf=0, neginf=0).clip(-1e290, 1e290)
        closing = _named(rows, is_named[order])
        # The table may start with its grand total.
        closing += _unnamed(rows, 0) or _unnamed(rows, 1)
        found.update(order[closing].tolist())
    return sorted(found)


def _agreeing(cells: Floats, expected: Floats, tolerance: float) -> Mask:
    """For each row, whether most of its cells are as expected. A rate or an id does not add up."""
    filled = cells != 0
    agree = np.sum(filled & (np.abs(cells - expected) <= tolerance * np.abs(cells)), axis=-1)
    return np.asarray((agree >= min(2, cells.shape[-1])) & (2 * agree > filled.sum(axis=-1)))


def _named(rows: Floats, is_named: Mask) -> list[int]:
    """If most of them do not add up, the word is a label, as the grade "average" is."""
    found: list[int] = []
    start = passed = failed = 0
    for row in np.flatnonzero(is_named).tolist():
        if row == start and found[-1:] == [row - 1]:
            found.append(row)  # A grand total, or a mean beside a sum.
        elif row > start and _sums_up(rows[row], rows[start:row]):
            found.append(row)
            passed += 1
        elif row > start:
            failed += 1
            if failed > passed + NAMES_TRIED:
                break
        start = row + 1
    return found if passed >= max(1, failed) else []


def _sums_up(cells: Floats, above: Floats) -> bool:
    sums = np.cumsum(above[::-1], axis=0)
    # One row alone may be a whole block, but is otherwise only a like neighbour.
    if _agreeing(cells, sums[min(1, len(sums) - 1) :], NAMED_TOLERANCE).any():
        return True
    if len(above) < 3:
        return False
    statistics = [each(above, axis=0) for each in (np.mean, np.median, np.max, np.min)]
    return bool(_agreeing(cells, np.array(statistics), NAMED_TOLERANCE).any())


def _unnamed(rows: Floats, start: int) -> list[int]:
    """The sums that close one block after another, from `start` on."""
    if rows.shape[1] < 2:
        return []
    found: list[int] = []
    sums: list[Floats] = []
    rows_summed = 0
    bits = 0.0
    while start < len(rows):
        if len(sums) > 1 and _sums_up_sums(rows[start], sums):
            end = start
        elif (end := _block_end(rows, start)) < 0:
            break
        else:
            block = rows[start:end]
            sums.append(rows[end])
            if len(block) > 1:
                rows_summed += len(block)
                bits += _bits_of_agreement(rows[end], block)
        found.append(end)
        start = end + 1
    if rows_summed < FEWEST_SUMMED or bits < FEWEST_BITS:
        return []
    # In a series that doubles, each row is nearly the sum of those before.
    is_doubling = len(found) == 1 and _agreeing(rows[found[0]], 2 * rows[found[0] - 1], 0.05)
    return [] if is_doubling else found


def _bits_of_agreement(total: Floats, block: Floats) -> float:
    """Roughly, the binary digits of `total` that are as the sums have them."""
    agrees = np.isclose(block.sum(axis=0), total, UNNAMED_TOLERANCE, 0)
    cells = np.abs(total[agrees & (np.count_nonzero(block, axis=0) > 1) & (total != 0)])
    steps = np.where(cells == np.round(cells), cells, 10 * cells)
    # Any row might have been the one that agrees, and any column the one that does not.
    return float(np.log2(steps.clip(1, 1 / UNNAMED_TOLERANCE)).sum() - 2 - np.sum(~agrees))


def _sums_up_sums(cells: Floats, sums: list[Floats]) -> bool:
    latest = np.cumsum(sums[: -MOST_NESTED - 1 : -1], axis=0)[1:]
    return bool(_agreeing(cells, latest, UNNAMED_TOLERANCE).any())


def _block_end(rows: Floats, start: int) -> int:
    """The first row that is the sum of those from `start` down to it, or −1."""
    for size in 100, ROWS_SEARCHED:
        window = rows[start : start + size]
        matches = _agreeing(window[1:], np.cumsum(window[:-1], axis=0), UNNAMED_TOLERANCE)
        if matches.any():
            return start + 1 + int(np.argmax(matches))
    return -1
