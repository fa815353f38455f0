"""What the reduction costs: nearest-neighbour accuracy and time, against the components kept."""

import time
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.fitting import Solver
from pcagui.core.neighbours import NEIGHBOURS, predict
from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit, run_fit
from pcagui.study.study import Study
from pcagui.text.notes import InputError
from pcagui.text.old_wording import counted, percent, quoted

MOST_COMPONENTS = 100
MOST_ROWS = 20_000
MOST_TIMINGS, STEADY_SECONDS = 3, 0.03
"""A short time is mostly noise, so the best of a few is taken."""


@dataclass(frozen=True, eq=False)
class Evaluation:
    label: str
    tested: int
    correct: Indices
    """With 1, 2, … components."""
    seconds: Floats
    correct_unreduced: int
    seconds_unreduced: float
    remark: str

    @property
    def best(self) -> int:
        """The fewest components that do best."""
        return int(np.argmax(self.correct)) + 1

    @property
    def sentence(self) -> str:
        return (
            f"{quoted(self.label)} is predicted best with {counted(self.best, 'component')}: "
            f"{percent(self.correct.max() / self.tested)} of {self.tested:,} test rows, against "
            f"{percent(self.correct_unreduced / self.tested)} without PCA."
        )


@cache_last
def evaluate(fit: Fit, label: str | None, *, progress: Progress = silent) -> Evaluation:
    """Scaling, filling and PCA are all fitted on the training rows alone."""
    if label is None:
        raise InputError(
            "Choose a label to see how well the components still tell its classes apart."
        )
    rows, classes, remarks = _labelled_rows(fit, label)
    order = np.random.RandomState(fit.recipe.seed).permutation(len(rows))
    if len(order) > MOST_ROWS:
        remarks.append(f"From a sample of {MOST_ROWS:,} of the {len(rows):,} rows.")
        order = order[:MOST_ROWS]
    tested = ceil(len(order) / 4)
    if len(order) - tested < NEIGHBOURS:
        raise InputError(f"There are too few labelled rows for {NEIGHBOURS} neighbours and a test.")
    recipe = replace(fit.recipe, solver=Solver.AUTO, excluded=Rows.of(np.arange(tested)))
    split = run_fit(fit.dataset.take(rows[order]), recipe, (1.0,), progress)
    classes, unit = classes[order], split.model.deviations[0]

    def score(points: Floats) -> tuple[int, float]:
        points = np.ascontiguousarray(points / unit)
        times: list[float] = []
        while len(times) < MOST_TIMINGS and sum(times) < STEADY_SECONDS:
            start = time.perf_counter()
            guesses = predict(points[tested:], classes[tested:], points[:tested])
            times.append(time.perf_counter() - start)
        return int(np.sum(guesses == classes[:tested])), min(times)

    unreduced = score(split.model.standardise(split.values))
    model = split.model.leading(MOST_COMPONENTS)
    scores, results = model.scores(split.values), []
    for count in range(1, len(model) + 1):
        progress("Classifying", count / len(model))
        results.append(score(scores[:, :count]))
    correct, seconds = map(np.array, zip(*results, strict=True))
    return Evaluation(label, tested, correct, seconds, *unreduced, " ".join(remarks))


def evaluate_study(study: Study, progress: Progress) -> Evaluation:
    return evaluate(study.fit, study.view.evaluated, progress=progress)


def _labelled_rows(fit: Fit, label: str) -> tuple[Indices, Indices, list[str]]:
    rows = fit.rows[fit.fitted]
    classes = _classes(fit.dataset, fit.dataset.index(label))[rows]
    remarks = []
    if unlabelled := int(np.sum(classes < 0)):
        remarks.append(f"Left out {counted(unlabelled, 'row')} with no {quoted(label)}.")
        rows, classes = rows[classes >= 0], classes[classes >= 0]
    distinct = len(np.unique(classes))
    if distinct < 2:
        raise InputError(f"{quoted(label)} has only one class, so there is nothing to tell apart.")
    if 2 * distinct > len(classes):
        raise InputError(f"{quoted(label)} differs in most rows, so it has no classes to predict.")
    return rows, classes, remarks


def _classes(dataset: Dataset, column: int) -> Indices:
    """Each row's class, numbered from the smallest label; −1 where it has none."""
    if dataset.columns[column].is_all_numbers:
        numbers = dataset.numbers[:, column]
        return np.where(np.isnan(numbers), -1, np.unique(numbers, return_inverse=True)[1])
    text = dataset.categories(column)
    ranks = {level: rank for rank, level in enumerate(sorted(text.levels))} | {"": -1}
    return np.array([ranks[level] for level in text.levels])[text.codes]
