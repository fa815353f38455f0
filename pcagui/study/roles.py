"""Guess what each column is for, and say so."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.study.dataset import Categories, Column, Dataset, Role
from pcagui.study.notes import Note, Remedy
from pcagui.study.wording import counted, listed, named, quoted


@dataclass(frozen=True)
class Guess:
    role: Role
    about_one: str
    about_many: str = ""


GUESSES = {
    "text": Guess(Role.LABEL, "holds text, so it is a label", "hold text, so they are labels"),
    "date": Guess(
        Role.LABEL, "holds dates or times, so it is a label", "hold dates or times: they are labels"
    ),
    "names": Guess(Role.ROW_NAME, "has a different text in every row, so it names the rows"),
    "index": Guess(Role.ROW_NAME, "is a running index or an id, so it names the rows"),
    "id": Guess(Role.LABEL, "is an id, so it is a label", "are ids, so they are labels"),
    "class": Guess(Role.LABEL, "holds a few class codes, so it is a label"),
    "category": Guess(Role.LABEL, "is stored as a category, so it is a label"),
    "empty": Guess(
        Role.IGNORED, "has no values, so it is left out", "have no values, so they are left out"
    ),
    "aside": Guess(
        Role.IGNORED,
        "has no name and few values, so it is left out as a note beside the table",
        "have no name and few values, so they are left out as notes beside the table",
    ),
    "id?": Guess(Role.ANALYSED, "is analysed, but it looks like an id"),
    "year?": Guess(Role.ANALYSED, "is analysed, but it looks like a year"),
    "codes?": Guess(Role.ANALYSED, "is analysed, but its few whole numbers may be class codes"),
    "index?": Guess(Role.ANALYSED, "is analysed, but it counts up like an index"),
}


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


def _in_words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).lower()


def guess_roles(dataset: Dataset, steps: Indices | int = 1) -> Dataset:
    """Refine the reader's split into numeric (analysed), text (label) and empty (ignored).

    `steps` are what a running index would rise by from row to row.
    """
    sample = dataset.numbers[:: max(1, len(dataset) // SAMPLE_ROWS)]
    whole = ~(sample[0] > np.floor(sample[0]))
    whole[whole] = ~np.any(sample[:, whole] > np.floor(sample[:, whole]), axis=0)
    numeric = dataset.analysed
    named_until = max((i for i, c in enumerate(dataset.columns) if not c.unnamed), default=None)
    guesses: dict[int, str] = {}
    for index, column in enumerate(dataset.columns):
        if column.guess:
            continue
        if column.role is Role.IGNORED:
            guesses[index] = "empty"
        elif column.role is Role.LABEL and column.text:
            guesses[index] = _guess_text(column.text)
        elif named_until is not None and index > named_until and _is_sparse(sample[:, index]):
            guesses[index] = "aside"
        elif (whole[index] or _may_tell(column.name.rstrip("0123456789."))) and (
            guess := _guess_numbers(dataset, index, sample[:, index], whole[index], steps)
        ):
            guesses[index] = guess

    doubts = [index for index, guess in guesses.items() if guess == "codes?"]
    unwanted = doubts if len(doubts) > MOST_DOUBTS or len(doubts) == len(numeric) else []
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
    return replace(dataset, columns=tuple(columns))


@lru_cache(maxsize=64)
def _may_tell(stem: str) -> bool:
    """Whether such a name could mark fractions as no measurement. Wide tables have few stems."""
    name = _in_words(stem)
    return any(each.search(name) for each in (DATE_NAME, TIME_NAME, ID_NAME, UNIT_NAME))


def _guess_text(text: Categories) -> str:
    some = [level for level in text.levels[:20] if level]
    if 2 * sum(bool(DATE.match(level)) for level in some) > len(some):
        return "date"
    return "names" if len(text.levels) == len(text.codes) > 2 else "text"


def _is_sparse(sample: Floats) -> bool:
    return bool(np.isnan(sample).mean() > 2 / 3)


def _guess_numbers(
    dataset: Dataset, index: int, sample: Floats, whole: bool, steps: Indices | int
) -> str | None:
    """What a column of numbers is, if not a measurement."""
    column, numbers = dataset.columns[index], dataset.numbers[:, index]
    name = _in_words(column.name)
    # Days since 1900, seconds since 1970, or 20210131.
    if DATE_NAME.search(name) and sample[0] > 10_000:
        return "date"
    if TIME_NAME.search(name) and sample[0] > 19_000_000 and np.all(sample[1:] >= sample[:-1]):
        return "date"
    if not whole:
        return "id?" if ID_NAME.search(name) or UNIT_NAME.fullmatch(name) else None
    if guess := _guess_index(dataset, index, name, steps):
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


def _guess_index(dataset: Dataset, index: int, name: str, steps: Indices | int) -> str | None:
    column, numbers = dataset.columns[index], dataset.numbers[:, index]
    # pandas and R leave the header's first cell empty over the row names.
    in_corner = index == 0 and column.unnamed and not dataset.columns[-1].unnamed
    is_id = ID_NAME.search(name) or UNIT_NAME.fullmatch(name)
    may_be_index = INDEX_NAME.search(name) or name == "#"
    if not (index == 0 or is_id or may_be_index) or np.any(numbers > np.floor(numbers)):
        return None
    with np.errstate(all="ignore"):  # An infinite cell is refused later, by its line.
        rises = np.diff(numbers)
    if is_id or (in_corner and not np.isnan(numbers).any()):
        unique = np.all(rises > 0) or len(np.unique(numbers)) == len(numbers)
        return "index" if unique else "id"
    if may_be_index and np.all(rises == steps if index else rises > 0):
        return "index"
    from_the_start = numbers[0] in (0, 1) or np.any(steps != 1)
    if np.all(rises == steps) and from_the_start and len(numbers) >= 5:
        return "index" if len(dataset.analysed) > 2 and len(numbers) >= 8 else "index?"
    return None


def _few_whole_values(numbers: Floats, most: int) -> bool:
    distinct = np.unique(numbers[~np.isnan(numbers)])
    few = len(distinct) <= most and len(distinct) < len(numbers)
    return few and bool(np.all(distinct == np.round(distinct)))


def dataset_notes(dataset: Dataset) -> list[Note]:
    """All that there is to say about the reading, for the columns' present roles."""
    added = dataset.new_rows.notes if dataset.new_rows else ()
    return [*dataset.reading_notes, *_role_notes(dataset), *_stray_notes(dataset), *added]


