"""A nearest-neighbour classifier's work on one table, with each number of components."""

from functools import partial

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.core.neighbours import NEIGHBOURS, commonest, nearest, predict
from pcagui.core.timing import race
from pcagui.lessons.gallery import fit_several
from pcagui.lessons.lesson_data import LessonData
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

MOST_CLASSES = 10
MOST_COMPONENTS = 100
FEWEST_IN_A_CLASS = 8
MOST_TIMINGS = 15


def with_classes(data: LessonData) -> LessonData:
    """The rows of the largest classes."""
    if data.label is None or data.label.text is None:
        raise InputError(message("This lesson needs a label that puts the rows in classes."))
    text = data.label.text
    sizes = np.bincount(text.codes, minlength=len(text.levels)) * [bool(n) for n in text.levels]
    largest = np.argsort(-sizes, kind="stable")[:MOST_CLASSES]
    chosen = largest[sizes[largest] >= FEWEST_IN_A_CLASS]
    if len(chosen) < 2:
        raise _too_few(data)
    return data.rows(np.flatnonzero(np.isin(text.codes, chosen)))


def _too_few(data: LessonData) -> InputError:
    assert data.label is not None
    return InputError(
        message(
            "This lesson needs two classes of {label} with more rows.",
            label=quoted(data.label.name),
        )
    )


class Trials:
    """The lists with an entry for each number of components start at one component."""

    def __init__(self, data: LessonData, progress: Progress) -> None:
        assert data.label is not None and data.label.text is not None
        text = data.label.text
        self.names = sorted(text.levels[code] for code in np.unique(text.codes))
        classes = np.array([self.names.index(text.levels[code]) for code in text.codes])
        tested, training = data.split()
        self.train, self.test = data.values[training], data.values[tested]
        self.known_classes, self.true_classes = classes[training], classes[tested]
        self._classes = np.intersect1d(self.known_classes, self.true_classes).tolist()
        if len(self._classes) < 2:
            raise _too_few(data)
        self.model = model = fit_several(self.train).leading(MOST_COMPONENTS)
        self.known, self.unknown = model.scores(self.train), model.scores(self.test)
        self.neighbours: list[Indices] = []
        for count in range(1, len(model) + 1):
            progress(message("Classifying"), count / len(model))
            self.neighbours.append(nearest(self.known[:, :count], self.unknown[:, :count]))
        self.guesses = np.array([commonest(self.known_classes[n]) for n in self.neighbours])
        self.mistakes = np.sum(self.guesses != self.true_classes, axis=1)

        columns = len(data.names)
        doubling = (2**power for power in range(7))
        self.timed = [n for n in doubling if n <= len(model) and n < columns] + [columns]
        """The dimensions that were timed. The last is the table without PCA."""
        tables = [(self.known[:, :n].copy(), self.unknown[:, :n].copy()) for n in self.timed[:-1]]
        tables.append((self.train - model.mean, self.test - model.mean))
        jobs = [partial(predict, known, self.known_classes, unknown) for known, unknown in tables]
        guesses, self.seconds = race(jobs, MOST_TIMINGS, partial(progress, message("Timing")))
        self.mistakes_without = int(np.sum(guesses[-1] != self.true_classes))

    @property
    def given(self) -> dict[str, object]:
        return {
            "train": self.train,
            "test": self.test,
            "y_train": self.known_classes,
            "y_test": self.true_classes,
        }

    def agreeing(self, count: int) -> Indices:
        """For each test row, how many of its neighbours are of its own class."""
        votes = self.known_classes[self.neighbours[count - 1]]
        return np.asarray(np.sum(votes == self.true_classes[:, None], axis=1))

    def telling_rows(self) -> list[int]:
        """A test row of each class, whose neighbours are right until few components are left."""
        enough = min(8, len(self.model))
        loss = self.agreeing(len(self.model)) + self.agreeing(enough)
        loss -= self.agreeing(2) + self.agreeing(1)
        order = np.argsort(-loss - NEIGHBOURS * self.agreeing(len(self.model)), kind="stable")
        firsts = np.unique(self.true_classes[order], return_index=True)[1]
        return list(order[np.sort(firsts)].tolist())

    def hardest_pair(self) -> tuple[int, int]:
        """The two classes that are most mixed in the plane of PC1 and PC2."""
        pairs = [(a, b) for a in self._classes for b in self._classes if a < b]

        def apartness(pair: tuple[int, int]) -> tuple[float, float]:
            leanings = self.leanings(pair, 2)[-1]
            return self.sided(pair, leanings), float(np.abs(leanings).mean())

        return min(pairs, key=apartness)

    def leanings(self, pair: tuple[int, int], most: int) -> Floats:
        """For each count up to `most`, and each test row of the pair: how much nearer it is to
        a training row of the second class than to any of the first."""
        rows = self.unknown[np.isin(self.true_classes, pair), :most]
        distances = np.empty((2, most, len(rows)))
        for side, code in enumerate(pair):
            known = self.known[self.known_classes == code, :most]
            squares = np.zeros((len(rows), len(known)))
            for index in range(most):
                squares += (rows[:, index, None] - known[:, index]) ** 2
                distances[side, index] = np.sqrt(squares.min(axis=1))
        return np.asarray(distances[0] - distances[1])

    def in_second(self, pair: tuple[int, int]) -> Indices:
        """For each test row of the pair, 1 if it is of the second class, and else 0."""
        classes = self.true_classes[np.isin(self.true_classes, pair)]
        return np.asarray(classes == pair[1], np.intp)

    def sided(self, pair: tuple[int, int], leanings: Floats) -> float:
        """The share that lean towards their own class."""
        return float(np.mean((leanings > 0) == self.in_second(pair)))
