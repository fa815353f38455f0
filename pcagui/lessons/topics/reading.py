"""What a score plot, its loadings and a biplot say about a real table."""

import numpy as np

from pcagui.charts.marks.chart import FixedText, Labels, Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import named_value
from pcagui.core.basics import Floats, Progress
from pcagui.lessons.cloud_charts import ORIGIN, dots, nearest_to, two_places
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.lessons.standard_scores import correlations_with, varying_columns
from pcagui.lessons.topics.reading_charts import ARROW_DEVIATIONS, Biplot, pin
from pcagui.text.message import Message, Text, message
from pcagui.text.wording import named, percent, quoted

ROWS, COLUMNS = 400, 5
ENDS = 0.15, 0.85
"""The quantiles of PC1 that the learner must pass."""
PULLED = 1.5
"""In deviations: how far a column must be pulled to leave its arrow."""
LETTERS = "ABC"
SNAP = 0.45
"""In scores: how near the dot must come to a lettered row."""
WEAK = 0.3
"""A smaller correlation is no clear trend."""


class Reading(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(varying_columns(data.thinned(ROWS), COLUMNS, 3), progress)
        self.plot = plot = Biplot(self.data)
        self.columns = range(len(plot.names))
        self.leader = int(np.argmax(np.abs(plot.loadings[:, 0])))
        self.ends = np.quantile(plot.scores[:, 0], ENDS)
        self.row = nearest_to(ORIGIN, plot.scores)
        self.ends_seen: set[int] = set()

        self.column, self.amount = 0, 0.0
        self.pulled: set[int] = set()

        self.asked, self.lettered = _puzzle(plot)
        self.probe = np.zeros(2)
        self.visited: set[int] = set()

        cosines = _units(plot.correlations) @ _units(plot.correlations)[self.leader]
        others = [int(column) for column in np.argsort(cosines) if column != self.leader]
        self.opposite, self.partner = others[0], others[-1]

    @property
    def steps(self) -> Steps:
        return {
            "scores": self.scores,
            "loadings": self.loadings,
            "biplot": self.biplot,
            "angles": self.angles,
        }

    def scores(self) -> Scene:
        plot, place = self.plot, self.plot.scores[self.row]
        row = plot.standard[self.row]
        readings = [
            FixedText(-0.12 * side, level, f"{value:.4g}", Tone.TEXT, (float(side > 0), 0.5))
            for side, level, value in zip(
                np.where(row < 0, -1, 1),
                plot.bar_ends(row)[:, 1],
                plot.values[self.row],
                strict=True,
            )
        ]
        reach = 1.05 * float(np.abs(plot.standard).max())
        bars = plot.row_chart(message("That row's measurements"), row, reach, readings)
        chart = plot.score_chart(message("Score plot"), [pin(place)], 0.7)
        return Scene(
            [[Plot(chart, Handles(place[None], self._visit_row), width=1.35)], [Plot(bars)]],
            [],
            {
                "columns": len(self.columns),
                "meaning": self._meaning(),
                "share": percent(plot.ratios.sum()),
            },
            len(self.ends_seen) == 2,
            {"X": plot.values},
        )

    def loadings(self) -> Scene:
        plot = self.plot
        row = np.where(np.equal(self.columns, self.column), self.amount, 0)
        place, ends = row @ plot.loadings, plot.bar_ends(row)
        marks = [
            *plot.loading_arrows(sorted(self.pulled), Tone.CONTRAST, 2.5),
            Line(*segments(np.zeros((1, 2)), place[None]), Tone.TEXT, 3),
            pin(place),
        ]
        chart = plot.score_chart(message("Where it lands"), marks, 0.3)
        knobs = [dots(ends, Tone.TEXT, 11, 1)]
        bars = plot.row_chart(message("An invented row"), row, ARROW_DEVIATIONS + 0.4, knobs)
        first, second = map(two_places, plot.loadings[self.column])
        return Scene(
            [[Plot(chart, width=1.35)], [Plot(bars, Handles(ends, self._pull))]],
            [],
            {
                "column": quoted(self.data.names[self.column]),
                "on_pc1": first,
                "on_pc2": second,
                "length": ARROW_DEVIATIONS,
            },
            len(self.pulled) == len(self.columns),
            {"X": plot.values, "j": self.column},
        )

    def biplot(self) -> Scene:
        plot, asked = self.plot, self.asked
        places, values = plot.scores[self.lettered], plot.values[self.lettered, asked]
        along = _units(plot.tips)[asked]
        seen = sorted(self.visited)
        dropped = np.vstack([places[seen], self.probe])
        feet = np.outer(dropped @ along, along)
        labels = [
            named_value(letter, f"{value:.4g}") if index in seen else letter
            for index, (letter, value) in enumerate(zip(LETTERS, values, strict=True))
        ]
        rest = [column for column in self.columns if column != asked]
        marks: list[Mark] = [
            Line(*segments([-20 * along], [20 * along]), Tone.CONTRAST, 1, opacity=0.6),
            Line(*segments(dropped, feet), Tone.TEXT, 1.5, dashed=True, pairs=True),
            dots(feet, Tone.CONTRAST, 10, 1),
            dots(places, 4, 15, 1),
            Labels(places[:, 0], places[:, 1], labels, scale=1.3),
            *plot.loading_arrows([asked], Tone.CONTRAST, 3.5),
            *plot.loading_arrows(rest, Tone.MUTED, 1.5),
            pin(self.probe),
        ]
        chart = plot.score_chart(message("Biplot"), marks, 0.25, np.outer(places @ along, along))
        estimates = places @ plot.loadings[asked] * plot.values[:, asked].std(ddof=1)
        best = int(np.argmax(values))
        return Scene(
            [[Plot(chart, Handles(self.probe[None], self._move_probe))]],
            [],
            {
                "column": quoted(self.data.names[asked]),
                "letter": LETTERS[best],
                "estimate": three_digits(estimates[best] + plot.values[:, asked].mean()),
                "truth": f"{values[best]:.4g}",
            },
            len(seen) == len(LETTERS),
            {"X": plot.values, "i": self.lettered[best], "j": asked},
            answer=best,
        )

    def angles(self) -> Scene:
        plot, leader = self.plot, self.leader
        correlation = correlations_with(plot.values, leader)[self.opposite]
        handles = Handles(plot.correlations[[self.partner]], self._choose_partner)
        return Scene(
            [
                [Plot(plot.circle_chart(leader, self.partner), handles, width=1.2)],
                [Plot(plot.pair_chart(leader, self.partner))],
            ],
            [],
            {
                "leader": quoted(self.data.names[leader]),
                "other": quoted(self.data.names[self.opposite]),
                "r": two_places(correlation),
                "within": self._within_classes(correlation),
            },
            self.partner == self.opposite,
            {"X": plot.values, "j": leader, "k": self.opposite},
            answer=0 if correlation <= -WEAK else 2 if correlation >= WEAK else 1,
        )

    def _within_classes(self, overall: float) -> Text:
        """A warning, if every class by itself has the opposite trend."""
        classes, pair = self.plot.classes, self.plot.values[:, [self.leader, self.opposite]]
        groups = [pair[classes.codes == code] for code in range(len(classes.markers))]
        if all(len(rows) > 2 and np.cov(rows.T)[0, 1] * overall < 0 for rows in groups):
            return message(
                "Yet within each colour the trend is the opposite: mixing groups can reverse it."
            )
        return ""

    def _meaning(self) -> Message:
        """The leader rises with PC1, by the sign rule."""
        links, names = self.plot.correlations[:, 0], self.plot.names
        least = links[self.leader] / 2
        higher = named([str(names[column]) for column in np.flatnonzero(links >= least)])
        lower = [str(names[column]) for column in np.flatnonzero(links <= -least)]
        if not lower:
            return message("Rows to the right tend to be higher in {higher}.", higher=higher)
        return message(
            "Rows to the right tend to be higher in {higher}, and lower in {lower}.",
            higher=higher,
            lower=named(lower),
        )

    def _visit_row(self, _: int, place: Floats) -> None:
        self.row = nearest_to(place, self.plot.scores)
        score = self.plot.scores[self.row, 0]
        if score <= self.ends[0]:
            self.ends_seen.add(0)
        if score >= self.ends[1]:
            self.ends_seen.add(1)

    def _pull(self, column: int, place: Floats) -> None:
        """The other columns go back to their means, so that the move is this one's alone."""
        self.column = column
        self.amount = float(np.clip(place[0], -ARROW_DEVIATIONS, ARROW_DEVIATIONS))
        if abs(self.amount) >= PULLED:
            self.pulled.add(column)

    def _move_probe(self, _: int, place: Floats) -> None:
        places = self.plot.scores[self.lettered]
        distances = np.linalg.norm(places - place, axis=1)
        self.probe = place
        if distances.min() <= SNAP:
            self.probe = places[np.argmin(distances)]
            self.visited.update(np.flatnonzero(np.isclose(distances, distances.min())).tolist())

    def _choose_partner(self, _: int, place: Floats) -> None:
        others = [self.opposite, *(each for each in self.columns if each != self.leader)]
        self.partner = others[nearest_to(place, self.plot.correlations[others])]


def _units(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def _puzzle(plot: Biplot) -> tuple[int, list[int]]:
    """A column with a slanting arrow, and three rows: by its tip, far along it, and far aside."""

    def rows_for(column: int) -> list[int]:
        right, up = _units(plot.tips)[column]
        along, aside = plot.scores @ [right, up], np.abs(plot.scores @ [-up, right])
        farthest = int(np.argmax(along))
        free = np.arange(len(along)) != farthest
        to_tip = np.linalg.norm(plot.scores - plot.tips[column], axis=1)
        by_tip = int(np.argmin(np.where(free, to_tip, np.inf)))
        free[by_tip] = False
        return [by_tip, farthest, int(np.argmax(np.where(free, aside, -np.inf)))]

    def clearness(column: int) -> float:
        by_tip, farthest, _ = rows_for(column)
        lead = (plot.scores[farthest] - plot.scores[by_tip]) @ plot.loadings[column]
        return float(lead * abs(np.prod(plot.loadings[column])))

    column = max(range(len(plot.names)), key=clearness)
    return column, rows_for(column)
