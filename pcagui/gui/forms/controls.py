"""The choices beside the plots: what to fit, what to keep, how to colour."""

from enum import StrEnum
from math import floor

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFormLayout,
    QPushButton,
    QSpinBox,
    QToolButton,
    QWidget,
)

from pcagui.charts.plots.scree import LEAST_THRESHOLD
from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.data.dataset import Role
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import Choice, ComponentBox, explained, label, row, show_number
from pcagui.study.plan import Plan
from pcagui.study.recipe import Log, Missing, Normalise
from pcagui.study.study import Study
from pcagui.study.view import ELLIPSES, Ellipses

RECIPE_CHOICES: dict[str, dict[StrEnum, str]] = {
    "scale": {
        Scale.NONE: "None",
        Scale.UNIT: "Unit variance",
        Scale.PARETO: "Pareto",
        Scale.RANGE: "Range",
    },
    "missing": {
        Missing.MEAN: "Column mean",
        Missing.DROP: "Drop the row",
        Missing.ITERATIVE: "Low-rank model",
    },
    "log": {Log.NONE: "None", Log.LOG10: "log10(x)", Log.ONE_PLUS: "log10(1 + x)"},
    "normalise": {Normalise.NONE: "None", Normalise.SUM: "Row sum", Normalise.SNV: "SNV"},
    "solver": {
        Solver.AUTO: "Automatic",
        Solver.EIGH: "Eigenvectors",
        Solver.SVD: "SVD",
        Solver.RANDOMIZED: "Randomized",
        Solver.GRADIENT: "Gradient ascent",
    },
}


class Controls(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._recipe_choices: dict[str, Choice] = {}
        self._add_recipe_choice(
            "scale",
            "Columns with large numbers dominate unless they are scaled. "
            "Choose unit variance when the columns have different units.",
        )
        self._add_keep()
        self._add_flip()
        self.colour = Choice(lambda name: workspace.change_view(colour=name))
        self._add("Colour", self.colour, "The column that gives the points their colour")

        self._folds: dict[QToolButton, int] = {}
        self._add_fold("Points", "Shapes, ellipses and names")
        self.shape = Choice(lambda name: workspace.change_view(shape=name))
        self._add("Shape", self.shape, "A second label, which gives the points their shape")
        self.ellipses = Choice(lambda kind: workspace.change_view(ellipses=kind))
        self._add(
            "Ellipses", self.ellipses, "An ellipse for each colour, in the scores and the biplot"
        )
        self.names = QCheckBox("Where there is room")
        self.names.clicked.connect(lambda on: workspace.change_view(row_names=on))
        self._add("Names", self.names, "Write each row's name beside its point")

        self._add_fold("More", "Settings that are seldom needed")
        self._add_recipe_choice("missing", "What to do with a cell that has no number")
        self._add_recipe_choice("log", "A logarithm suits values that span orders of magnitude")
        self._add_recipe_choice(
            "normalise",
            "Remove each row's overall size: by its sum, or by its mean and spread (SNV)",
        )
        self._add_recipe_choice(
            "solver", "How the components are found. All agree; automatic is the fastest."
        )
        self.whiten = QCheckBox("Whiten")
        self.whiten.clicked.connect(lambda on: workspace.change_cut(whiten=on))
        self._add("Scores", self.whiten, "Give every component's scores a variance of 1")
        self._fold(None)

    def refresh(self, study: Study, plan: Plan) -> None:
        for field, texts in RECIPE_CHOICES.items():
            choice = self._recipe_choices[field]
            choice.offer(list(texts), getattr(plan.recipe, field), texts.__getitem__)
            choice.setEnabled(not self.workspace.opening)
        analysis, most, keep = study.analysis, study.fit.model.most_components, plan.cut.keep
        show_number(self.count, keep if isinstance(keep, int) else analysis.count, most)
        # Rounded down, so that typing the figure back keeps the same components.
        reached = floor(10_000 * analysis.kept_share + 1e-8) / 100
        show_number(self.threshold, 100 * keep if isinstance(keep, float) else reached)
        self.current.offer(most, plan.view.current)
        self.flip.setChecked(plan.view.current in plan.cut.flips)
        labels, view = [None, *study.dataset.names(Role.LABEL)], plan.view
        self.colour.offer([*labels, *study.dataset.feature_names], view.colour, _or_none)
        self.shape.offer(labels, view.shape, _or_none)
        self.ellipses.offer(list(Ellipses), view.ellipses, lambda kind: str(ELLIPSES[kind]))
        self.names.setChecked(view.row_names)
        self.whiten.setChecked(plan.cut.whiten)

    def _add(self, name: str, control: QWidget, tip: str) -> None:
        self._form.addRow(name, explained(control, name, tip))

    def _add_recipe_choice(self, field: str, tip: str) -> None:
        choice = Choice(lambda value: self.workspace.change_recipe(**{field: value}))
        choice.setObjectName(field)
        self._recipe_choices[field] = choice
        self._add(field.capitalize(), choice, tip)

    def _add_keep(self) -> None:
        self.count = QSpinBox(minimum=1)
        self.count.setObjectName("component_count")
        self.count.valueChanged.connect(lambda count: self.workspace.keep(count))
        self.threshold = QDoubleSpinBox(minimum=LEAST_THRESHOLD, maximum=100, suffix="%")
        self.threshold.setObjectName("variance_threshold")
        self.threshold.valueChanged.connect(
            lambda level: self.workspace.keep(round(level / 100, 4))
        )
        for box in self.count, self.threshold:
            box.setKeyboardTracking(False)
            box.setCorrectionMode(box.CorrectionMode.CorrectToNearestValue)
        explained(self.count, "Components kept", "How many components to keep")
        tip = "Keep the fewest components that hold this much of the variance"
        explained(self.threshold, "Variance threshold", tip)
        boxes = row(self.count, label("or", "quiet"), self.threshold)
        boxes.setStretch(0, 1)
        self._form.addRow("Keep", boxes)

    def _add_flip(self) -> None:
        self.flip = QPushButton("⇅ Flip")
        self.flip.setObjectName("flip_sign")
        self.flip.setCheckable(True)
        self.flip.toggled.connect(self._on_flip)
        self.current = ComponentBox(lambda index: self.workspace.change_view(current=index))
        tip = "A component's direction is arbitrary. Turning it round changes no reconstruction."
        explained(self.flip, "Flip the sign", tip)
        explained(self.current, "Component to flip", "The component that Flip turns round")
        self._form.addRow("Sign", row(self.current, self.flip))

    def _on_flip(self, flipped: bool) -> None:
        if plan := self.workspace.plan:
            flips, current = plan.cut.flips, {plan.view.current}
            self.workspace.change_cut(flips=flips | current if flipped else flips - current)

    def _add_fold(self, title: str, tip: str) -> None:
        fold = explained(QToolButton(autoRaise=True), title, tip)
        fold.setText(title)
        fold.setCheckable(True)
        fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        fold.clicked.connect(lambda on: self._fold(fold if on else None))
        self._folds[fold] = self._form.rowCount()
        self._form.addRow(fold)

    def _fold(self, unfolded: QToolButton | None) -> None:
        """One is open at a time, which leaves room for the notes."""
        ends = [*list(self._folds.values())[1:], self._form.rowCount()]
        for (fold, start), end in zip(self._folds.items(), ends, strict=True):
            fold.setChecked(is_open := fold is unfolded)
            fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
            for index in range(start + 1, end):
                self._form.setRowVisible(index, is_open)


def _or_none(name: str | None) -> str:
    return name or "None"
