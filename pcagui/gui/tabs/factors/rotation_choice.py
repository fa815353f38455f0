"""The choice of rotation, which shows where it has an effect, and wherever one is chosen."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup

from pcagui.gui.panels.panel import Panel
from pcagui.gui.panels.switch import exclusive_button
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import holding, label, row
from pcagui.study.cut import ROTATIONS, Rotation
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import message, tr

TIPS = {
    None: message("Leave the components as they are"),
    Rotation.VARIMAX: message("The rotated components stay uncorrelated"),
    Rotation.OBLIMIN: message("The rotated components may correlate, as traits often do"),
    Rotation.PROMAX: message("Sharpen varimax, by letting the components correlate"),
}


class RotationChoice(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._has_effect = False
        self._buttons, group = {}, QButtonGroup(self)
        for method, tip in TIPS.items():
            name = ROTATIONS[method] if method else message("None")
            self._buttons[method] = exclusive_button(group, name, tip, f"rotate_{method or 'none'}")
            self._buttons[method].clicked.connect(partial(self._rotate, method))
        self._shown = holding(row(label(tr("Rotate"), "quiet"), *group.buttons(), spacing=4))
        self.setLayout(row(self._shown))

    def follow(self, page: str) -> None:
        self._has_effect = page in ("rotation_page", "ranking_page")
        self.sync()

    def refresh(self, study: Study, plan: Plan) -> None:
        self._buttons[plan.cut.rotation].setChecked(True)
        self._shown.setVisible(self._has_effect or plan.cut.rotation is not None)

    def _rotate(self, method: Rotation | None) -> None:
        self.workspace.change_cut(rotation=method)
