"""T² and Q say whether a new row is like those that a model was fitted to."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    Key,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    level_line,
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats, Mask, Progress
from pcagui.lessons.cloud_charts import dots, nearest_to, stroke
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.lessons.standard_scores import correlations_with, varying_columns
from pcagui.lessons.topics.monitoring_charts import (
    CONFIDENCE,
    CORNERS,
    NEW_INK,
    STATISTICS,
    Watch,
    drift_chart,
    gauges,
)
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import percent, quoted

ROWS = 300
LEAST_CORRELATION = 0.2
"""With less, hardly any row is over Q's limit and yet looks ordinary in both columns."""
CLEAREST_CORRELATION = 0.85
BOX_INK = 3
FRAME = 1.45
"""Against the limits."""
SNAP = 0.04
"""In deviations of PC1. It keeps the line of a very thin cloud within reach of a hand."""
LEVELS = np.concatenate([np.arange(800, 990, 10), np.arange(990, 1000)]) / 1000
FAULTS, FAULT_DEVIATIONS = 20, (2.1, 4.2)
TOGETHER = 0.03
"""Alarms that ring this close, as a share of the error, ring at once."""


class Monitoring(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(_linked_columns(data), progress)
        self.watch = watch = Watch(self.data)
        self.extreme = watch.place(np.array([1.0, 1.3]))
        self.odd = watch.place(np.array([0.9, -0.6]))
        self.level = CONFIDENCE
        self._reaches = np.array([watch.reach(level) for level in LEVELS])
        along = np.random.default_rng(0).uniform(-1.5, 1.5, FAULTS)
        across = np.linspace(*FAULT_DEVIATIONS, FAULTS) * (-1) ** np.arange(FAULTS)
        self.faults = watch.place(np.column_stack([along, across]))
        self.error = 0.0
        per_unit = watch.statistics(watch.model.mean + np.array([0, watch.model.deviations[0]]))
        self.ringing = watch.model.deviations[0] * np.sqrt(watch.limits() / per_unit)
        """The error in the second column at which T² rings, and that at which Q does."""
        self.most_error = 1.55 * float(self.ringing.min())

    @property
    def steps(self) -> Steps:
        return {"along": self.along, "away": self.away, "limits": self.limits, "drift": self.drift}

    def along(self) -> Scene:
        watch, row = self.watch, self.extreme
        values, limits = watch.statistics(row), watch.limits()
        names, inks = list(STATISTICS), list(STATISTICS.values())
        title = message("Drag the new row")
        chart = watch.cloud_chart(title, watch.new_row(row), FRAME * watch.reach())
        return Scene(
            [
                [Plot(chart, Handles(row[None], self._move_extreme), width=2)],
                [Plot(gauges(names, inks, values, limits))],
            ],
            [],
            {"T2": three_digits(values[0]), "limit": three_digits(limits[0])},
            values[0] > limits[0] and values[1] <= limits[1],
            {"X": watch.rows, "new": row},
        )

    def away(self) -> Scene:
        watch, row = self.watch, self.odd
        mean, room = watch.model.mean, watch.reach() * watch.rows.std(axis=0, ddof=1)
        values = np.append(np.abs(row - mean), watch.statistics(row))
        limits = np.append(room, watch.limits())
        box = mean + room * CORNERS
        marks = [Line(box[:, 0], box[:, 1], BOX_INK, 2, dashed=True), *watch.new_row(row)]
        chart = watch.cloud_chart(message("Drag the new row"), marks, FRAME * watch.reach())
        names = [*(short_name(name, 12) for name in watch.names), *STATISTICS]
        inks = [BOX_INK, BOX_INK, *STATISTICS.values()]
        is_over = values > limits
        return Scene(
            [
                [Plot(chart, Handles(row[None], self._move_odd), width=1.5)],
                [Plot(gauges(names, inks, values, limits))],
            ],
            [],
            {"Q": three_digits(values[3])},
            bool(is_over[3] and not is_over[:2].any()),
            {"X": watch.rows, "new": row},
        )

    def limits(self) -> Scene:
        watch, level = self.watch, self.level
        corner = watch.place(np.full((1, 2), watch.reach(level)))
        marks = [
            *watch.fence(level),
            *self._verdicts(watch.rows, self.faults),
            dots(corner, Tone.TEXT, 12, 1),
        ]
        title = message("Limits at {level} confidence", level=percent(level))
        chart = watch.cloud_chart(title, marks, max(self._reaches[-1], 3.5))
        alarms, missed = self._mistakes(CONFIDENCE)
        fewer, more = self._mistakes(LEVELS[-1])
        return Scene(
            [[Plot(chart, Handles(corner, self._widen), width=1.2)], [Plot(self._outlier_map())]],
            [],
            {"faults": FAULTS, "alarms": alarms, "missed": missed, "fewer": fewer, "more": more},
            level == LEVELS[-1],
            {"X": watch.rows},
        )

    def drift(self) -> Scene:
        watch, mean = self.watch, self.watch.model.mean
        errors = np.linspace(0, self.error, 40)
        rows = mean + np.outer(errors, [0, 1])
        track = stroke(mean, mean + np.array([0, self.most_error]), NEW_INK, 2, dashed=True)
        # The fence would give the answer away, so it comes with the first move.
        moved = [*watch.fence(), *watch.new_row(rows[-1])]
        marks = [track, *(moved if self.error else [dots(rows[-1:], NEW_INK, 16, 1)])]
        reach = max(FRAME * watch.reach(), self.most_error / watch.rows[:, 1].std())
        chart = watch.cloud_chart(message("A sensor starts to read too high"), marks, reach)
        shares = watch.statistics(rows) / watch.limits()
        curves = drift_chart(short_name(watch.names[1], 24), errors, shares, self.most_error)
        t2_error, q_error = self.ringing
        together = abs(t2_error - q_error) <= TOGETHER * self.ringing.min()
        return Scene(
            [[Plot(chart, Handles(rows[-1:], self._drift), width=1.3)], [Plot(curves)]],
            [],
            {
                "column": quoted(watch.names[1]),
                "T2_error": three_digits(t2_error),
                "Q_error": three_digits(q_error),
            },
            self.error > self.ringing.min(),
            {"X": watch.rows},
            answer=2 if together else int(np.argmin(self.ringing)),
        )

    def _rings(self, rows: Floats, level: float) -> Mask:
        return np.asarray(np.any(self.watch.statistics(rows) > self.watch.limits(level), axis=1))

    def _mistakes(self, level: float) -> tuple[int, int]:
        """The false alarms, and the faults that are missed."""
        alarms, caught = self._rings(self.watch.rows, level), self._rings(self.faults, level)
        return int(alarms.sum()), int(np.sum(~caught))

    def _verdicts(self, ordinary: Floats, faulty: Floats) -> list[Mark]:
        """At these places: the false alarms, and the faults, which are hollow if missed."""
        missed = ~self._rings(self.faults, self.level)
        markers = [Marker(NEW_INK, Symbol.DIAMOND, hollow) for hollow in (False, True)]
        return [
            dots(ordinary[self._rings(self.watch.rows, self.level)], Tone.TEXT, 7, 1),
            Points(faulty[:, 0], faulty[:, 1], markers, missed.astype(np.intp), 13),
        ]

    def _outlier_map(self) -> Chart:
        watch = self.watch
        ordinary, faulty = watch.statistics(watch.rows), watch.statistics(self.faults)
        tops = 1.1 * np.maximum(watch.limits(LEVELS[-1]), faulty.max(axis=0))
        x, y = (Axis(n, (-0.03 * top, top)) for n, top in zip(("T²", "Q"), tops, strict=True))
        t2_limit, q_limit = watch.limits(self.level)
        marks = [
            dots(ordinary, Tone.MUTED, 6, 0.4),
            upright_line(t2_limit, y, Tone.MAIN),
            level_line(q_limit, x, Tone.CONTRAST),
            *self._verdicts(ordinary, faulty),
        ]
        alarms, missed = self._mistakes(self.level)
        keys = [
            Key(message("False alarms: {count}", count=alarms), Marker(Tone.TEXT)),
            Key(
                message("Missed faults: {count}", count=missed),
                Marker(NEW_INK, Symbol.DIAMOND, hollow=True),
            ),
        ]
        return Chart(message("The same rows, by T² and Q"), x, y, marks, keys, id="outliers")

    def _move_extreme(self, _: int, place: Floats) -> None:
        model = self.watch.model
        across = (place - model.mean) @ model.components[1]
        is_near = abs(across) < SNAP * model.deviations[0]
        self.extreme = place - across * model.components[1] if is_near else place

    def _move_odd(self, _: int, place: Floats) -> None:
        self.odd = place

    def _widen(self, _: int, place: Floats) -> None:
        corners = self.watch.place(np.outer(self._reaches, [1, 1]))
        self.level = float(LEVELS[nearest_to(place, corners)])

    def _drift(self, _: int, place: Floats) -> None:
        self.error = float(np.clip(place[1] - self.watch.model.mean[1], 0, self.most_error))


def _linked_columns(data: LessonData) -> LessonData:
    """Those of the data view, or else the first of them with one that varies with it."""
    data = varying_columns(data.thinned(ROWS), len(data.names), 2)
    first, second = (data.names.index(name) for name in data.narrowed(2).names)
    links = np.abs(correlations_with(data.values, first))
    if links[second] < LEAST_CORRELATION:
        links[first] = 0
        if links.max() < LEAST_CORRELATION:
            raise InputError(
                message(
                    "This lesson needs a column that varies together with {column}. "
                    "Choose other columns in the data view.",
                    column=quoted(data.names[first]),
                )
            )
        second = int(np.argmin(np.abs(links - CLEAREST_CORRELATION)))
        data = replace(data, pair=(data.names[first], data.names[second]))
    return data.plane(ROWS)
