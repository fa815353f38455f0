"""Build a row by hand, as the mean plus some amount of each component."""

import numpy as np

from pcagui.charts.marks.chart import Mark
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel
from pcagui.lessons.cloud_charts import stroke
from pcagui.lessons.gallery import Gallery, Version
from pcagui.lessons.knobs import knob
from pcagui.lessons.scene import Button, Handles, Plot, Scene, three_digits
from pcagui.text.message import message
from pcagui.text.wording import component_name, listed

KNOBS = 3
SPACING = 1.12
"""Of the lines of the sum. This and the next two are counted in tiles."""
TRACK_MIDDLE, TRACK_REACH = 3.1, 1.9
KNOB_INK = 1
CLOSE = 0.03
"""Of the squared error that the knobs can remove, the share that may be left."""


class Builder:
    def __init__(self, gallery: Gallery, model: LinearModel) -> None:
        self._gallery, self._model = gallery, model.leading(KNOBS)
        values = gallery.data.values
        self._scores = self._model.scores(values)
        self._reach = float(np.abs(self._scores).max())
        # A good target needs every knob, and little else.
        missed = np.linalg.norm(self._model.residuals(values), axis=1)
        merit = np.abs(self._scores).min(axis=1) / (missed + 0.01 * self._reach)
        order = np.argsort(-merit, kind="stable")
        corners = np.unique(self._scores[order] > 0, axis=0, return_index=True)[1]
        self._targets = order[np.sort(corners)].tolist()
        self.amounts = np.zeros(KNOBS)

    def scene(self) -> Scene:
        gallery, target = self._gallery, self._targets[0]
        row, scores = gallery.data.values[target], self._scores[target]
        built = self._model.rebuild(self.amounts)
        distance = three_digits(float(np.linalg.norm(built - row)))
        versions = [
            Version(message("Your sum"), built[None]),
            Version(message("Target"), row[None], Tone.TEXT),
        ]
        result = gallery.compared(
            versions, message("Distance apart: {distance}", distance=distance)
        )
        return Scene(
            [[self._mixer()], [Plot(result, width=0.9)]],
            [Button("another", message("Another target"), self._take_another)],
            {
                "columns": len(row),
                "distance": distance,
                "scores": listed(map(three_digits, scores)),
                "least": three_digits(float(np.linalg.norm(self._model.rebuild(scores) - row))),
            },
            bool(np.sum((self.amounts - scores) ** 2) < CLOSE * np.sum(scores**2)),
            {"X": gallery.data.values, "row": target, "t": self.amounts},
        )

    def _mixer(self) -> Plot:
        gallery, model, cell = self._gallery, self._model, self._gallery.cell
        marks: list[Mark] = gallery.tile(model.mean, 0, 0)
        marks.append(gallery.text(message("Mean"), -0.6, 0, (1, 0.5)))
        x = TRACK_MIDDLE + TRACK_REACH * self.amounts / self._reach
        y = -SPACING * np.arange(1, KNOBS + 1)
        knobs, half_track = cell * np.column_stack([x, y]), np.array([cell * TRACK_REACH, 0])
        for index, pattern in enumerate(model.components):
            line, amount = float(y[index]), f"t = {three_digits(self.amounts[index])}"
            zero = cell * np.array([TRACK_MIDDLE, line])
            marks += [
                gallery.text(f"+ {component_name(index)}", -0.6, line, (1, 0.5)),
                *gallery.signed_tile(pattern, float(np.abs(pattern).max()), 0, line),
                gallery.text("×", 0.8, line),
                stroke(zero - half_track, zero + half_track, Tone.FAINT, 5),
                stroke(zero, knobs[index], KNOB_INK, 5),
                knob(knobs[index, 0], knobs[index, 1], KNOB_INK),
                gallery.text(amount, float(x[index]), line, (0.5, 1.8), KNOB_INK),
            ]
        across, up = (-1.4, TRACK_MIDDLE + TRACK_REACH + 0.6), (y[-1] - 0.55, 0.55)
        chart = gallery.sheet(message("The recipe"), across, up, marks)
        return Plot(chart, Handles(knobs, self._move))

    def _move(self, index: int, place: Floats) -> None:
        share = (place[0] / self._gallery.cell - TRACK_MIDDLE) / TRACK_REACH
        self.amounts[index] = self._reach * np.clip(share, -1, 1)

    def _take_another(self) -> None:
        self._targets.append(self._targets.pop(0))
        self.amounts = np.zeros(KNOBS)
