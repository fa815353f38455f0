"""How the data view sees the rows: in two columns, as scores, or on the way between."""

from enum import Enum, auto
from functools import cached_property

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.plane_rotation import turning_weights
from pcagui.core.scaling import Scale
from pcagui.study.study import Study

Places = tuple[Floats, Floats]
"""An x and a y for each."""


class Stage(Enum):
    CENTRING = auto()
    SCALING = auto()
    ROTATING = auto()
    WHITENING = auto()


DURATIONS = {Stage.CENTRING: 1, Stage.SCALING: 1, Stage.ROTATING: 4, Stage.WHITENING: 1}


class Viewpoint:
    """`turned` runs from 0, in the table's two columns, to 1, in the scores as they are shown."""

    def __init__(self, study: Study, turned: float = 0) -> None:
        self._study = study
        self._model = study.fit.model.linear
        self.turned = turned
        self.pair = [study.fit.names.index(name) for name in study.view.columns]

    @property
    def stage(self) -> Stage:
        """The last that has begun."""
        return [stage for stage in self._stages if self.done(stage) > 0][-1]

    @property
    def divisors(self) -> Floats:
        """The part of each axis's scaling that is still to be done."""
        return self._model.divisor[self.pair] ** (1 - self.done(Stage.SCALING))

    def done(self, stage: Stage) -> float:
        """From 0 to 1, slowly at both ends."""
        stages = self._stages
        if stage not in stages:
            return 0
        before = sum(DURATIONS[each] for each in stages[: stages.index(stage)])
        elapsed = self.turned * sum(DURATIONS[each] for each in stages)
        share = min(max((elapsed - before) / DURATIONS[stage], 0), 1)
        return share * share * (3 - 2 * share)

    def rows(self, positions: Indices | slice = slice(None)) -> Places:
        study, model = self._study, self._model
        if self.turned == 1:
            x, y = (study.analysis.scores(index)[positions] for index in study.view.components)
            return x, y
        x, y = (study.fit.values[positions, column] for column in self.pair)
        if len(model.mean) == 1:
            return x, study.fit.row_numbers[positions]
        if self.turned == 0:
            return x, y
        plotted = list(study.view.components)
        centred = np.column_stack([x, y]) - model.mean[self.pair]
        whitened = np.column_stack([study.fit.whitened.on(index)[positions] for index in plotted])
        scores = whitened * model.deviations[plotted]
        return self._on_the_way(centred / model.divisor[self.pair], scores)

    def rebuilt(self, positions: Indices) -> Places:
        if len(self._model.mean) == 1:
            return self.rows(positions)
        kept = self._study.analysis.count
        return self.along(np.arange(kept), self._study.fit.whitened.of_rows(positions, kept))

    def along(self, components: Indices, deviations: Floats) -> Places:
        """The places that lie so many standard deviations along these components, unflipped."""
        study, model = self._study, self._model
        scores = deviations * model.deviations[components]
        scaled = scores @ model.components[:, self.pair][components]
        if self.turned > 0:
            is_plotted = components[:, None] == np.array(study.view.components)
            return self._on_the_way(scaled, scores @ is_plotted)
        x, y = (scaled * model.divisor[self.pair] + model.mean[self.pair]).T
        if len(model.mean) == 1:
            y = np.full(len(x), study.fit.row_numbers.mean())
        return x, y

    @cached_property
    def _stages(self) -> list[Stage]:
        is_idle = {
            Stage.SCALING: self._study.fit.recipe.scale is Scale.NONE,
            Stage.WHITENING: not self._study.analysis.cut.whiten,
        }
        return [stage for stage in Stage if not is_idle.get(stage)]

    @cached_property
    def _weights(self) -> Floats:
        plotted = list(self._study.view.components)
        cosines = self._model.components[np.ix_(plotted, self.pair)].T
        return turning_weights(
            cosines * self._study.analysis.signs[plotted], self.done(Stage.ROTATING)
        )

    def _on_the_way(self, scaled: Floats, scores: Floats) -> Places:
        """From the two centred and scaled columns, and the two unflipped scores."""
        model, plotted = self._model, list(self._study.view.components)
        signs = self._study.analysis.signs[plotted]
        places = np.column_stack([scaled, scores * signs]) @ self._weights
        places *= self.divisors / model.deviations[plotted] ** self.done(Stage.WHITENING)
        x, y = (places + model.mean[self.pair] * (1 - self.done(Stage.CENTRING))).T
        return x, y
