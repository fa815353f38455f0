"""A row is a sum of patterns. Three rules say where to stop the sum."""

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Axis,
    Chart,
    FixedText,
    Key,
    Line,
    Mark,
    Marker,
    Symbol,
    level_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Indices, Progress
from pcagui.core.retention_rules import count_above, shuffled_ratios, spectrum_ratios
from pcagui.lessons.gallery import Gallery, Version, components, fit_several, from_components
from pcagui.lessons.knobs import (
    component_axis,
    count_axis,
    cut_after,
    handle,
    is_at,
    knob,
    split_bars,
    track_plot,
    untried,
    whole,
)
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Lesson, Plot, Scene, Steps, three_digits
from pcagui.lessons.topics.how_many_build import Builder
from pcagui.text.message import Text, message
from pcagui.text.wording import component_name, percent

GOAL = 0.95
FEWEST_BARS = 30
NEAR_THE_ELBOW = 0.01
SHUFFLE_STAGES = 16
EVENED = 0.9
"""Shuffling has evened the eigenvalues out if the first falls below this share of itself."""


class HowMany(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        self._gallery = Gallery(data)
        super().__init__(self._gallery.data, progress)
        values = self.data.values
        self.model = model = fit_several(values)
        self._builder = Builder(self._gallery, model)
        self._total = float(model.variances.sum())
        self._needed = model.count_for(GOAL)
        chance = shuffled_ratios(values - model.mean, 0, progress)
        self._above = count_above(model.ratios, chance)
        self._bars = model.variances[: max(FEWEST_BARS, self._above + 5)]
        self._chance = self._total * chance[: len(self._bars)]
        self._y_axis = Axis(message("Eigenvalue"), (-0.04 * self._bars[0], 1.1 * self._bars[0]))
        self._mixed = np.random.default_rng(0).permuted(values, axis=0)
        columns = len(self.data.names)
        self._shuffled_bars = {}
        for count in np.unique(np.linspace(0, columns, SHUFFLE_STAGES + 1).round()).astype(int):
            ratios = spectrum_ratios(self._shuffled(count, slice(None)) - model.mean)
            self._shuffled_bars[int(count)] = self._total * ratios[: len(self._bars)]
        self.kept = self.shuffled = self.cut = 0
        self._most_kept = self._furthest_cut = 0
        """How far the learner has been. The curves are drawn up to there."""
        self.joint = 1

    @property
    def steps(self) -> Steps:
        return {
            "build": self._builder.scene,
            "share": self.share,
            "elbow": self.elbow,
            "shuffle": self.shuffle,
            "chance": self.chance,
        }

    def share(self) -> Scene:
        most = min(len(self.model), max(10, round(1.4 * self._needed)))
        shares = 100 * np.append(0, np.cumsum(self.model.ratios))[: self._most_kept + 1]
        share, counts = float(shares[self.kept]), np.arange(len(shares), dtype=np.float64)
        x_axis, y_axis = count_axis(most), Axis(message("Variance kept (%)"), (-7, 107))
        under = np.append(counts[: self.kept + 1], self.kept), np.append(shares[: self.kept + 1], 0)
        marks: list[Mark] = [
            *untried(self._most_kept, most, y_axis),
            Area(*under, Tone.MAIN, 0.15),
            level_line(100 * GOAL, x_axis, Tone.CONTRAST),
            FixedText(0, 100 * GOAL, f"{GOAL:.0%}", Tone.CONTRAST, (0, 1)),
            Line(counts, shares, Tone.MAIN, 3),
            knob(self.kept, share, Tone.MAIN),
        ]
        title = message(
            "{kept}: {share} of the variance",
            kept=components(self.kept),
            share=_beside_the_goal(share / 100),
        )
        chart = Chart(title, x_axis, y_axis, marks, id="share")

        def move(place: Floats) -> None:
            self.kept = whole(place[0], 0, most)
            self._most_kept = max(self._most_kept, self.kept)

        return Scene(
            [[Plot(chart, handle(self.kept, share, move))], [self._rebuilt(self.kept)]],
            [],
            {"needed": components(self._needed), "columns": len(self.data.names)},
            is_at(self.kept, self._needed, most),
            {"X": self.data.values},
        )

    def elbow(self) -> Scene:
        bars, count = self._bars, len(self._bars)
        x = np.arange(1.0, count + 1)
        sag = (np.linspace(bars[0], bars[-1], count) - bars)[1:-1]
        near = 2 + np.flatnonzero(sag >= sag.max() - NEAR_THE_ELBOW * abs(sag.max()))
        elbow, bends = 2 + int(np.argmax(sag)), [0, self.joint - 1, count - 1]
        marks: list[Mark] = [
            Area(x[bends], bars[bends], Tone.CONTRAST, 0.12),
            *split_bars(bars, self.joint - 1),
            Line(x[[0, -1]], bars[[0, -1]], Tone.MUTED, 1.5, dashed=True),
            Line(x[bends], bars[bends], Tone.CONTRAST, 3),
            knob(self.joint, bars[self.joint - 1]),
        ]
        depth = float(np.pad(sag, 1)[self.joint - 1])
        title = message(
            "At {component}, the band is pulled down by {depth}",
            component=component_name(self.joint - 1),
            depth=three_digits(depth),
        )
        chart = Chart(title, component_axis(count), self._y_axis, marks, id="scree")

        def move(place: Floats) -> None:
            self.joint = whole(place[0], 1, count)

        grip = handle(self.joint, bars[self.joint - 1], move)
        return Scene(
            [[Plot(chart, grip)], [self._rebuilt(self.joint - 1)]],
            [],
            {
                "elbow": elbow,
                "bars": count,
                "before": components(elbow - 1),
                "share": percent(self.model.ratios[: elbow - 1].sum()),
            },
            self.joint in near,
            {"X": self.data.values, "bars": count},
        )

    def shuffle(self) -> Scene:
        columns, bars = len(self.data.names), self._shuffled_bars[self.shuffled]
        x = np.arange(1.0, len(bars) + 1)
        marks: list[Mark] = [
            *split_bars(bars, len(bars)),
            Line(x, self._bars, Tone.MUTED, 1.5, dashed=True),
            FixedText(1.6, self._bars[0], message("Before shuffling"), anchor=(0, 0.8)),
        ]
        chart = Chart(
            message("Scree plot"), component_axis(len(x)), self._y_axis, marks, id="scree"
        )
        rows = self._gallery.examples
        versions = [
            Version(message("Original"), self.data.values[rows], Tone.TEXT),
            Version(message("Shuffled"), self._shuffled(self.shuffled, rows)),
        ]

        def change(count: float) -> None:
            self.shuffled = min(self._shuffled_bars, key=lambda stage: abs(stage - count))

        title = message("Columns shuffled: {shuffled:,}", shuffled=self.shuffled)
        ticks = [(0, message("None")), (columns, message("All"))]
        pictures = Plot(self._gallery.compared(versions), width=0.8)
        after = float(self._shuffled_bars[columns][0])
        return Scene(
            [[Plot(chart)], [pictures, track_plot(title, self.shuffled, ticks, change)]],
            [],
            {
                "before": three_digits(self._bars[0]),
                "after": three_digits(after),
                "total": three_digits(self._total),
            },
            self.shuffled == columns,
            {"X": self.data.values},
            answer=1 if after < EVENED * self._bars[0] else 2,
        )

    def chance(self) -> Scene:
        count = len(self._bars)
        seen = self._chance[: self._furthest_cut + 1]
        edges = np.arange(0.5, len(seen) + 1).repeat(2)[1:-1]
        cut, grip = cut_after(self.cut, count, self._y_axis, self._cut_at)
        marks = [*split_bars(self._bars, self.cut), Line(edges, seen.repeat(2), Tone.CONTRAST, 3)]
        title = message("Keeping {kept}", kept=components(self.cut))
        if self.cut < count:
            title = message(
                "Keeping {kept}. Next, {component}: {eigenvalue}, against {chance} by chance",
                kept=self.cut,
                component=component_name(self.cut),
                eigenvalue=three_digits(self._bars[self.cut]),
                chance=three_digits(self._chance[self.cut]),
            )
        keys = [Key(message("What chance reaches"), Marker(Tone.CONTRAST, Symbol.DASH))]
        chart = Chart(title, component_axis(count), self._y_axis, [*marks, *cut], keys, id="scree")
        return Scene(
            [[Plot(chart, grip)], [self._rebuilt(self.cut)]],
            [],
            {"above": components(self._above), "needed": self._needed},
            is_at(self.cut, self._above, count) and self._furthest_cut > 0,
            {"X": self.data.values},
            answer=1 + int(np.sign(self._above - self._needed)),
        )

    def _cut_at(self, count: int) -> None:
        self.cut, self._furthest_cut = count, max(count, self._furthest_cut)

    def _shuffled(self, columns: int, rows: Indices | slice) -> Floats:
        return np.hstack([self._mixed[rows, :columns], self.data.values[rows, columns:]])

    def _rebuilt(self, count: int) -> Plot:
        rows, model = self.data.values[self._gallery.examples], self.model
        rebuilt = model.rebuild(model.scores(rows)[:, :count])
        versions = [
            Version(message("Original"), rows, Tone.TEXT),
            Version(from_components(count), rebuilt),
        ]
        return Plot(self._gallery.compared(versions), width=0.8)


def _beside_the_goal(share: float) -> Text:
    """With as many digits as it takes to see that it falls short."""
    if share >= GOAL or round(share, 3) < GOAL:
        return percent(share)
    places = next(places for places in range(2, 17) if round(share, places + 2) < GOAL)
    return f"{share:.{places}%}"
