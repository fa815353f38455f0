"""Guess what each column is for."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Floats, Indices
from pcagui.data.dataset import Categories, Dataset, Role
from pcagui.data.guesses import GUESSES
from pcagui.data.table_shapes import with_long_form_marked

FullColumns = Mapping[int, NDArray[Any]]
"""For a dataset that is only the first rows of a table: all the rows of some columns, by index.
A column of text is given by its hashes."""


def _last_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|[\W_])(?:{words})(?:[\W_]?(?:id|code|no|nr|number))?\W*$")


CLASS_NAME = _last_word(
    "class|classe|clase|klasse|target|label|group|groupe|gruppe|grupo|cluster|category|species"
    "|type|cultivar|variety|treatment|condition|batch|sex|gender|outcome|diagnosis|digit"
    "|类别|分类|标签|组别"
)
ID_NAME = re.compile(r"(?:^|[\W_])id$|^id[\W_]|^unnamed: 0$|^__index_level_\d+__$|编号|序号")
INDEX_NAME = _last_word(
    "index|idx|row|rownames?|no|nr|n°|num|number|obs|observation|sample|subject|patient|case|run"
    "|record"
)
UNIT_NAME = re.compile(
    r"(sample|subject|patient|participant|specimen|individual|probe|échantillon|muestra|样品|样本)"
    r"[\W_]*(id|name|code|no|nr|number)?\W*"
)
"""What a row stands for. As a column's whole name, it never means a measurement."""
LABEL_NAME = re.compile(r"(.*[\W_])?id|name|country|site|gene|编号|序号")
YEAR_NAME = _last_word("year|yr|jahr|année|annee|año|anno|年|年份")
DATE_NAME = _last_word("date|datum|fecha|timestamp|日期")
TIME_NAME = _last_word("time|datetime|day|epoch|zeit|时间")
DATE = re.compile(
    r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}|\d{4}[-/]\d\d$|\d{1,2}:\d\d"
    r"|(\d{1,2}[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[- ]\d",
    re.IGNORECASE,
)
MOST_CLASSES = 30
MOST_DOUBTS = 3
"""Where more columns than this hold a few whole numbers, that is what the data are like."""
SAMPLE_ROWS = 200


def names_a_label(name: str) -> bool:
    """Whether a column of this name is expected to hold ids, classes or names."""
    name = _in_words(name)
    return any(pattern.fullmatch(name) for pattern in (LABEL_NAME, CLASS_NAME, UNIT_NAME))


def names_a_label_or_id(name: str) -> bool:
    """The same, or else a name such as "ID number"."""
    return names_a_label(name) or _names_an_id(_in_words(name))


def may_name_a_label(name: str) -> bool:
    """The same, or else a name such as "tumour type", whose numbers decide."""
    return names_a_label_or_id(name) or bool(CLASS_NAME.search(_in_words(name)))


def _names_an_id(words: str) -> bool:
    return bool(ID_NAME.search(words) or UNIT_NAME.fullmatch(words))


def _in_words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).lower()


def guess_roles(
    dataset: Dataset, steps: Indices | int = 1, full: FullColumns | None = None
) -> Dataset:
    """Refine the reader's split into numeric (analysed), text (label) and empty (ignored).

    `steps` are what a running index would rise by from row to row.
    """
    guesses = _guesses(dataset, steps, full or {})
    numeric = dataset.analysed
    doubts = [index for index, guess in guesses.items() if guess == "codes?"]
    if len(doubts) > MOST_DOUBTS or len(doubts) == len(numeric):
        unwanted = doubts
    else:
        unwanted = [index for index in doubts if _is_a_rating(dataset, index)]
    if all(i in guesses and GUESSES[guesses[i]].role is not Role.ANALYSED for i in numeric):
        unwanted = [i for i in numeric if not dataset.columns[i].unnamed]
    for index in unwanted:
        del guesses[index]
    # There is one row name, and text makes a better one than an index.
    namers = [i for kind in ("names", "index") for i, guess in guesses.items() if guess == kind]
    for index in namers[1:]:
        guesses[index] = "text" if guesses[index] == "names" else "id"

    columns = list(dataset.columns)
    for index, guess in guesses.items():
        columns[index] = replace(columns[index], role=GUESSES[guess].role, guess=guess)
    return with_long_form_marked(replace(dataset, columns=tuple(columns)))


def uncertain_columns(first_rows: Dataset) -> list[int]:
    """The columns whose roles more rows could change."""
    guesses = _guesses(first_rows, 1, {})
    last_named = _last_named(first_rows)
    return [
        index
        for index, column in enumerate(first_rows.columns)
        if guesses.get(index) == "names"
        or (
            column.role is Role.ANALYSED
            and (
                guesses.get(index) in ("date", "index", "id")
                or index > last_named
                or CLASS_NAME.search(_in_words(column.name))
            )
        )
    ]


def _last_named(dataset: Dataset) -> int:
    named = (index for index, column in enumerate(dataset.columns) if not column.unnamed)
    return max(named, default=len(dataset.columns))