def _role_notes(dataset: Dataset) -> Iterator[Note]:
    groups: dict[tuple[str, str], list[Column]] = defaultdict(list)
    for column in dataset.columns:
        if column.guess:
            # A column that the user may want to move gets a note, and a remedy, of its own.
            alone = column.numeric and column.strays is None
            groups[column.guess, column.name if alone else ""].append(column)
    for (key, _), columns in groups.items():
        guess = GUESSES[key]
        if len(columns) > 1:
            yield Note(f"{named([column.name for column in columns])} {guess.about_many}.")
            continue
        name, doubt = columns[0].name, guess.role is Role.ANALYSED
        remedy = None
        if doubt:
            remedy = _move("Make it a label", "--label", name, Role.LABEL)
        elif columns[0].numeric:
            remedy = _move("Analyse it", "--use", name, Role.ANALYSED)
        yield Note(f"{quoted(name)} {guess.about_one}.", remedy, doubt)


def _move(title: str, option: str, name: str, role: Role) -> Remedy:
    return Remedy(title, f"{option} {shlex.quote(name)}", "roles", {name: role})


def _stray_notes(dataset: Dataset, most: int = 10) -> Iterator[Note]:
    columns = [dataset.columns[index] for index in dataset.analysed]
    affected = [(column.name, column.strays) for column in columns if column.strays]
    for name, strays in affected[:most]:
        cells = (f"{quoted(text)} on {dataset.place(row)}" for row, text in strays.first)
        yield Note(
            f"In {quoted(name)}, text was read as missing in {counted(strays.count, 'cell')}: "
            f"{listed(cells, strays.count)}.",
            doubt=True,
        )
    if rest := [name for name, _ in affected[most:]]:
        yield Note(f"Text was also read as missing in {named(rest)}.", doubt=True)
