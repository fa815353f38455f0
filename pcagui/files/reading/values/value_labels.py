"""Tell what a column of labelled codes is: categories, a rating scale or a measurement.

SPSS marks any column of few values as nominal unless told otherwise, and Stata marks none. So the
measure that a file declares counts only where it was evidently set.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import Categories, Column, Dataset, Role, Strays, number_text
from pcagui.data.guesses import GUESSES
from pcagui.data.names import unique_names
from pcagui.data.roles import MOST_CLASSES
from pcagui.files.reading.cells import STRAYS_NAMED, ValueLabels
from pcagui.files.reading.values.answers import answer_of

MOST_POINTS = 11
FEWEST_ITEMS = 3
"""So many columns with the same labels are the items of one questionnaire."""
NO_ANSWER = re.compile(
    r"(do ?n.?t|do not|can.?t|cannot) (know|say|choose|remember).*|dk|refus(ed|al).*|no opinion"
    r"|no (answer|response)|not (applicable|asked|answered|stated|ascertained)|inapplicable"
    r"|does not apply|n/?a|missing.*|unknown|skipped|prefer not.*|不知道|不适用|拒绝回答|缺失",
    re.IGNORECASE,
)
USUAL_CODES = re.compile(r"-[0-9]+|9+|9+[78]|77+|88+")
"""For no answer, in any language, if they stand apart from the scale."""
RATING_WORD = re.compile(
    r"\b(very|extremely|strongly|somewhat|not at all|poor|good|excellent|(un)?likely)\b", re.I
)


@dataclass(frozen=True)
class _Coded:
    labels: Mapping[float, str]
    """Of the answers."""
    measure: str
    points: Floats
    """The answers that are labelled or that occur, in rising order."""
    no_answers: list[float]

    @property
    def is_labelled_throughout(self) -> bool:
        return 3 * len(self.labels) > 2 * len(self.points)

    @property
    def wording(self) -> tuple[tuple[float, str], ...]:
        return tuple((code, text.casefold()) for code, text in self.labels.items())

    @property
    def is_worded_as_a_scale(self) -> bool:
        texts = self.labels.values()
        return 2 * sum(map(_is_graded, texts)) >= len(texts)


def _is_graded(label: str) -> bool:
    return bool(answer_of(label) or RATING_WORD.search(label))


def with_value_labels(dataset: Dataset, declared: Mapping[int, ValueLabels]) -> Dataset:
    """Such a column shows its labels, and keeps its codes in case it is analysed."""
    if not declared:
        return dataset
    coded = {
        index: _coded(each, dataset.numbers[:, index])
        for index, each in declared.items()
        if dataset.columns[index].role is Role.ANALYSED
    }
    measures = {each.measure for each in coded.values() if each.is_labelled_throughout}
    are_measures_set = "nominal" in measures and bool(measures & {"ordinal", "scale"})
    sharing = Counter(each.wording for each in coded.values())
    columns = list(dataset.columns)
    for index, each in coded.items():
        items = sharing[each.wording]
        guess = _guess(each, items, 2 * items > len(dataset.analysed), are_measures_set)
        numbers = dataset.numbers[:, index]
        column = replace(columns[index], guess=guess)
        if guess:
            text = _shown(numbers, declared[index].labels)
            column = replace(column, role=GUESSES[guess].role, text=text)
        columns[index] = _without_no_answers(column, numbers, each, declared[index].labels)
    return replace(dataset, columns=tuple(columns))


def _coded(declared: ValueLabels, numbers: Floats) -> _Coded:
    labels = declared.labels
    points = np.union1d(numbers[~np.isnan(numbers)], list(labels))
    worded = [code for code, text in labels.items() if NO_ANSWER.fullmatch(text)]
    usual = [code for code in labels if USUAL_CODES.fullmatch(number_text(code))]
    scale = _longest_run(np.setdiff1d(points, worded))
    is_scale = 1 < len(scale) <= MOST_POINTS and np.isin(points, [*scale, *worded, *usual]).all()
    # Otherwise 9 may be the end of a scale on which nobody chose 8.
    is_whole = is_scale and scale[0] in labels and scale[-1] in labels
    apart = [code for code in usual if is_whole and code not in scale]
    no_answers = [code for code in apart if not _is_graded(labels[code])]
    rest = np.setdiff1d(list(labels), worded + no_answers)
    no_answers += [code for code in worded if not _is_the_middle(code, rest)]
    answers = {code: text for code, text in labels.items() if code not in no_answers}
    return _Coded(answers, declared.measure, np.setdiff1d(points, no_answers), no_answers)


def _is_the_middle(code: float, answers: Floats) -> bool:
    """As "Don't know" is on some scales."""
    below, above = answers[answers < code], answers[answers > code]
    return len(below) == len(above) > 0 and code - below.min() == above.max() - code


def _longest_run(points: Floats) -> Floats:
    return max(np.split(points, np.flatnonzero(np.diff(points) != 1) + 1), key=len)


def _guess(coded: _Coded, items: int, are_most: bool, are_measures_set: bool) -> str | None:
    """`items` columns have these labels, and they may be most of those with numbers."""
    points = coded.points
    if not coded.labels:
        return None
    if not coded.is_labelled_throughout:
        has_anchors = points[0] in coded.labels and points[-1] in coded.labels
        if has_anchors and len(points) <= MOST_POINTS:
            return "rating"
        return "coded" if coded.measure == "nominal" and len(points) <= MOST_CLASSES else None
    has_degrees = 3 <= len(points) <= MOST_POINTS
    if coded.measure == "ordinal" and has_degrees:
        is_rating = True
    elif are_measures_set and coded.measure in ("ordinal", "scale"):
        is_rating = has_degrees or items > 1
    elif are_measures_set and coded.measure == "nominal":
        is_rating = has_degrees and items > 1 and coded.is_worded_as_a_scale
    elif has_degrees:
        is_rating = items >= FEWEST_ITEMS or coded.is_worded_as_a_scale
    else:
        is_rating = len(points) == 2 and items >= FEWEST_ITEMS and are_most
    return "rating" if is_rating else "coded"


def _shown(numbers: Floats, labels: Mapping[float, str]) -> Categories:
    """In the order of the codes. Two codes with one label stay two groups."""
    codes, places = np.unique(numbers, return_inverse=True)
    texts = (labels.get(code) or number_text(code) for code in codes.tolist())
    return Categories(places, unique_names(texts))


def _without_no_answers(
    column: Column, numbers: Floats, coded: _Coded, labels: Mapping[float, str]
) -> Column:
    """A code such as 9 for "Refused" is missing, though the file may not declare it so."""
    rows = np.flatnonzero(np.isin(numbers, coded.no_answers))
    if not len(rows):
        return column
    first = tuple((int(row), labels[numbers[row]]) for row in rows[:STRAYS_NAMED])
    numbers[rows] = np.nan
    return replace(column, strays=Strays(len(rows), first))
