"""Why a sum of squares is divided by n − 1: samples from one column, whose truth is known."""

from dataclasses import replace
from math import ceil

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    FixedText,
    Line,
    Mark,
    extent,
    level_line,
    segments,
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import dots, tag
from pcagui.lessons.knobs import handle, knob, track_plot
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Button, Plot, Scene, three_digits
from pcagui.text.message import message

SIZES = np.arange(2, 11)
SAMPLES = 4000
"""At least so many of each size."""
DRAWN = 3
"""The size of the sample that is shown."""
SNAP = 0.025
"""Of the width of the picture."""
MOST_TAKEN = 1.25
TAKEN_SNAP = 0.07
TRUTH = 3
"""The ink of the population's mean and variance."""


class Sampling:
    def __init__(self, data: LessonData) -> None:
        flat = data.narrowed(2)
        self.data = replace(flat, values=flat.values[:, :1], names=flat.names[:1])
        self.population = population = self.data.values[:, 0]
        self.copies = ceil(SAMPLES / len(population))
        # Every row is drawn equally often, so that an outlier cannot be over- or under-drawn.
        decks = np.tile(population, (SIZES[-1], self.copies))
        draws = np.random.default_rng(0).permuted(decks, axis=1)
        self.squares = np.array([size * draws[:size].var(axis=0).mean() for size in SIZES])
        self.samples = draws[:DRAWN].T
        misses = np.abs(self.samples.mean(axis=1) - population.mean())
        self.number = int(np.argmin(np.abs(misses - population.std() / np.sqrt(DRAWN))))
        """Of the sample on show. The first misses the true mean by a typical amount."""
        self.axis = Axis(self.data.names[0], extent(population))
        self.at, self.is_at_mean = float(population.mean()), False
        self.tried = self.at, self.at
        self.taken = 0.0
        """What is taken from n, to give the divisor."""

    def centre(self) -> Scene:
        sample, truth = self.samples[self.number], float(self.population.mean())
        own, true, now = self._sums(np.array([sample.mean(), truth, self.at]))
        columns = [
            [Plot(self._gaps(), handle(self.at, DRAWN + 1, self._move_centre))],
            [Plot(self._bowl(), handle(self.at, now, self._move_centre))],
        ]
        return Scene(
            columns,
            [Button("another", message("Another sample"), self._draw_again)],
            {
                "rows": f"{len(self.population):,}",
                "squares": three_digits(now),
                "own": three_digits(own),
                "true": three_digits(true),
            },
            self.is_at_mean,
            {"population": self.population, "sample": sample, "centre": self.at},
            data=self.data,
        )

    def divisor(self) -> Scene:
        truth, guesses = float(self.population.var()), self.squares / (SIZES - self.taken)
        x = Axis(message("Rows in a sample, n"), (1.4, 10.6), [(n, str(n)) for n in SIZES.tolist()])
        y = Axis(message("Variance"), (0, 1.45 * truth))
        places = np.column_stack([SIZES, guesses])
        marks: list[Mark] = [
            level_line(truth, x, TRUTH),
            FixedText(10.5, truth, message("The true variance"), TRUTH, (1, 1.4)),
            Line(*segments(places, places * [1, 0] + [0, truth]), Tone.FAINT, 3, pairs=True),
            Line(places[:, 0], guesses, Tone.MAIN, 3),
            dots(places, Tone.MAIN, 12, 1),
            tag(places[0], three_digits(guesses[0]), Tone.MAIN, np.array([-1, 1]), 0.5),
        ]
        title = message(
            "The average guess, if we divide by {divisor}", divisor=_divisor(self.taken)
        )
        ticks = [(taken, _divisor(taken)) for taken in np.linspace(0, MOST_TAKEN, 6)]
        track = track_plot(message("Divide by"), self.taken, ticks, self._take, 0.33)
        first = handle(SIZES[0], guesses[0], self._move_guess)
        return Scene(
            [[Plot(Chart(title, x, y, marks, id="guesses"), first), track]],
            [],
            {"truth": three_digits(truth), "guess": three_digits(guesses[0])},
            self.taken == 1,
            {"population": self.population, "copies": self.copies, "taken": self.taken},
            data=self.data,
        )

    def _sums(self, centres: Floats) -> Floats:
        return np.asarray(np.square(self.samples[self.number] - centres[:, None]).sum(axis=1))

    def _gaps(self) -> Chart:
        y = Axis("", (-0.6, DRAWN + 1.8), ())
        rows = np.column_stack([np.sort(self.samples[self.number]), np.arange(1, DRAWN + 1)])
        mean = float(self.population.mean())
        name = message("The sample's mean") if self.is_at_mean else message("The centre, m")
        marks: list[Mark] = [
            dots(np.outer(self.population, [1, 0]), Tone.MUTED, 9, 0.25),
            upright_line(mean, y, TRUTH),
            tag(np.array([mean, 0]), message("The true mean"), TRUTH, np.array([1, -1]), 0.4),
            Line(*segments(rows, rows * [0, 1] + [self.at, 0]), Tone.MAIN, 4, pairs=True),
            Line(np.full(2, self.at), np.array([0.5, DRAWN + 1]), Tone.CONTRAST, 2.5),
            dots(rows, Tone.TEXT, 13, 1),
            knob(self.at, DRAWN + 1),
            tag(np.array([self.at, DRAWN + 1]), name, Tone.CONTRAST, np.array([0, 1]), 0.9),
        ]
        return Chart(message("Three rows, and their gaps"), self.axis, y, marks, id="gaps")

    def _bowl(self) -> Chart:
        centres, mean = np.linspace(*self.tried, 60), float(self.population.mean())
        true, now = self._sums(np.array([mean, self.at]))
        top = float(self._sums(np.array(self._bounds)).max())
        y = Axis(message("The sum of squares, S"), (-0.04 * top, 1.15 * top))
        marks: list[Mark] = [
            upright_line(mean, y, TRUTH),
            Line(centres, self._sums(centres), Tone.MAIN, 3),
            dots(np.array([[mean, true]]), TRUTH, 11, 1),
            knob(self.at, now),
        ]
        title = message("The squared gaps add up to {sum}", sum=three_digits(now))
        return Chart(
            title, replace(self.axis, title=message("The centre, m")), y, marks, id="squares"
        )

    @property
    def _bounds(self) -> tuple[float, float]:
        """The centre stays near the two means, where the bottom of the curve can be seen."""
        low, high = sorted([self.samples[self.number].mean(), self.population.mean()])
        room = max(0.6 * self.population.std(), 3 * SNAP * np.ptp(self.axis.extent))
        return max(low - room, self.axis.extent[0]), min(high + room, self.axis.extent[1])

    def _move_centre(self, place: Floats) -> None:
        mean = float(self.samples[self.number].mean())
        self.is_at_mean = bool(abs(place[0] - mean) <= SNAP * np.ptp(self.axis.extent))
        self.at = mean if self.is_at_mean else float(np.clip(place[0], *self._bounds))
        self.tried = min(self.tried[0], self.at), max(self.tried[1], self.at)

    def _draw_again(self) -> None:
        self.number = (self.number + 1) % len(self.samples)
        self.at, self.is_at_mean = float(self.population.mean()), False
        self.tried = self.at, self.at

    def _move_guess(self, place: Floats) -> None:
        self._take(SIZES[0] - self.squares[0] / max(place[1], self.squares[0] / SIZES[0]))

    def _take(self, taken: float) -> None:
        self.taken = 1 if abs(taken - 1) <= TAKEN_SNAP else min(round(taken, 2), MOST_TAKEN)


def _divisor(taken: float) -> str:
    return f"n − {taken:g}" if taken else "n"
