"""Recognise tables that do not have one row for each sample and one column for each variable."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.data.dataset import Column, Dataset, Role
from pcagui.data.read_options import widening_text
from pcagui.data.samples_in_columns import AXIS_NAME
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import named, paragraph, quoted

VALUE_NAME = re.compile(r"(obs_)?val(ue|eur|or)|wert|result|measurement|数?值|结果", re.IGNORECASE)
VARIABLE_NAME = re.compile(
    r"(variable|analyte|parameter|indicator|measure|metric|feature|element|compound|question|gene"
    r"|target|series|指标|变量)s?[\W_]*(name|code|id)?",
    re.IGNORECASE,
)
SAMPLE_NAME = re.compile(
    r"(sample|subject|patient|participant|respondent|person|specimen|site|station|country|file"
    r"|样品|样本)s?[\W_]*(name|code|id)?",
    re.IGNORECASE,
)
REPEAT_NAME = re.compile(r"rep(licate|eat|etition)?|injection", re.IGNORECASE)
ROWS_JUDGED = 100_000
MOST_KEYS = 8
MOST_MATRIX_ROWS = 5000
MOST_EXTRA_COLUMNS = 4
"""A published matrix may have means and deviations beside it."""


def with_long_form_marked(dataset: Dataset) -> Dataset:
    """The column of values gets the guess "long", or "long?" if others are measured beside it."""
    analysed = dataset.analysed
    if not 0 < len(analysed) <= MOST_KEYS or len(dataset.columns) < 3:
        return dataset
    if any(column.guess in ("long", "long?") for column in dataset.columns):
        return dataset
    labels = dataset.having(Role.LABEL)[:MOST_KEYS]
    named_as_values = [i for i in analysed if VALUE_NAME.fullmatch(dataset.columns[i].name)]
    variables = [i for i in labels if VARIABLE_NAME.fullmatch(dataset.columns[i].name)]
    if not labels or (len(analysed) > 2 and not (named_as_values or variables)):
        return dataset
    value = (named_as_values or analysed)[-1]
    others = [index for index in analysed if index != value]
    codes = {index: _codes(dataset, index) for index in labels + others}
    # Years or wavelengths are a key if every sample has each of them once.
    keys = [i for i in others if any(_is_grid(codes[i], codes[label]) for label in labels)]
    if named_as_values:
        keys = [i for i in others if i in keys or dataset.columns[i].guess == "year?"]
    crossed = keys or any(_cross(codes[a], codes[b]) for a, b in combinations(labels, 2))
    if crossed and keys == others:
        guess = "long"
    elif any(named_as_values or _is_grid(codes[i], codes[j]) for i in variables for j in labels):
        guess = "long?"
    else:
        return dataset
    columns = (replace(c, guess=guess) if i == value else c for i, c in enumerate(dataset.columns))
    return replace(dataset, columns=tuple(columns))


def _codes(dataset: Dataset, index: int) -> Indices:
    text = dataset.columns[index].text
    cells = text.codes if text else dataset.numbers[:, index]
    return np.asarray(np.unique(cells[:ROWS_JUDGED], return_inverse=True)[1])


def _counts(first: Indices, second: Indices) -> tuple[int, int, int]:
    """The distinct values of each, and the distinct pairs."""
    sizes = int(first.max()) + 1, int(second.max()) + 1
    return *sizes, len(np.unique(first * sizes[1] + second))


def _cross(first: Indices, second: Indices) -> bool:
    """Whether each value of one meets several of the other, and the pairs seldom repeat."""
    *sizes, pairs = _counts(first, second)
    return min(sizes) > 1 and pairs >= 1.5 * max(sizes) and 4 * pairs > len(first)


def _is_grid(first: Indices, second: Indices) -> bool:
    one, other, pairs = _counts(first, second)
    return min(one, other) > 2 and pairs == len(first) and pairs >= 0.8 * one * other


def long_form_message(name: str) -> Message:
    return message(
        "This looks like a long table, with one row for each measurement in {name}. PCA "
        "needs a wide one, with a row for each sample and a column for each variable.",
        name=quoted(name),
    )


def long_form_note(dataset: Dataset, name: str) -> Note:
    keys = [dataset.columns[index].name for index in _widening_keys(dataset, dataset.index(name))]
    if not keys:
        return Note(long_form_message(name), doubt=True)
    offer = message(
        "Widening gives a row for each {keys} and a column for each {variable}.",
        keys=named(keys[:-1]),
        variable=quoted(keys[-1]),
    )
    widen = remedy(message("Widen it"), widen=widening_text([*keys, name]))
    return Note(paragraph(long_form_message(name), offer), widen, doubt=True)


def _widening_keys(dataset: Dataset, value: int) -> list[int]:
    """The likeliest columns to name the samples, and last the one to name the variables."""
    usable = dataset.having(Role.ROW_NAME, Role.LABEL)[:MOST_KEYS] + dataset.analysed[:MOST_KEYS]
    codes = {index: _codes(dataset, index) for index in sorted(usable) if index != value}
    codes = {i: each for i, each in codes.items() if 0 < each.max() < len(each) // 2}

    def merit(pair: tuple[int, int]) -> tuple[object, ...]:
        row, variable = (dataset.columns[index] for index in pair)
        rows, variables, pairs = _counts(codes[pair[0]], codes[pair[1]])
        return (
            pairs > max(rows, variables),
            _names_variables(variable) - _names_samples(variable),
            round(pairs * pairs / (rows * variables) / len(codes[pair[0]]), 1),
            _names_samples(row),
            pairs,
            -variables,
        )

    if len(codes) < 2:
        return []
    row, variable = max(permutations(codes, 2), key=merit)
    rows, variables, pairs = _counts(codes[row], codes[variable])
    # It may take two to name a sample, as a country and a year do.
    for other in (index for index in codes if index not in (row, variable)):
        both = np.unique(codes[row] * len(codes[row]) + codes[other], return_inverse=True)[1]
        is_repeat = REPEAT_NAME.fullmatch(dataset.columns[other].name)
        rows, variables, more = _counts(both, codes[variable])
        if pairs < more == len(both) and 2 * more > rows * variables and not is_repeat:
            return [row, other, variable]
    return [row, variable]


def _names_variables(column: Column) -> int:
    return 2 * bool(VARIABLE_NAME.fullmatch(column.name) or AXIS_NAME.fullmatch(column.name))


def _names_samples(column: Column) -> int:
    return bool(SAMPLE_NAME.fullmatch(column.name)) or column.guess == "id"


def require_wide(dataset: Dataset) -> None:
    for column in dataset.columns:
        if column.guess == "long":
            note = long_form_note(dataset, column.name)
            raise InputError(
                note.message,
                *filter(None, [note.remedy]),
                remedy(message("Analyse it as it is"), use=(column.name,)),
            )


def matrix_notes(dataset: Dataset) -> Iterator[Note]:
    rows = dataset.own_rows
    if not 3 <= rows <= min(MOST_MATRIX_ROWS, len(dataset.columns) + 1):
        return
    cells = [i for i, c in enumerate(dataset.columns) if _may_be_cells(c)]
    if not rows - 1 <= len(cells) <= rows + MOST_EXTRA_COLUMNS:
        return
    block = dataset.numbers[:rows, cells]
    gaps = np.full((rows, 1), np.nan)
    # Half of a matrix may lack the column that has only the diagonal.
    short = block[:, 1 - rows :]
    squares = block[:, :rows], block[:, -rows:], np.hstack([short, gaps]), np.hstack([gaps, short])
    for square in squares:
        if square.shape == (rows, rows) and (finding := _matrix_finding(square)):
            advice = message("The result is not the PCA of the data behind it: open those instead.")
            yield Note(paragraph(finding, advice), doubt=True)
            return


def _may_be_cells(column: Column) -> bool:
    return column.role is Role.ANALYSED or column.guess in ("empty", "aside")


def _matrix_finding(square: Floats) -> Message | None:
    """A sentence on the kind of matrix that this is, if it is one."""
    below, above = (side[np.tril_indices(len(square), -1)] for side in (square, square.T))
    diagonal = np.diagonal(square)
    known = square[~np.isnan(square)]
    is_unit = np.all((diagonal == 1) | np.isnan(diagonal))
    is_correlation = is_unit and np.all(np.abs(known) <= 1) and np.any(known != np.round(known))
    for empty, filled in (below, above), (above, below):
        if np.all(np.isnan(empty) | (empty == 0)) and np.mean(np.abs(filled) > 0) > 0.8:
            if is_correlation:
                return message(
                    "This looks like half of a correlation matrix, and its rows are no samples."
                )
            if len(square) > 3 and np.isnan(empty).all():
                return message(
                    "This looks like half of a covariance, correlation or distance matrix, and "
                    "its rows are no samples."
                )
    if is_correlation and not np.isnan(diagonal).any():
        return message("This looks like a correlation matrix, and its rows are no samples.")
    if np.allclose(below, above, rtol=1e-3, atol=0) and len(np.unique(below)) > 2:
        return message(
            "This looks like a covariance, correlation or distance matrix, and its rows are no "
            "samples."
        )
    return None