def _some_rows(numbers: Floats) -> Floats:
    return numbers[:: max(1, len(numbers) // SAMPLE_ROWS)]


def _guesses(dataset: Dataset, steps: Indices | int, full: FullColumns) -> dict[int, str]:
    """The guess for each column, judged without regard to the other guesses."""
    sample = _some_rows(dataset.numbers)
    last_named = _last_named(dataset)
    # Whether each column holds only whole numbers. The first row rules most out cheaply.
    whole = ~(sample[0] > np.floor(sample[0]))
    whole[whole] = ~np.any(sample[:, whole] > np.floor(sample[:, whole]), axis=0)
    guesses: dict[int, str | None] = {}
    for index, column in enumerate(dataset.columns):
        if column.guess:
            continue
        if column.role is Role.IGNORED:
            guesses[index] = "empty"
        elif column.role is Role.LABEL and column.text:
            guesses[index] = _guess_text(column.text, full.get(index))
        elif (
            index > last_named
            or whole[index]
            or _may_name_date_or_id(column.name.rstrip("0123456789."))
        ):
            numbers = full.get(index, dataset.numbers[:, index])
            if index > last_named and _is_sparse(_some_rows(numbers)):
                guesses[index] = "aside"
            else:
                guesses[index] = _guess_numbers(dataset, index, numbers, whole[index], steps)
    return {index: guess for index, guess in guesses.items() if guess}


def _is_a_rating(dataset: Dataset, index: int) -> bool:
    """Whether a column of a few whole numbers is like the analysed one next to it."""
    own = _some_rows(dataset.numbers[:, index])
    place = dataset.analysed.index(index)
    for other in dataset.analysed[max(0, place - 1) : place + 2]:
        numbers = _some_rows(dataset.numbers[:, other])
        if other == index or np.isnan(numbers).all() or not _few_whole_values(numbers, 13):
            continue
        lows, highs = [np.nanmin(own), np.nanmin(numbers)], [np.nanmax(own), np.nanmax(numbers)]
        stems = {re.sub("[0-9]+", "", dataset.columns[each].name) for each in (index, other)}
        overlap, span = min(highs) - max(lows), max(highs) - min(lows)
        if span <= 12 and (2 * overlap >= span or (len(stems) == 1 and dataset.has_header)):
            return True
    return False


@lru_cache(maxsize=64)
def _may_name_date_or_id(stem: str) -> bool:
    """Cached, since the names in a wide table differ mostly in their last digits."""
    name = _in_words(stem)
    return any(each.search(name) for each in (DATE_NAME, TIME_NAME, ID_NAME, UNIT_NAME))


def _guess_text(text: Categories, hashes: NDArray[Any] | None) -> str:
    some = [level for level in text.levels[:20] if level]
    if 2 * sum(bool(DATE.match(level)) for level in some) > len(some):
        return "date"
    if hashes is not None and not _all_differ(hashes):
        return "text"
    return "names" if len(text.levels) == len(text.codes) > 2 else "text"


def _all_differ(values: NDArray[Any]) -> bool:
    ordered = np.sort(values)
    return bool(np.all(ordered[1:] > ordered[:-1]))


def _is_sparse(sample: Floats) -> bool:
    return bool(np.isnan(sample).mean() > 2 / 3)


def _guess_numbers(
    dataset: Dataset, index: int, numbers: Floats, whole: bool, steps: Indices | int
) -> str | None:
    """What a column of numbers is, if not a measurement."""
    column = dataset.columns[index]
    sample = _some_rows(numbers)
    name = _in_words(column.name)
    # Days since 1900, seconds since 1970, or 20210131.
    if DATE_NAME.search(name) and sample[0] > 10_000:
        return "date"
    if TIME_NAME.search(name) and sample[0] > 19_000_000 and np.all(sample[1:] >= sample[:-1]):
        return "date"
    is_id = _names_an_id(name)
    if not whole or (is_id and np.any(numbers > np.floor(numbers))):
        return "id?" if is_id else None
    if guess := _guess_index(dataset, index, numbers, steps):
        return guess
    distinct = np.unique(sample[~np.isnan(sample)])
    if len(distinct) == 0:
        return None
    if CLASS_NAME.search(name) and _few_whole_values(numbers, MOST_CLASSES):
        return "class"
    if index == 0 and column.text and any(re.match("0[0-9]", x) for x in column.text.levels[:20]):
        return "id?"
    if YEAR_NAME.search(name) or (column.unnamed and 1900 <= distinct[0] < distinct[-1] <= 2100):
        return "year?"
    at_edge = index in (0, len(dataset.columns) - 1)
    if (column.unnamed or at_edge) and 1 < len(distinct) <= min(10, len(numbers) // 3):
        return "codes?" if _few_whole_values(numbers, 10) and np.ptp(distinct) <= 12 else None
    return None


def _guess_index(dataset: Dataset, index: int, numbers: Floats, steps: Indices | int) -> str | None:
    column = dataset.columns[index]
    name = _in_words(column.name)
    # pandas and R leave the header's first cell empty over the row names.
    in_corner = index == 0 and column.unnamed and not dataset.columns[-1].unnamed
    is_id = _names_an_id(name)
    may_be_index = INDEX_NAME.search(name) or name == "#"
    if not (index == 0 or is_id or may_be_index) or np.any(numbers > np.floor(numbers)):
        return None
    with np.errstate(all="ignore"):  # An infinite cell is refused later, by its line.
        rises = np.diff(numbers)
    if is_id or (in_corner and not np.isnan(numbers).any()):
        unique = np.all(rises > 0) or len(np.unique(numbers)) == len(numbers)
        return "index" if unique else "id"
    if may_be_index and (np.all(rises > 0) if index == 0 else np.all(rises == steps)):
        return "index"
    from_the_start = numbers[0] in (0, 1) or np.any(steps != 1)
    if np.all(rises == steps) and from_the_start and len(numbers) >= 5:
        return "index" if len(dataset.analysed) > 2 and len(numbers) >= 8 else "index?"
    return None


def _few_whole_values(numbers: Floats, most: int) -> bool:
    distinct = np.unique(numbers[~np.isnan(numbers)])
    few = len(distinct) <= most and len(distinct) < len(numbers)
    return few and bool(np.all(distinct == np.round(distinct)))
