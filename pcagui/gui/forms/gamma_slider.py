"""Kernel PCA's γ, on a logarithmic slider round its usual value. Other methods hide it."""

from math import log10

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from pcagui.core.kernel import KernelModel, usual_gamma
from pcagui.data.settings import settings_of
from pcagui.gui.forms.fields import caption, described
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import label, row
from pcagui.study.cache import cache_last
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study

STEPS_PER_DECADE, DECADES = 10, 2


class GammaSlider(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._usual = 1.0
        setting, reach = settings_of(Recipe)["gamma"], STEPS_PER_DECADE * DECADES
        self._slider = described(QSlider(Qt.Orientation.Horizontal), setting)
        self._slider.setRange(-reach, reach)
        self._slider.valueChanged.connect(self._change)
        self._slider.sliderPressed.connect(lambda: self._hold(object()))
        self._slider.sliderReleased.connect(lambda: self._hold(None))
        self._reading = label()
        self._reading.setMinimumWidth(self.fontMetrics().horizontalAdvance("0.000000"))
        self.setLayout(row(label(caption(setting)), self._slider, self._reading))
        self.hide()

    def sync(self) -> None:
        study = self.workspace.study
        self.setVisible(bool(study and isinstance(study.fit.model, KernelModel)))
        super().sync()

    def refresh(self, study: Study, plan: Plan) -> None:
        if isinstance(model := study.fit.model, KernelModel):
            self._usual = _usual_gamma(model)
            gamma = plan.recipe.gamma or self._usual
            self._reading.setText(f"{gamma:.3g}")
            with QSignalBlocker(self._slider):
                self._slider.setValue(round(STEPS_PER_DECADE * log10(gamma / self._usual)))

    def _change(self, steps: int) -> None:
        gamma = float(f"{self._usual * 10 ** (steps / STEPS_PER_DECADE):.3g}")
        self.workspace.change_recipe(gamma=gamma if steps else None)

    def _hold(self, gesture: object) -> None:
        self.workspace.gesture = gesture


@cache_last
def _usual_gamma(model: KernelModel) -> float:
    return usual_gamma(model.support)
