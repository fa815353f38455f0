"""What fewer dimensions cost a classifier, and what they save."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, FixedText, Line, Mark, level_line
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Indices, Progress
from pcagui.core.neighbours import NEIGHBOURS, nearest
from pcagui.lessons.gallery import Gallery, components
from pcagui.lessons.knobs import Ticks, Track, handle, knob, track_plot, untried, whole
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Button, Lesson, Plot, Scene, Steps
from pcagui.lessons.topics import classify_charts as charts
from pcagui.lessons.topics.classify_trials import MOST_COMPONENTS, Trials, with_classes
from pcagui.text.message import Text, message, plural
from pcagui.text.wording import percent, quoted

SPARE = 0.02
"""The share of the test rows that may go wrong, beyond those that do without PCA."""
ABOUT = 1.1
"""On an axis of logarithms, counts within this ratio are too close to ask for one of them."""
NEARLY_ALL = 0.95
TIE = 0.85
"""A time must be under this share of another to count as quicker."""


class Classify(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        self._gallery = Gallery(with_classes(data))
        super().__init__(self._gallery.data, progress)
        self.trials = trials = Trials(self.data, progress)
        self._most = len(trials.model)
        self._plane = trials.known[:, :2]
        votes = trials.known_classes[nearest(self._plane, self._plane)]
        self.stranger = self._start = self._plane[np.argmax(np.ptp(votes, axis=1) == 0)]
        self._rows = trials.telling_rows()
        self.seen_with = self._most
        allowed = trials.mistakes_without + round(SPARE * len(trials.test))
        self._allowed = max(allowed, int(trials.mistakes.min()))
        self._enough = 1 + int(np.argmax(trials.mistakes <= self._allowed))
        self.count = self._furthest = 1
        self._has_moved = False
        self.timed = self._least_timed = len(trials.timed) - 1
        self._pair = trials.hardest_pair()
        self._leanings = trials.leanings(self._pair, self._most)
        self.pair_count = 2

    @property
    def steps(self) -> Steps:
        return {
            "vote": self.vote,
            "neighbours": self.neighbours,
            "mistakes": self.mistakes,
            "cost": self.cost,
            "overlap": self.overlap,
        }

    def vote(self) -> Scene:
        trials, (x, y) = self.trials, self.stranger
        voters: Indices = nearest(self._plane, self.stranger[None])[0]
        agree = int(np.bincount(trials.known_classes[voters]).max())
        classes, marks = range(len(trials.names)), charts.spokes(trials, self.stranger, voters, 9)
        plane = charts.class_plane(message("Training rows"), trials, classes, classes, marks)

        def move(place: Floats) -> None:
            self.stranger = place

        return Scene(
            [
                [Plot(plane, handle(x, y, move))],
                [
                    Plot(charts.close_up(trials, self.stranger, voters), height=1.3),
                    Plot(charts.ballot(self._gallery, trials, voters)),
                ],
            ],
            [],
            {"agree": agree, "share": percent(trials.model.ratios[:2].sum())},
            agree < NEIGHBOURS and self.stranger is not self._start,
            {"train": trials.train, "y_train": trials.known_classes, "star": self.stranger},
        )

    def neighbours(self) -> Scene:
        trials, gallery, row, count = self.trials, self._gallery, self._rows[0], self.seen_with
        track = Track((0, np.log2(self._most)), (0, 6.15 * gallery.cell), -2.9 * gallery.cell)
        marks = charts.line_up(gallery, trials, row, count)
        marks += track.marks(np.log2(count), self._ticks())
        marks.append(gallery.text(message("Components kept, d"), 3.075, -2.9, (0.5, 1.8)))
        title = charts.verdict(trials, trials.neighbours[count - 1][row])
        chart = gallery.sheet(title, (-0.6, 6.75), (-3.4, 0.85), marks)

        def change(power: float) -> None:
            self.seen_with = self._count_at(power)

        return Scene(
            [[Plot(chart, track.handles(np.log2(count), change))]],
            [Button("another", message("Another test row"), self._take_another)],
            {
                "most": self._most,
                "why_no_more": self._why_no_more(),
                "with_most": int(trials.agreeing(self._most)[row]),
                "with_one": int(trials.agreeing(1)[row]),
            },
            count == 1,
            {**trials.given, "row": row},
        )

    def mistakes(self) -> Scene:
        trials, count = self.trials, self.count
        wrong, end = int(trials.mistakes[count - 1]), float(np.log2(self._most))
        heights, y_axis = charts.doubling_scale(np.append(trials.mistakes, self._allowed))
        curve, level = heights[: self._furthest], float(heights[-1])
        x_axis = Axis(message("Components kept, d"), (-0.05 * end, 1.05 * end), self._ticks())
        goal = message("Goal: {allowed}", allowed=self._allowed)
        marks: list[Mark] = [
            *untried(np.log2(self._furthest), end, y_axis),
            level_line(level, x_axis, Tone.CONTRAST),
            FixedText(0, level, goal, Tone.CONTRAST, (0, 1.1)),
            Line(np.log2(np.arange(1.0, len(curve) + 1)), curve, Tone.MAIN, 3),
            knob(np.log2(count), curve[count - 1], Tone.MAIN),
        ]
        title = message(
            "{kept}: {wrong:,} of {tested:,} wrong",
            kept=components(count),
            wrong=wrong,
            tested=len(trials.test),
        )

        def move(place: Floats) -> None:
            self.count = self._count_at(place[0])
            self._furthest, self._has_moved = max(self._furthest, self.count), True

        curve_chart = Chart(title, x_axis, y_axis, marks, id="mistakes")
        return Scene(
            [
                [Plot(curve_chart, handle(np.log2(count), curve[count - 1], move))],
                [Plot(charts.wall_of_mistakes(self._gallery, trials, count))],
            ],
            [],
            {
                "tested": len(trials.test),
                "columns": len(self.data.names),
                "without": plural("{count} mistake", "{count} mistakes", trials.mistakes_without),
                "allowed": self._allowed,
                "wrong": wrong,
                "enough": components(self._enough),
            },
            self._has_moved and wrong <= self._allowed and count <= ABOUT * self._enough,
            {**trials.given, "d": count},
        )

    def cost(self) -> Scene:
        trials, seen = self.trials, slice(self._least_timed, None)
        pairs = len(trials.train) * len(trials.test)
        work, times = pairs * np.array(trials.timed), np.round(1000 * trials.seconds, 2)
        readings = [message("{time:.2f} ms", time=time) for time in times.tolist()]
        title = message("Differences to square: {work:,}", work=int(work[self.timed]))
        sums = charts.cost_bars(title, trials, work * 1.0, list(map(_briefly, work[seen])))
        clock = charts.cost_bars(message("Time on this computer"), trials, times, readings[seen])

        def move(place: Floats) -> None:
            self.timed = whole(place[0], 0, len(work) - 1)
            self._least_timed = min(self._least_timed, self.timed)

        y = -0.1 * work[-1]
        rail = Line(np.array([0.0, len(work) - 1]), np.full(2, y), Tone.FAINT, 5)
        remark = message(
            "The arithmetic shrinks in step with d. Picking the five nearest does not."
        )
        if times[1] > TIE * times[-1]:
            remark = message("That is a tie: with so few columns or rows, there is little to save.")
        sums = replace(sums, marks=[*sums.marks, rail, knob(self.timed, y)])
        return Scene(
            [[Plot(sums, handle(self.timed, y, move))], [Plot(clock)]],
            [],
            {
                "columns": trials.timed[-1],
                "work": f"{work[self.timed]:,}",
                "slow": readings[-1],
                "quick": readings[1],
                "remark": remark,
            },
            self.timed <= 1,
            {"n": len(trials.train), "m": len(trials.test), "d": trials.timed[self.timed]},
        )

    def overlap(self) -> Scene:
        trials, pair, count = self.trials, self._pair, self.pair_count
        flat, full = (trials.sided(pair, self._leanings[index]) for index in (1, -1))
        reach = 1.08 * float(np.abs(self._leanings).max()) or 1
        leanings = charts.leaning_chart(trials, pair, self._leanings[count - 1], reach)
        plane = charts.class_plane(message("Training rows"), trials, pair, charts.PAIR_INKS)

        def change(power: float) -> None:
            self.pair_count = self._count_at(power)

        title = message("Keeping {kept}", kept=components(count))
        track = track_plot(title, np.log2(count), self._ticks(), change)
        return Scene(
            [[Plot(plane, width=0.65)], [Plot(leanings), track]],
            [],
            {
                "first": quoted(trials.names[pair[0]]),
                "second": quoted(trials.names[pair[1]]),
                "flat": percent(flat),
                "full": percent(full),
                "why_no_more": self._why_no_more(),
                "most": self._most,
                "share": percent(trials.sided(pair, self._leanings[count - 1])),
            },
            count == self._most,
            {**trials.given, "pair": pair, "d": count},
            answer=0 if full <= flat else 1 if full < NEARLY_ALL else 2,
        )

    def _why_no_more(self) -> Text:
        if self._most in (len(self.data.names), MOST_COMPONENTS):
            return ""
        return message(
            "The training rows vary in only {most} directions, so there are {most} components.",
            most=self._most,
        )

    def _ticks(self) -> Ticks:
        """Counts are placed by their logarithms, since the first few matter most."""
        counts = [2**power for power in range(7) if 1.3 * 2**power < self._most]
        return [(float(np.log2(count)), str(count)) for count in [*counts, self._most]]

    def _count_at(self, power: float) -> int:
        return whole(2**power, 1, self._most)

    def _take_another(self) -> None:
        self._rows.append(self._rows.pop(0))


def _briefly(count: int) -> Text:
    """Short enough to stand on a bar."""
    return f"{count:,}" if count < 1e6 else message("{millions:.1f} M", millions=float(count / 1e6))
