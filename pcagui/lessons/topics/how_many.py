"""Each further component adds detail; a threshold says when to stop."""

from dataclasses import replace

from pcagui.charts.plots.scree import scree_chart
from pcagui.charts.plots.variables import by_variable
from pcagui.core.basics import Progress
from pcagui.core.solvers.spectrum import Keep
from pcagui.lessons.gallery import EXAMPLES_SHOWN, from_components, gallery
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Lesson, Plot, Scene, Slider, Steps
from pcagui.study.cut import Cut
from pcagui.study.study import Study
from pcagui.text.message import message, plural
from pcagui.text.wording import component_name, percent

SHARP = 0.8
"""The share of the variance that the first step asks for."""
GOAL = 0.95
ADDED = 8
"""How many components the second step asks for."""
IMAGES_SHOWN = 4


class HowMany(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        _, training = data.split()
        super().__init__(data.rows(training), progress)
        self._study = self.data.study(progress)
        self.model = self._study.fit.model.linear
        self.level = 25
        self.count = 1

    @property
    def steps(self) -> Steps:
        return {"sharpen": self.sharpen, "components": self.components, "threshold": self.threshold}

    def sharpen(self) -> Scene:
        return replace(self.threshold(), done=self.level >= 100 * SHARP)

    def components(self) -> Scene:
        study = self._keeping(self.count)
        last = self.count - 1
        pictured = self.data.image_shape is not None
        first = last - last % IMAGES_SHOWN if pictured else last
        series = [(component_name(i), self.model.components[i]) for i in range(first, self.count)]
        chart = by_variable(study, message("The latest components"), message("Weight"), series)
        chart = replace(chart, id="loadings")
        most = min(len(self.model), 3 * ADDED)
        patterns, rows = Plot(chart), self._gallery(study)
        return Scene(
            [[patterns, rows]] if pictured else [[patterns], [rows]],
            [
                Slider(
                    "components",
                    message("Components"),
                    self.count,
                    (1, most),
                    self._keep,
                    str(self.count),
                )
            ],
            {
                "component": component_name(last),
                "share": percent(self.model.ratios[last]),
                "first_share": percent(self.model.ratios[0]),
                "goal": min(ADDED, most),
            },
            self.count >= min(ADDED, most),
        )

    def threshold(self) -> Scene:
        study = self._keeping(self.level / 100)
        needed = self.model.count_for(GOAL)
        columns = len(self.data.names)
        return Scene(
            [[Plot(scree_chart(study), on_threshold=self._set_level)], [self._gallery(study)]],
            [
                Slider(
                    "threshold",
                    message("Threshold"),
                    self.level,
                    (1, 100),
                    self._set_level,
                    f"{self.level}%",
                )
            ],
            {
                "rows": f"{len(self.data.values):,}",
                "columns": columns,
                "level": self.level,
                "kept": plural("{count:,} component", "{count:,} components", study.analysis.count),
                "needed": needed,
                "size": percent(needed / columns),
                "rank": len(self.model),
            },
            self.level == round(100 * GOAL),
        )

    def _keep(self, count: int) -> None:
        self.count = count

    def _set_level(self, level: float) -> None:
        self.level = max(1, round(level))

    def _keeping(self, keep: Keep) -> Study:
        return Study(replace(self._study.plan, cut=Cut(keep)), self._study.fit)

    def _gallery(self, study: Study) -> Plot:
        rows = self.data.examples(EXAMPLES_SHOWN)
        versions = [
            (message("Original"), self.data.values[rows]),
            (from_components(study.analysis.count), study.analysis.rebuilt(rows)),
        ]
        return Plot(gallery(message("Rebuilt"), self.data, versions))
