"""A component's sign is arbitrary, and nothing that matters depends on it."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Key, Line, Mark, Marker, Symbol
from pcagui.charts.marks.palette import Tone
from pcagui.charts.plots.data_view import data_chart
from pcagui.charts.plots.scores import scores_chart
from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.fitting import apply_sign_rule
from pcagui.core.solvers.gradient import climb
from pcagui.lessons.cloud_charts import angle_of, arrows, direction, dots, plane_chart, radius
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Button, Control, Lesson, Plot, Scene, Slider, Steps, three_digits
from pcagui.study.cut import Cut
from pcagui.study.study import Study
from pcagui.text.message import message

POINTS = 80
ORIGIN = np.zeros(2)
CLIMBERS = ("A", Tone.TEXT, 0.92), ("B", Tone.CONTRAST, 0.7)


class Signs(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self._study = self.data.study(progress)
        model = self._study.fit.model.linear
        self.centred = model.standardise(self.data.values)
        self._top = round(angle_of(model.components[0]))
        self.start = (self._top + 50) % 360
        self.ruled = self.flipped = False

    @property
    def steps(self) -> Steps:
        return {"starts": self.starts, "rule": self.rule, "flip": self.flip}

    def starts(self) -> Scene:
        slider = Slider(
            "start", message("Start of B"), self.start, (0, 359), self._start_at, f"{self.start}°"
        )
        return self._climbs(self.start, slider, ruled=False)

    def rule(self) -> Scene:
        name = message("Undo the rule") if self.ruled else message("Apply the sign rule")
        button = Button("sign_rule", name, self._toggle_rule)
        return replace(self._climbs(self._top + 140, button, self.ruled), done=self.ruled)

    def flip(self) -> Scene:
        cut = Cut(1, frozenset({0} if self.flipped else ()))
        study = Study(replace(self._study.plan, cut=cut), self._study.fit)
        scores = np.column_stack([study.analysis.scores(index) for index in (0, 1)])
        # Two rows to follow: the outermost, and one on the other side.
        ends = np.argsort(study.fit.whitened[:, 0])[[-1, len(scores) // 3]]
        chart = scores_chart(study)
        reach = max(map(abs, chart.x.extent))
        marks = [*chart.marks, Line(scores[ends, 0], scores[ends, 1], Tone.CONTRAST)]
        marks.append(dots(scores[ends], Tone.CONTRAST, 12))
        chart = replace(chart, marks=marks, x=replace(chart.x, extent=(-reach, reach)))
        return Scene(
            [[Plot(data_chart(study))], [Plot(chart)]],
            [Button("flip_pc1", message("⇅ Flip PC1"), self._toggle_flip)],
            {
                "score": three_digits(scores[ends[0], 0]),
                "distance": three_digits(float(np.linalg.norm(np.diff(scores[ends], axis=0)))),
                "error": three_digits(study.fit.model.linear.reconstruction_error(1)),
            },
            self.flipped,
        )

    def _climbs(self, start: int, control: Control, ruled: bool) -> Scene:
        reach = radius(self.centred)
        begins = direction(np.array([self._top - 40.0, start]))
        stage = message("Climbing")
        ends = np.array([climb(self.centred, begin, stage, silent).path[-1] for begin in begins])
        if ruled:
            apply_sign_rule(ends)
        marks: list[Mark] = [dots(self.centred, size=7, opacity=0.5)]
        for (name, ink, length), begin, end in zip(CLIMBERS, begins, ends, strict=True):
            label = message("{climber} starts", climber=name)
            marks += arrows(ORIGIN, length * reach * begin, [label], ink, dashed=True)
            marks += arrows(ORIGIN, length * reach * end, [name], ink)
        texts = [f"({three_digits(x)}, {three_digits(y)})" for x, y in ends]
        keys = [
            Key(
                message("{climber} ends at {place}", climber=name, place=text),
                Marker(ink, Symbol.DASH),
            )
            for (name, ink, _), text in zip(CLIMBERS, texts, strict=True)
        ]
        chart = plane_chart(message("Two climbs"), self.data.names, ORIGIN, reach, marks, keys)
        plot = Plot(chart, on_drag=self._aim if isinstance(control, Slider) else None)
        facts = {
            "a": texts[0],
            "b": texts[1],
            "variance": three_digits(self._study.fit.model.variances[0]),
        }
        return Scene([[plot]], [control], facts, bool(ends[0] @ ends[1] < 0))

    def _start_at(self, angle: int) -> None:
        self.start = angle

    def _toggle_rule(self) -> None:
        self.ruled = not self.ruled

    def _toggle_flip(self) -> None:
        self.flipped = not self.flipped

    def _aim(self, path: Floats, first: bool) -> None:
        self.start = round(angle_of(path[-1])) % 360
