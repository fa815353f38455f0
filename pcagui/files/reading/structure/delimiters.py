"""Find the delimiter that turns a sample of lines into a table of numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil

from pcagui.data.read_options import GAPS, SPACES
from pcagui.files.reading.structure.records import Record, single_separator, split_records
from pcagui.files.reading.structure.row_shape import is_value
from pcagui.files.reading.values.numbers import is_number
from pcagui.text.notes import InputError

# Labels and numbers often hold the later ones, so the earlier win a close contest.
CHARACTERS = ("\t", ";", "|", ",")
CANDIDATES = (*CHARACTERS, SPACES, GAPS)
ONE_COLUMN = "\x1f"
CLOSE = 0.8
CELLS_JUDGED = 24
ROWS_JUDGED = 50


class SampleLines:
    """The start of a table, which is split only once by each delimiter that is tried."""

    def __init__(self, text: bytes, first_line: int) -> None:
        self.text = text
        self.first_line = first_line
        self._records: dict[str, list[Record]] = {}

    def records(self, delimiter: str) -> list[Record]:
        """Up to a quote that does not close in the sample."""
        if delimiter not in self._records:
            found: list[Record] = []
            try:
                found.extend(
                    split_records(*single_separator(self.text, delimiter), self.first_line)
                )
            except InputError:
                if not found:
                    raise
            self._records[delimiter] = found
        return self._records[delimiter]


def find_delimiter(sample: SampleLines) -> str:
    scores = {}
    worded = []
    if b"\t" in sample.text and sample.text.count(b",\t") == sample.text.count(b"\t"):
        # Tabs that all follow a comma are only padding.
        sample = SampleLines(sample.text.replace(b"\t", b""), sample.first_line)
    for delimiter in CANDIDATES:
        if delimiter.encode() in sample.text:
            try:
                records = sample.records(delimiter)
            except InputError:
                continue
            scores[delimiter] = _score(records, delimiter)
            if delimiter not in (SPACES, GAPS) and _holds_worded_values(records):
                worded.append(delimiter)
    if worded and not any(scores.get(each, 0) > CLOSE for each in CHARACTERS):
        return worded[0]
    if not any(scores.values()):
        lines = sample.text.splitlines()
        in_most = (d for d in CHARACTERS if 2 * sum(d.encode() in x for x in lines) > len(lines))
        return next(in_most, ONE_COLUMN)
    if scores.get(GAPS, 0) > scores.get(SPACES, 0) or _gaps_fit_the_header(sample, scores):
        scores.pop(SPACES, None)
    best = max(scores.values())
    delimiter = next(d for d, score in scores.items() if score >= CLOSE * best)
    if delimiter == "\t" and _tabs_only_align(sample):
        return SPACES
    return ONE_COLUMN if _is_one_column(sample.text, delimiter) else delimiter


def _holds_worded_values(records: Sequence[Record]) -> bool:
    """Whether most cells are like "9 mg" or "5 - Very much", which spaces would split apart."""
    if not records:
        return False
    width = Counter(len(record.cells) for record in records).most_common(1)[0][0]
    rows = [record for record in records if len(record.cells) == width]
    cells = [cell for row in rows[-20:] for cell in _some(row.cells)]
    worded = sum(not is_number(cell) and is_value(cell) for cell in cells)
    return width > 1 and 2 * len(rows) > len(records) and 3 * worded > len(cells)


def table_width(records: Sequence[Record]) -> int:
    """The width that holds the most numbers, unless those are a long list of settings."""
    numbers: dict[int, list[int]] = defaultdict(list)
    last_line: dict[int, int] = {}
    for line, cells in records:
        numbers[len(cells)].append(sum(map(is_number, _some(cells))))
        last_line[len(cells)] = line
    width = max(numbers, key=lambda each: (sum(numbers[each]), len(numbers[each])))
    after = [record for record in records if record.line > last_line[width]]
    if width <= 3 and max(numbers[width]) == 1 and len(after) > 3:
        below = table_width(after)
        if below > width and sum(count > 1 for count in numbers[below]) > 2:
            return below
    return width


def _some(cells: list[str]) -> list[str]:
    return cells[:: ceil(len(cells) / CELLS_JUDGED)]


def _score(records: list[Record], delimiter: str) -> float:
    """High where rows are equally wide and their numbers come out one to a cell."""
    if not records or (width := table_width(records)) == 1:
        return 0
    rows = [record for record in records if len(record.cells) == width]
    some = rows[:: ceil(len(rows) / ROWS_JUDGED)]
    cells = [cell for row in some for cell in _some(row.cells)]
    numbers = sum(map(is_number, cells))
    unsplit = sum(_numbers_within(cell) for cell in cells if not is_number(cell))
    if delimiter == "\t" and numbers > len(some):
        unsplit = 0  # Tabs already part the numbers, so "10 Jan 2020" is one cell.
    from_the_top = sum(record.line >= rows[0].line for record in records)
    share = len(rows) / (from_the_top if len(rows) > 3 else len(records))
    return share * numbers / max(1, numbers + unsplit)


def _numbers_within(cell: str) -> int:
    count = sum(map(is_number, re.split(r"[\s;|,]+", cell[:200])))
    return count if count > 1 else 0


def _gaps_fit_the_header(sample: SampleLines, scores: dict[str, float]) -> bool:
    """Aligned labels such as "Plot 1" split evenly at every space, but their header does not."""
    if not scores.get(GAPS):
        return False
    spaced, gapped = sample.records(SPACES), sample.records(GAPS)
    return len(gapped[0].cells) == table_width(gapped) and (
        len(spaced[0].cells) != table_width(spaced)
    )


def _tabs_only_align(sample: SampleLines) -> bool:
    """Typed by hand, a row has as many tabs and spaces as it takes to line up."""
    tabbed, spaced = sample.records("\t"), sample.records(SPACES)
    widths = {len(record.cells) for record in spaced}
    ragged = len({record.filled for record in tabbed[1:]}) > 1
    return len(widths) == 1 and (ragged or tabbed[0].filled > tabbed[-1].filled)


def _is_one_column(sample: bytes, delimiter: str) -> bool:
    """One name over numbers that merely hold the delimiter, as 1,5 does."""
    first, *rest = sample.decode().strip().split("\n")
    numbers = (is_number(line.strip()) for line in rest if line.strip())
    return bool(rest) and delimiter not in first and delimiter == "," and all(numbers)
