"""The last steps of `pitfalls`: robust PCA repairs far rows, and kernel PCA a curve."""

import numpy as np

from pcagui.charts.marks.chart import Key, Mark, Marker, Points, Symbol
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import with_share
from pcagui.core.basics import Floats, silent
from pcagui.core.fitting import fit_model
from pcagui.core.kernel import fit_kernel
from pcagui.core.robust import far_rows
from pcagui.core.scaling import Scale
from pcagui.lessons.cloud_charts import ORIGIN, angle_between, dots, line_through, ring
from pcagui.lessons.lesson_data import generated
from pcagui.lessons.scene import Handles, Plot, Scene, three_digits
from pcagui.lessons.topics.pitfall_charts import CLASS_INKS, bare_chart, humps
from pcagui.lessons.topics.pitfall_clouds import cloud_and_strays, core_and_ring
from pcagui.text.message import message
from pcagui.text.wording import percent

SWUNG_DEGREES = 40
STRAYS_REACH = np.array([6.5, 5.2])
NARROWEST, WIDEST = 1.5, 5.5
"""Of the circle within which two rows count as alike."""


class FarRows:
    def __init__(self) -> None:
        self._cloud, self._strays = cloud_and_strays()
        self.place = np.array([2.0, 0.0])

    def scene(self) -> Scene:
        points = np.vstack([self._cloud, self._strays + self.place])
        is_far = far_rows(points, Scale.NONE, 0, silent)
        ordinary, robust = fit_model(points), fit_model(points[~is_far])
        swing = round(angle_between(ordinary.components[0], robust.components[0]))
        aside = Marker(Tone.TEXT, Symbol.STAR, hollow=True)
        marks: list[Mark] = [
            line_through(ordinary.mean, 20 * ordinary.components[0], Tone.CONTRAST, dashed=True),
            line_through(robust.mean, 20 * robust.components[0], Tone.MAIN),
            dots(self._cloud, size=8, opacity=0.55),
            dots(points[len(self._cloud) :], CLASS_INKS[1], 9, 0.9),
            Points(points[is_far, 0], points[is_far, 1], [aside], size=18),
        ]
        keys = [
            Key(message("Ordinary PC1"), Marker(Tone.CONTRAST, Symbol.DASH, dashed=True)),
            Key(message("Robust PC1"), Marker(Tone.MAIN, Symbol.DASH)),
            Key(message("Set aside"), aside),
        ]
        title = message("The lines differ by {angle}°", angle=swing)
        return Scene(
            [
                [
                    Plot(
                        bare_chart(title, (-7.3, 7.3), (-6, 6), marks, keys),
                        Handles(self.place[None], self._move),
                    )
                ]
            ],
            [],
            {
                "swing": swing,
                "goal": SWUNG_DEGREES,
                "strays": len(self._strays),
                "rows": len(points),
            },
            swing >= SWUNG_DEGREES,
            {"X": points, "far": is_far},
            data=generated(points),
        )

    def _move(self, _: int, place: Floats) -> None:
        self.place = np.clip(place, -STRAYS_REACH, STRAYS_REACH)


class Kernel:
    def __init__(self) -> None:
        self._classes = core_and_ring()
        self.reach = WIDEST

    def scene(self) -> Scene:
        points, gamma = np.vstack(list(self._classes)), self.reach**-2
        model = fit_kernel(points, Scale.NONE, gamma, (1,), 0, silent).leading(1)
        scores = model.scores(points, whiten=True).reshape(len(self._classes), -1)
        lower, upper = sorted(scores, key=np.mean)
        edge = np.array([[self.reach, 0]])
        marks: list[Mark] = [
            ring(ORIGIN, self.reach, Tone.CONTRAST),
            *(dots(each, ink, 9, 0.7) for each, ink in zip(self._classes, CLASS_INKS, strict=True)),
            dots(edge, Tone.CONTRAST, 12, 1),
        ]
        title = message("γ = {gamma}", gamma=three_digits(gamma))
        cloud = bare_chart(title, (-6, 6), (-5.8, 5.8), marks)
        return Scene(
            [
                [Plot(cloud, Handles(edge, self._resize), width=1.2)],
                [Plot(humps(with_share("PC1", model.ratios[0]), scores, 3.2))],
            ],
            [],
            {"share": percent(model.ratios[0])},
            bool(lower.max() < upper.min()),
            {"X": points, "gamma": gamma},
            answer=1,
            data=generated(points),
        )

    def _resize(self, _: int, place: Floats) -> None:
        self.reach = float(np.clip(np.linalg.norm(place), NARROWEST, WIDEST))
