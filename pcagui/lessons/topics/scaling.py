"""PCA of raw columns depends on their units; PCA of standardised columns does not."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Chart
from pcagui.charts.parts.column_marks import sorted_bars
from pcagui.charts.plots.scores import scores_chart
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.core.model import LinearModel
from pcagui.core.scaling import Scale
from pcagui.lessons.cloud_charts import angle_between
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Lesson, Pick, Plot, Scene, Slider, Steps
from pcagui.study.study import Study
from pcagui.text.message import Text, message
from pcagui.text.wording import percent, quoted

COLUMNS = 13
MOST_POWERS = 6
SWUNG_DEGREES = 20
"""How far a change of unit must turn PC1."""
SCALES = Scale.NONE, Scale.UNIT


class Scaling(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.narrowed(COLUMNS), progress)
        self.names = self.data.names
        self.studies = [replace(self.data, scale=scale).study(progress) for scale in SCALES]
        self._raw = self.studies[0].fit.model.linear
        self.leader = _leader(self._raw)
        self.colour = 1 if self.leader == 0 else 0  # The search must not start at its answer.
        self.standardised = False
        self.column, self.power = self.leader, 0

    @property
    def steps(self) -> Steps:
        return {"dominate": self.dominate, "standardise": self.standardise, "units": self.units}

    def dominate(self) -> Scene:
        study = self.studies[0]
        view = replace(study.view, colour=self.names[self.colour])
        chart = scores_chart(Study(replace(study.plan, view=view), study.fit))
        shares = self._raw.spread**2 / np.sum(self._raw.spread**2)
        series = message("Share of the variance (%)"), 100 * shares
        bars = replace(
            sorted_bars(message("The columns"), self.names, series, COLUMNS), id="shares"
        )
        order = np.argsort(shares, kind="stable").tolist()

        def choose(bar: int | None, place: Floats) -> None:
            if bar is not None:
                self.colour = order[bar]

        return Scene(
            [[Plot(chart)], [Plot(bars, on_click=choose)]],
            [Pick("colour_by", message("Colour by"), self.names, self.colour, self._colour_by)],
            {
                "columns": len(self.names),
                "share": percent(self._raw.ratios[0]),
                "leader": quoted(self.names[self.leader]),
                "leader_share": percent(shares[self.leader]),
                "weight": f"{self._raw.components[0, self.leader]:.3f}",
            },
            self.colour == self.leader,
        )

    def standardise(self) -> Scene:
        raw_study, scaled_study = self.studies
        study = scaled_study if self.standardised else raw_study
        scaled = scaled_study.fit.model.linear
        options = [message("None"), message("Unit variance")]
        return Scene(
            [[Plot(scores_chart(study))], [Plot(self._weights("PC1", study.fit.model.linear))]],
            [Pick("scaling", message("Scale"), options, self.standardised, self._choose_scale)],
            {
                "leader": quoted(self.names[self.leader]),
                "before": percent(self._raw.ratios[0]),
                "after": percent(scaled.ratios[0]),
                "weight": f"{abs(scaled.components[0, self.leader]):.2f}",
            },
            self.standardised,
        )

    def units(self) -> Scene:
        values = self.data.values.copy()
        values[:, self.column] *= 10.0**self.power
        models = [fit_model(values, scale=scale) for scale in SCALES]
        raw, scaled = (
            angle_between(model.components[0], study.fit.model.linear.components[0])
            for model, study in zip(models, self.studies, strict=True)
        )
        titles = message("PC1 of the raw columns"), message("PC1, standardised")
        factor = f"{'×' if self.power >= 0 else '÷'} {10 ** abs(self.power):,}"
        return Scene(
            [[Plot(self._weights(*pair))] for pair in zip(titles, models, strict=True)],
            [
                Pick("column", message("Column"), self.names, self.column, self._choose_column),
                Slider(
                    "unit",
                    message("Unit"),
                    self.power,
                    (-MOST_POWERS, MOST_POWERS),
                    self._set_power,
                    factor,
                    "× 1,000,000",
                ),
            ],
            {
                "leader": quoted(self.names[_leader(models[0])]),
                "raw": round(raw),
                "scaled": round(scaled),
            },
            raw >= SWUNG_DEGREES,
        )

    def _colour_by(self, column: int) -> None:
        self.colour = column

    def _choose_scale(self, option: int) -> None:
        self.standardised = bool(option)

    def _choose_column(self, column: int) -> None:
        self.column = column

    def _set_power(self, power: int) -> None:
        self.power = power

    def _weights(self, title: Text, model: LinearModel) -> Chart:
        bars = sorted_bars(title, self.names, (message("Weight"), model.components[0]), COLUMNS)
        return replace(bars, id="loadings")


def _leader(model: LinearModel) -> int:
    return int(np.argmax(np.abs(model.components[0])))
