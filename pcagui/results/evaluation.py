"""What the reduction costs: nearest-neighbour accuracy and time, against the components kept."""

from dataclasses import dataclass, replace
from functools import partial
from math import ceil

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.fitting import Solver
from pcagui.core.neighbours import NEIGHBOURS, predict
from pcagui.core.timing import race
from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.results.subsample import sample_remark
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit, run_fit
from pcagui.study.recipe import Method
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import percent, quoted, sentences

MOST_COMPONENTS = 100
MOST_ROWS = 20_000
MOST_TIMINGS = 3


@dataclass(frozen=True, eq=False)
class Evaluation:
    label: str
    tested: int
    correct: Indices
    """With 1, 2, … components."""
    seconds: Floats
    correct_unreduced: int
    seconds_unreduced: float
    remark: Message | None

    @property
    def best(self) -> int:
        """The fewest components that do best."""
        return int(np.argmax(self.correct)) + 1

    @property
    def sentence(self) -> Message:
        return plural(
            "{label} is predicted best with {count:,} component: {best} of {tested:,} test rows, "
            "against {unreduced} without PCA.",
            "{label} is predicted best with {count:,} components: {best} of {tested:,} test rows, "
            "against {unreduced} without PCA.",
            self.best,
            label=quoted(self.label),
            best=percent(self.correct.max() / self.tested),
            tested=self.tested,
            unreduced=percent(self.correct_unreduced / self.tested),
        )


@cache_last
def evaluate(fit: Fit, label: str | None, *, progress: Progress = silent) -> Evaluation:
    """The steps, the scaling and PCA are all fitted on the training rows alone."""
    if label is None:
        raise InputError(
            message("Choose a label to see how well the components still tell its classes apart.")
        )
    rows, classes, left_out = _labelled_rows(fit, label)
    order = np.random.RandomState(fit.recipe.seed).permutation(len(rows))[:MOST_ROWS]
    remark = sentences(left_out, sample_remark(len(order), len(rows)))
    tested = ceil(len(order) / 4)
    if len(order) - tested < NEIGHBOURS:
        raise InputError(
            message(
                "There are too few labelled rows for {neighbours} neighbours and a test.",
                neighbours=NEIGHBOURS,
            )
        )
    recipe = replace(fit.recipe, solver=Solver.AUTO, excluded=Rows.of(np.arange(tested)), where=())
    if recipe.method is Method.ROBUST:  # Its far rows have been left out already.
        recipe = replace(recipe, method=Method.PCA)
    split = run_fit(fit.dataset.take(rows[order]), recipe, (MOST_COMPONENTS,), progress)
    # A step may be unable to take a test row, such as one of a batch that training lacks.
    tested = int(np.sum(~split.fitted))
    if tested == 0:
        raise InputError(message("The steps, as learnt in training, can take no test row."))
    classes, unit = classes[order][split.rows], split.model.deviations[0]

    model = split.model.leading(MOST_COMPONENTS)
    scores = np.ascontiguousarray(model.scores(split.values) / unit)
    tables = [np.ascontiguousarray(split.model.standardise(split.values) / unit)]
    tables += [scores[:, :count] for count in range(1, len(model) + 1)]
    jobs = [partial(predict, each[tested:], classes[tested:], each[:tested]) for each in tables]
    guesses, seconds = race(jobs, MOST_TIMINGS, partial(progress, message("Classifying")))
    correct = np.sum(np.array(guesses) == classes[:tested], axis=1)
    return Evaluation(
        label, tested, correct[1:], seconds[1:], int(correct[0]), float(seconds[0]), remark
    )


def evaluate_study(study: Study, progress: Progress) -> Evaluation:
    return evaluate(study.fit, study.view.evaluated, progress=progress)


def _labelled_rows(fit: Fit, label: str) -> tuple[Indices, Indices, Message | None]:
    """The fitted rows that have a class, their classes, and a remark on those that have none."""
    rows = fit.rows[fit.fitted]
    classes = _classes(fit.dataset, fit.dataset.index(label))[rows]
    name, remark = quoted(label), None
    if unlabelled := int(np.sum(classes < 0)):
        remark = plural(
            "Left out {count:,} row with no {label}.",
            "Left out {count:,} rows with no {label}.",
            unlabelled,
            label=name,
        )
        rows, classes = rows[classes >= 0], classes[classes >= 0]
    distinct = len(np.unique(classes))
    if distinct < 2:
        raise InputError(
            message("{label} has only one class, so there is nothing to tell apart.", label=name)
        )
    if 2 * distinct > len(classes):
        raise InputError(
            message("{label} differs in most rows, so it has no classes to predict.", label=name)
        )
    return rows, classes, remark


def _classes(dataset: Dataset, column: int) -> Indices:
    """Each row's class, numbered from the smallest label; −1 where it has none."""
    if dataset.columns[column].is_all_numbers:
        numbers = dataset.numbers[:, column]
        return np.where(np.isnan(numbers), -1, np.unique(numbers, return_inverse=True)[1])
    text = dataset.categories(column)
    ranks = {level: rank for rank, level in enumerate(sorted(text.levels))} | {"": -1}
    return np.array([ranks[level] for level in text.levels])[text.codes]
