"""What fewer dimensions cost a classifier, and what they save."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from pcagui.charts.marks.chart import Axis, Bars, Chart, FixedText, Mark
from pcagui.charts.marks.palette import Tone
from pcagui.charts.plots.retention import accuracy_chart
from pcagui.charts.plots.scores import require_plane, scores_chart
from pcagui.core.basics import Floats, Progress
from pcagui.core.neighbours import NEIGHBOURS, predict
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Lesson, Pick, Plot, Scene, Slider, Steps
from pcagui.results.evaluation import evaluate
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import percent, quoted

MOST_CLASSES = 10
SEPARATE = 0.98
"""Two classes count as separate at this share of the best pair's accuracy."""


@dataclass(frozen=True)
class Trial:
    name: Message
    correct: int
    seconds: float


class Classify(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data, progress)
        if data.label is None or data.label.text is None:
            raise InputError(message("This lesson needs a label that puts the rows in classes."))
        self._label, self._levels = data.label.name, data.label.text.levels
        self.found = found = evaluate(data.study(progress).fit, self._label, progress=progress)
        tested, training = data.split()
        self._study = data.rows(training).study(progress)
        require_plane(self._study)
        model, codes = self._study.fit.model.linear, data.label.text.codes
        self._enough = min(model.count_for(0.95), len(found.correct))
        self._trials = [Trial(message("No PCA"), found.correct_unreduced, found.seconds_unreduced)]
        for count in dict.fromkeys([2, self._enough]):
            name = plural("{count} PC", "{count} PCs", count)
            correct, seconds = int(found.correct[count - 1]), float(found.seconds[count - 1])
            self._trials.append(Trial(name, correct, seconds))
        self.trial = 0
        self.tried = {0}
        self.count = 2 if found.best == 1 else 1  # The search must not start at its answer.

        sizes = np.bincount(codes[training])
        largest = np.sort(np.argsort(-sizes, kind="stable")[:MOST_CLASSES]).tolist()
        self._classes = [c for c in largest if sizes[c] >= NEIGHBOURS and c in codes[tested]]
        if len(self._classes) < 2:
            raise InputError(
                message(
                    "This lesson needs two classes of {label} with more rows.",
                    label=quoted(self._label),
                )
            )
        scores = model.leading(2).scores(data.values)
        self.pairs: dict[tuple[int, int], float] = {}
        """For each two classes, the accuracy in the plane of PC1 and PC2."""
        for pair in combinations(range(len(self._classes)), 2):
            member = np.isin(codes, [self._classes[place] for place in pair])
            known, unknown = training[member[training]], tested[member[tested]]
            guesses = predict(scores[known], codes[known], scores[unknown])
            self.pairs[pair] = float(np.mean(guesses == codes[unknown]))
        self.first, self.second = min(self.pairs, key=self.pairs.__getitem__)

    @property
    def steps(self) -> Steps:
        return {"compare": self.compare, "search": self.search, "plane": self.plane}

    def compare(self) -> Scene:
        accuracy = np.array([trial.correct for trial in self._trials]) / self.found.tested
        times = 1000 * np.array([trial.seconds for trial in self._trials])
        accuracy_bars = self._bars(
            message("Accuracy"), 100 * accuracy, 100, lambda value: f"{value:.1f}%"
        )
        time_bars = self._bars(
            message("Time to predict"),
            times,
            times.max(),
            lambda time: message("{time:.1f} ms", time=time),
        )
        names = [trial.name for trial in self._trials]
        return Scene(
            [[Plot(replace(accuracy_bars, id="accuracy"))], [Plot(replace(time_bars, id="time"))]],
            [Pick("dimensions", message("Dimensions"), names, self.trial, self._try)],
            {
                "label": quoted(self._label),
                "tested": self.found.tested,
                "columns": len(self.data.names),
                "enough": self._enough,
                "with_all": percent(accuracy[0]),
                "with_two": percent(accuracy[1]),
                "with_enough": percent(self.found.correct[self._enough - 1] / self.found.tested),
            },
            len(self.tried) == len(self._trials),
        )

    def search(self) -> Scene:
        found = self.found

        def choose(index: int | None, place: Floats) -> None:
            if index is not None:
                self.count = index + 1

        bounds = 1, len(found.correct)
        return Scene(
            [[Plot(accuracy_chart(found, self.count), on_click=choose)]],
            [
                Slider(
                    "components",
                    message("Components"),
                    self.count,
                    bounds,
                    self._keep,
                    str(self.count),
                )
            ],
            {
                "count": self.count,
                "accuracy": percent(found.correct[self.count - 1] / found.tested),
                "best": found.best,
                "best_accuracy": percent(found.correct.max() / found.tested),
                "with_all": percent(found.correct_unreduced / found.tested),
            },
            found.correct[self.count - 1] == found.correct.max(),
        )

    def plane(self) -> Scene:
        names = [self._levels[code] for code in self._classes]
        shown = {names[self.first], names[self.second]}
        hidden = frozenset((self._label, level) for level in self._levels if level not in shown)
        view = replace(self._study.view, hidden_groups=hidden)
        pair = scores_chart(Study(replace(self._study.plan, view=view), self._study.fit))
        accuracy = self.pairs.get((min(self.first, self.second), max(self.first, self.second)))
        if accuracy is None:
            title = message("Choose two classes")
        else:
            title = message("These two: {accuracy} right", accuracy=percent(accuracy))
        goal = int(100 * SEPARATE * max(self.pairs.values())) / 100
        return Scene(
            [
                [Plot(replace(scores_chart(self._study), title=message("Every class")))],
                [Plot(replace(pair, title=title, legend=[k for k in pair.legend if not k.hidden]))],
            ],
            [
                Pick("first_class", message("One class"), names, self.first, self._choose_first),
                Pick("second_class", message("The other"), names, self.second, self._choose_second),
            ],
            {
                "goal": f"{goal:.0%}",
                "separate": sum(each >= goal for each in self.pairs.values()),
                "pairs": len(self.pairs),
                "worst": percent(min(self.pairs.values())),
            },
            accuracy is not None and accuracy >= goal,
        )

    def _try(self, trial: int) -> None:
        self.trial = trial
        self.tried.add(trial)

    def _keep(self, count: int) -> None:
        self.count = count

    def _choose_first(self, place: int) -> None:
        self.first = place

    def _choose_second(self, place: int) -> None:
        self.second = place

    def _bars(
        self, title: Message, values: Floats, top: float, reading: Callable[[float], Text]
    ) -> Chart:
        tried = sorted(self.tried)
        x, heights = np.array(tried, np.float64), values[tried]
        marks: list[Mark] = [Bars(x - 0.35, x + 0.35, np.zeros(len(x)), heights, Tone.MAIN)]
        for place, value in enumerate(values.tolist()):
            y, text = (value, reading(value)) if place in self.tried else (0, "?")
            marks.append(FixedText(place, y, text, Tone.TEXT, (0.5, 1)))
        ticks = [(place, trial.name) for place, trial in enumerate(self._trials)]
        x_axis = Axis("", (-0.5, len(values) - 0.5), ticks)
        return Chart(title, x_axis, Axis("", (0, 1.12 * top)), marks)
