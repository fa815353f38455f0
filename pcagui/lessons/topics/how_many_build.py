"""Build a row by hand, as the mean plus some amount of each component."""

import numpy as np

from pcagui.charts.marks.chart import Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel
from pcagui.lessons.gallery import ABOVE, Gallery, Version
from pcagui.lessons.knobs import knob
from pcagui.lessons.scene import Button, Handles, Plot, Scene, three_digits
from pcagui.text.message import message
from pcagui.text.wording import component_name, listed

KNOBS = 3
SPACING = 1.6
"""Of the tiles. This and the next two are counted in tiles."""
TRACK_MIDDLE, TRACK_REACH = -1.45, 0.75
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
        result = gallery.compared(message("Distance: {distance}", distance=distance), versions)
        return Scene(
            [[self._mixer()], [Plot(result, width=0.7)]],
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
        marks.append(gallery.text(message("Mean"), 0, 0.5, ABOVE))
        x = SPACING * np.arange(1, KNOBS + 1)
        y = TRACK_MIDDLE + TRACK_REACH * self.amounts / self._reach
        for index, pattern in enumerate(model.components):
            at, height = float(x[index]), float(y[index])
            zero, up = cell * np.array([at, TRACK_MIDDLE]), cell * np.array([0, TRACK_REACH])
            name = message("{symbol} × {pc}", symbol="t" + "₁₂₃"[index], pc=component_name(index))
            reading = f"t{'₁₂₃'[index]} = {three_digits(self.amounts[index])}"
            marks += [
                *gallery.signed_tile(pattern, float(np.abs(pattern).max()), at, 0),
                gallery.text("+", at - SPACING / 2, 0),
                gallery.text(name, at, 0.5, ABOVE),
                Line(*segments([zero - up], [zero + up]), Tone.FAINT, 5),
                Line(*segments([zero], [[cell * at, cell * height]]), 1, 5),
                knob(cell * at, cell * height, 1),
                gallery.text(reading, at + 0.16, height, (0, 0.5)),
            ]
        bottom = TRACK_MIDDLE - TRACK_REACH - 0.2
        chart = gallery.sheet(message("The recipe"), (-0.6, x[-1] + 1.05), (bottom, 0.8), marks)
        return Plot(chart, Handles(cell * np.column_stack([x, y]), self._move))

    def _move(self, index: int, place: Floats) -> None:
        share = (place[1] / self._gallery.cell - TRACK_MIDDLE) / TRACK_REACH
        self.amounts[index] = self._reach * np.clip(share, -1, 1)

    def _take_another(self) -> None:
        self._targets.append(self._targets.pop(0))
        self.amounts = np.zeros(KNOBS)
